// The soot that a blast leaves on a wall.
#include "tools/art/art.h"
#include "tools/art/kit/film.h"
#include "tools/art/kit/noise.h"

static Paint paint_scorch(float x, float y, float phase) {
    (void)phase;
    const float distance = hypotf(x, y);
    const float rays = noise(V3(3.2F * x / distance, 3.2F * y / distance, distance), 3);
    const float grit = noise(V3(9 * x, 9 * y, 3.5F), 2);
    const float soot = ease(0.85F, 0.1F, distance * (1 + 0.55F * rays) + 0.1F * grit);
    const float cracks = ease(0.07F, 0, cell_at(6 * x + 0.3F * grit, 6 * y, 0).border);
    return tinted(mix(hex(0x0a0808), hex(0x4c4038), cracks * ease(0.45F, 0.1F, distance)),
                  0.92F * soot * ease(1, 0.8F, distance));
}

void draw_scorch(void) {
    Film film = {.width = 96, .height = 96};
    film_paint(&film, paint_scorch, 1, 0);
    film_save(&film, "gfx/game/scorch.png", encode_png);
}
