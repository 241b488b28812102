// The soot that a blast leaves on a wall.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/noise.h"

static FloatColor paint_scorch(float x, float y, float phase) {
    (void)phase;
    const float distance = hypotf(x, y);
    const float rays = noise(V3(3.2F * x / distance, 3.2F * y / distance, distance), 3);
    const float grit = noise(V3(9 * x, 9 * y, 3.5F), 2);
    const float soot = smoothstep(0.85F, 0.1F, distance * (1 + 0.55F * rays) + 0.1F * grit);
    const float cracks = smoothstep(0.07F, 0, voronoi_cell(6 * x + 0.3F * grit, 6 * y, 0).border);
    return with_alpha(mix(hex(0x0a0808), hex(0x4c4038), cracks * smoothstep(0.45F, 0.1F, distance)),
                      0.92F * soot * smoothstep(1, 0.8F, distance));
}

void draw_scorch(void) {
    AnimationClip clip = {.width = 96, .height = 96};
    clip_paint(&clip, paint_scorch, 1, 0);
    clip_save(&clip, "gfx/game/scorch.png", encode_png);
}
