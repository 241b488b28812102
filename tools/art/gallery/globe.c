// A turning planet. A ball looks right from everywhere, so it suits `parallel`.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/noise.h"

static FloatColor paint_globe(float x, float y, float phase) {
    static const uint32_t sea[] = {0x143880, 0x1c58a8, 0x38a0c8};
    static const uint32_t land[] = {0xd8c888, 0x58a040, 0x347838, 0x8c7850};
    const float inside = 0.94F - x * x - y * y;
    if (inside < 0)
        return glms_vec4_zero();
    const vec3s normal = V3(x, y, sqrtf(inside));
    const vec3s at = glms_vec3_rotate(glms_vec3_rotate(normal, -0.35F, V3(0.6F, 0, -0.8F)),
                                      -phase * TURN, V3(0, 1, 0));
    const float height = noise(add_scaled(V3(3, 1, 6), at, 1.5F), 4) - 0.05F;
    const float clouds = smoothstep(0.2F, 0.55F, noise(V3(2 * at.x, 4.5F * at.y + 9, 2 * at.z), 3));
    const vec3s ground = height < 0 ? GRADIENT(sea, 1 + 4 * height) : GRADIENT(land, 3 * height);
    const vec3s color =
        mix(ground, hex(0xf8f8ff), clouds + smoothstep(0.82F, 0.86F, fabsf(at.y) + 0.2F * height));
    const float light =
        0.3F + 0.8F * smoothstep(-0.3F, 0.9F, glms_vec3_dot(normal, V3(-0.5F, 0.5F, 0.7F)));
    return opaque(times(mix(color, hex(0x80c0ff), smoothstep(0.5F, 0, normal.z)), light));
}

void draw_globe(void) {
    AnimationClip clip = {.width = 56, .height = 56};
    clip_paint(&clip, paint_globe, 32, 120);
    clip_save(&clip, "gfx/gallery/globe.gif", encode_gif);
}
