// Walls, floors and mouldings.
#include "tools/art/art.h"
#include "tools/art/kit/noise.h"
#include "tools/art/textures/relief.h"

enum { LARGE = 256, SMALL = 128 };

typedef struct Block {
    float border; // pixels to the nearest joint
    float luck;
} Block;

// In a large texture of staggered courses, whose blocks differ in length by `unevenness`.
static Block block_at(float u, float v, int32_t rows, int32_t columns, float unevenness) {
    const int32_t row = (int32_t)(v * rows);
    const float across = u * columns + 0.5F * row + unevenness * chance(row, rows);
    Block block = {(0.5F - fabsf(fraction(v * rows) - 0.5F)) * LARGE / rows, 0};
    float to_joint = LARGE;
    for (int32_t i = (int32_t)across - 1; i <= (int32_t)across + 1; i++) {
        const int32_t column = (i + columns) % columns;
        const float joint = i + unevenness * (chance(column, row) - 0.5F);
        to_joint = fminf(to_joint, fabsf(across - joint) * LARGE / columns);
        if (across >= joint)
            block.luck = chance(column + 31, row);
    }
    const float rounding = fmaxf(4 - fabsf(block.border - to_joint), 0);
    block.border = fminf(block.border, to_joint) - rounding * rounding / 16;
    return block;
}

// Chipped, pitted and stained, with mortar in the joints.
static Texel weathered(float u, float v, Block block, vec3s color, float roughness) {
    const float own = roundf(40 * block.luck) / 7; // so that no pattern crosses a joint
    const float chips = ease(0.15F, 0.7F, grain(u, v, 14, 14, 3));
    const float border =
        block.border - 0.5F - roughness * (3 * chips + 0.8F * grain(u, v, 32, 32, 1));
    const float face = grain(u + own, v + own, 8, 10, 4), speck = grain(u, v, 96, 96, 1);
    const float pits = ease(0.45F, 0.8F, grain(u + own, v, 40, 48, 2));
    const float stain = 0.1F * grain(u, v, 3, 2, 3) + 0.05F * grain(u, v, 24, 3, 2);
    color = mix(hex(0x585044), times(color, 1 + 0.1F * face + 0.06F * speck), border + 0.5F);
    return (Texel){.color = times(color, 1 + stain),
                   .height =
                       ease(-1, 3.5F, border) * (3 + roughness * (2.2F * face - 0.9F * pits)) +
                       0.1F * speck};
}

static Texel stone(float u, float v) {
    static const uint32_t tones[] = {0x7c7870, 0x948c7c, 0x8c8880, 0xa89c84, 0x9c9484};
    const Block block = block_at(u, v, 8, 4, 0.55F);
    return weathered(u, v, block, GRADIENT(tones, block.luck), 0.9F);
}

static Texel brick(float u, float v) {
    static const uint32_t tones[] = {0x70483c, 0x985c44, 0xa86c4c, 0x8c5440, 0xb48460};
    const Block block = block_at(u, v, 16, 7, 0.12F);
    return weathered(u, v, block, GRADIENT(tones, block.luck), 0.5F);
}

static Texel flagstones(float u, float v) {
    static const uint32_t tones[] = {0x70747c, 0x888884, 0x7c8084, 0x989080};
    Block block = block_at(u, v, 4, 3, 0.5F);
    const float crack =
        cell_at(3 * u + 0.1F * grain(u, v, 12, 12, 2), 3 * v + 0.1F * grain(u, v, 11, 11, 2), 3)
            .border;
    Texel texel = weathered(u, v, block, GRADIENT(tones, block.luck), 0.6F);
    if (fraction(7 * block.luck) < 0.35F)
        texel.height -= 1.2F * ease(0.016F, 0, crack);
    return texel;
}

static Texel cobbles(float u, float v) {
    static const uint32_t tones[] = {0x807c78, 0x9c9484, 0x8c8c88, 0xb0a088};
    const Cell cell = cell_at(8 * u, 8 * v, 8);
    const float border =
        32 * cell.border - 9 * glms_vec2_norm2(cell.offset) * ease(0.2F, 0, cell.border) / 2;
    Texel texel = weathered(u, v, (Block){border, cell.luck}, GRADIENT(tones, cell.luck), 0.5F);
    texel.height += 2 * ease(0, 12, border);
    texel.color = mix(texel.color, hex(0x506830),
                      ease(3, 0, border) * ease(-0.2F, 0.3F, grain(u, v, 4, 4, 3)));
    return texel;
}

// For pillars, arches and steps.
static Texel dressed(float u, float v) {
    const Block block = {2 * (0.5F - fabsf(fraction(2 * v) - 0.5F)) * SMALL / 2 + 0.6F,
                         v < 0.5F ? 0.2F : 0.7F};
    const Texel rough = weathered(u, v, block, mix(hex(0xa8a08c), hex(0xb8ac94), block.luck), 0.3F);
    return (Texel){.color = rough.color, .height = 0.6F * rough.height};
}

// A band of linked arches over a row of beads, between two rolls.
static Texel trim(float u, float v) {
    const float x = fraction(4 * u) * 32, y = 32 * v;
    float height = 0;
    for (int i = -1; i <= 2; i++)
        height = fmaxf(height, 2.4F * ease(2.6F, 0.6F, fabsf(hypotf(x - 16 * i, y - 24) - 15)));
    if (y < 7 || y > 25)
        height = 2 + 2.5F * wave(fminf(y, 32 - y) / 14);
    return (Texel){.color = times(hex(0xb4a890), 0.72F + 0.28F * ease(0, 2, height) +
                                                     0.08F * grain(u, v, 12, 3, 3)),
                   .height = height + 0.3F * grain(u, v, 32, 8, 2)};
}

// Polished squares of two marbles, set on the diagonal.
static Texel marble(float u, float v) {
    const float a = 2 * (u + v), b = 2 * (u - v) + 2;
    const bool is_dark = ((int)a + (int)b) % 2;
    const float border = (0.5F - fmaxf(fabsf(fraction(a) - 0.5F), fabsf(fraction(b) - 0.5F))) * 90;
    const float vein = expf(-11 * fabsf(grain(u, v, is_dark ? 5 : 4, 3, 4)));
    const vec3s color =
        is_dark ? mix(hex(0x30444c), hex(0x587074), vein) : mix(hex(0xb8b0a0), hex(0x948c84), vein);
    return (Texel){.color = color, .height = ease(0, 1.6F, border)};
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
