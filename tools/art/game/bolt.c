// The staff's shot.
#include "tools/art/art.h"
#include "tools/art/kit/effects.h"

static Paint paint_bolt(float x, float y, float phase) {
    return glowing(magic_color(magic_ball(x, y, phase)));
}

void draw_bolt(void) {
    Film film = {.width = 64, .height = 64};
    film_paint(&film, paint_bolt, 12, 40);
    film_save(&film, "gfx/game/bolt.webp", encode_webp);
}
