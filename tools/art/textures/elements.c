// Grass, coals, water and sky. As in Quake, a map takes a texture whose name begins with # for a
// liquid, and one that begins with sky for the sky.
#include "tools/art/art.h"
#include "tools/art/kit/effects.h"
#include "tools/art/kit/noise.h"
#include "tools/art/textures/relief.h"

static ReliefTexel grass(float u, float v) {
    static const uint32_t greens[] = {0x304420, 0x486428, 0x648034, 0x8c9c48};
    const float blades = tiling_noise(u + 0.02F * tiling_noise(u, v, 10, 10, 1), v, 56, 20, 1);
    return (ReliefTexel){
        .color = GRADIENT(greens, 0.5F + 0.3F * tiling_noise(u, v, 4, 4, 3) + 0.35F * blades),
        .height = 0.7F * blades};
}

static ReliefTexel coals(float u, float v) {
    const VoronoiCell cell = voronoi_cell(6 * u, 6 * v, 6);
    return (ReliefTexel){.color = times(hex(0x302824), 0.7F + 0.6F * cell.random),
                         .height = 3 * smoothstep(0, 0.4F, cell.border)};
}

static ReliefTexel coals_glow(float u, float v) {
    const float heat = smoothstep(0.3F, 0, voronoi_cell(6 * u, 6 * v, 6).border) *
                       (0.5F + 0.3F * tiling_noise(u, v, 3, 3, 2));
    return (ReliefTexel){.color = fire_color(heat)};
}

static ReliefTexel water(float u, float v) {
    const VoronoiCell cell = voronoi_cell(5 * u + 0.3F * tiling_noise(u, v, 5, 5, 2),
                                          5 * v + 0.3F * tiling_noise(u, v, 6, 6, 2), 5);
    const float ripple = expf(-9 * cell.border) * (0.65F + 0.6F * tiling_noise(u, v, 3, 3, 1));
    return (ReliefTexel){
        .color = mix(mix(hex(0x185878), hex(0x2c8ca0), 0.5F + tiling_noise(u, v, 2, 2, 2)),
                     hex(0xc0f0f0), ripple)};
}

static ReliefTexel sky(float u, float v) {
    static const uint32_t clouds[] = {0x7c7ca4, 0xb098ac, 0xecc0a8, 0xffe8c4};
    const float thickness = tiling_noise(u, v, 3, 3, 5),
                lit = tiling_noise(u, v, 3, 3, 4) - tiling_noise(u + 0.012F, v + 0.016F, 3, 3, 4);
    const vec3s clear = mix(hex(0x48689c), hex(0x7c90b8), 0.6F + thickness);
    return (ReliefTexel){.color = mix(clear, GRADIENT(clouds, 0.8F + 1.6F * lit - 0.5F * thickness),
                                      smoothstep(-0.05F, 0.35F, thickness))};
}

void draw_elements(void) {
    save_relief("grass", 128, 128, grass);
    save_relief("coals", 64, 64, coals);
    save_relief("coals_glow", 64, 64, coals_glow);
    save_relief("#water", 128, 128, water);
    save_relief("sky", 256, 256, sky);
}
