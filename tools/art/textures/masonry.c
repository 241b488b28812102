// Walls, floors and mouldings.
#include "tools/art/art.h"
#include "tools/art/kit/noise.h"
#include "tools/art/textures/relief.h"

enum { LARGE = 256, SMALL = 128 };

typedef struct MasonryBlock {
    float border; // pixels to the nearest joint
    float random;
} MasonryBlock;

// Finds the block at a point of a large texture. The rows are staggered, and the blocks differ in
// length by `unevenness`.
static MasonryBlock block_at(float u, float v, int32_t rows, int32_t columns, float unevenness) {
    const int32_t row = (int32_t)(v * rows);
    const float across = u * columns + 0.5F * row + unevenness * random_unit(row, rows);
    MasonryBlock block = {(0.5F - fabsf(fract(v * rows) - 0.5F)) * LARGE / rows, 0};
    float to_joint = LARGE;
    for (int32_t i = (int32_t)across - 1; i <= (int32_t)across + 1; i++) {
        const int32_t column = (i + columns) % columns;
        const float joint = i + unevenness * (random_unit(column, row) - 0.5F);
        to_joint = fminf(to_joint, fabsf(across - joint) * LARGE / columns);
        if (across >= joint)
            block.random = random_unit(column + 31, row);
    }
    const float rounding = fmaxf(4 - fabsf(block.border - to_joint), 0);
    block.border = fminf(block.border, to_joint) - rounding * rounding / 16;
    return block;
}

// Makes a block chipped, pitted and stained, with mortar in the joints.
static ReliefTexel weathered(float u, float v, MasonryBlock block, vec3s color, float roughness) {
    const float offset = roundf(40 * block.random) / 7; // so that no pattern crosses a joint
    const float chips = smoothstep(0.15F, 0.7F, tiling_noise(u, v, 14, 14, 3));
    const float border =
        block.border - 0.5F - roughness * (3 * chips + 0.8F * tiling_noise(u, v, 32, 32, 1));
    const float face = tiling_noise(u + offset, v + offset, 8, 10, 4),
                speck = tiling_noise(u, v, 96, 96, 1);
    const float pits = smoothstep(0.45F, 0.8F, tiling_noise(u + offset, v, 40, 48, 2));
    const float stain = 0.1F * tiling_noise(u, v, 3, 2, 3) + 0.05F * tiling_noise(u, v, 24, 3, 2);
    color = mix(hex(0x585044), times(color, 1 + 0.1F * face + 0.06F * speck), border + 0.5F);
    return (ReliefTexel){.color = times(color, 1 + stain),
                         .height = smoothstep(-1, 3.5F, border) *
                                       (3 + roughness * (2.2F * face - 0.9F * pits)) +
                                   0.1F * speck};
}

static ReliefTexel stone(float u, float v) {
    static const uint32_t tones[] = {0x7c7870, 0x948c7c, 0x8c8880, 0xa89c84, 0x9c9484};
    const MasonryBlock block = block_at(u, v, 8, 4, 0.55F);
    return weathered(u, v, block, GRADIENT(tones, block.random), 0.9F);
}

static ReliefTexel brick(float u, float v) {
    static const uint32_t tones[] = {0x70483c, 0x985c44, 0xa86c4c, 0x8c5440, 0xb48460};
    const MasonryBlock block = block_at(u, v, 16, 7, 0.12F);
    return weathered(u, v, block, GRADIENT(tones, block.random), 0.5F);
}

static ReliefTexel flagstones(float u, float v) {
    static const uint32_t tones[] = {0x70747c, 0x888884, 0x7c8084, 0x989080};
    MasonryBlock block = block_at(u, v, 4, 3, 0.5F);
    const float crack = voronoi_cell(3 * u + 0.1F * tiling_noise(u, v, 12, 12, 2),
                                     3 * v + 0.1F * tiling_noise(u, v, 11, 11, 2), 3)
                            .border;
    ReliefTexel texel = weathered(u, v, block, GRADIENT(tones, block.random), 0.6F);
    if (fract(7 * block.random) < 0.35F)
        texel.height -= 1.2F * smoothstep(0.016F, 0, crack);
    return texel;
}

static ReliefTexel cobbles(float u, float v) {
    static const uint32_t tones[] = {0x807c78, 0x9c9484, 0x8c8c88, 0xb0a088};
    const VoronoiCell cell = voronoi_cell(8 * u, 8 * v, 8);
    const float border =
        32 * cell.border - 9 * glms_vec2_norm2(cell.offset) * smoothstep(0.2F, 0, cell.border) / 2;
    ReliefTexel texel =
        weathered(u, v, (MasonryBlock){border, cell.random}, GRADIENT(tones, cell.random), 0.5F);
    texel.height += 2 * smoothstep(0, 12, border);
    texel.color =
        mix(texel.color, hex(0x506830),
            smoothstep(3, 0, border) * smoothstep(-0.2F, 0.3F, tiling_noise(u, v, 4, 4, 3)));
    return texel;
}

// Smooth stone for pillars, arches and steps.
static ReliefTexel dressed(float u, float v) {
    const MasonryBlock block = {2 * (0.5F - fabsf(fract(2 * v) - 0.5F)) * SMALL / 2 + 0.6F,
                                v < 0.5F ? 0.2F : 0.7F};
    const ReliefTexel rough =
        weathered(u, v, block, mix(hex(0xa8a08c), hex(0xb8ac94), block.random), 0.3F);
    return (ReliefTexel){.color = rough.color, .height = 0.6F * rough.height};
}

// A band of linked arches over a row of beads, between two rolls.
static ReliefTexel trim(float u, float v) {
    const float x = fract(4 * u) * 32, y = 32 * v;
    float height = 0;
    for (int i = -1; i <= 2; i++)
        height =
            fmaxf(height, 2.4F * smoothstep(2.6F, 0.6F, fabsf(hypotf(x - 16 * i, y - 24) - 15)));
    if (y < 7 || y > 25)
        height = 2 + 2.5F * sin_turns(fminf(y, 32 - y) / 14);
    return (ReliefTexel){.color = times(hex(0xb4a890), 0.72F + 0.28F * smoothstep(0, 2, height) +
                                                           0.08F * tiling_noise(u, v, 12, 3, 3)),
                         .height = height + 0.3F * tiling_noise(u, v, 32, 8, 2)};
}

// Polished squares of two marbles, set on the diagonal.
static ReliefTexel marble(float u, float v) {
    const float a = 2 * (u + v), b = 2 * (u - v) + 2;
    const bool is_dark = ((int)a + (int)b) % 2;
    const float border = (0.5F - fmaxf(fabsf(fract(a) - 0.5F), fabsf(fract(b) - 0.5F))) * 90;
    const float vein = expf(-11 * fabsf(tiling_noise(u, v, is_dark ? 5 : 4, 3, 4)));
    const vec3s color =
        is_dark ? mix(hex(0x30444c), hex(0x587074), vein) : mix(hex(0xb8b0a0), hex(0x948c84), vein);
    return (ReliefTexel){.color = color, .height = smoothstep(0, 1.6F, border)};
}

void draw_masonry(void) {
    save_relief("stone", LARGE, LARGE, stone);
    save_relief("brick", LARGE, LARGE, brick);
    save_relief("flagstones", LARGE, LARGE, flagstones);
    save_relief("cobbles", LARGE, LARGE, cobbles);
    save_relief("marble", LARGE, LARGE, marble);
    save_relief("dressed", SMALL, SMALL, dressed);
    save_relief("trim", SMALL, 32, trim);
}
