// The staff's shot.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/effects.h"

static FloatColor paint_bolt(float x, float y, float phase) {
    return additive(magic_color(magic_ball(x, y, phase)));
}

void draw_bolt(void) {
    AnimationClip clip = {.width = 64, .height = 64};
    clip_paint(&clip, paint_bolt, 12, 40);
    clip_save(&clip, "gfx/game/bolt.webp", encode_webp);
}
