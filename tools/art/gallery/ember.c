// A spark that carries a small dynamic light, for the exhibits of normal maps.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/effects.h"

static FloatColor paint_ember(float x, float y, float phase) {
    return additive(fire_color(magic_ball(x, y, phase)));
}

void draw_ember(void) {
    AnimationClip clip = {.width = 32, .height = 32};
    clip_paint(&clip, paint_ember, 8, 70);
    clip_save(&clip, "gfx/gallery/ember.webp", encode_webp);
}
