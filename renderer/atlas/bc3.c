#include "renderer/atlas/bc3.h"

#include "renderer/atlas/mips.h"

#include <stb_dxt.h>
#include <stdlib.h>
#include <string.h>

enum { ALPHA_CHOICES = 8, ALPHA_INDEX_BITS = 3, ALPHA_INDEX_BYTES = 6, COLOR_OFFSET = 8 };

// A rectangle of texels in straight alpha.
typedef struct TexelGrid {
    const Rgba *texels;
    int32_t width, height;
} TexelGrid;

typedef struct ColorSum {
    uint32_t r, g, b, weight;
} ColorSum;

static void add_color(ColorSum *sum, Rgba color, uint32_t weight) {
    sum->r += color.r * weight;
    sum->g += color.g * weight;
    sum->b += color.b * weight;
    sum->weight += weight;
}

static Rgba mean_color(ColorSum sum, uint8_t alpha) {
    const float scale = 1 / (float)sum.weight;
    return (Rgba){(uint8_t)((float)sum.r * scale + 0.5F), (uint8_t)((float)sum.g * scale + 0.5F),
                  (uint8_t)((float)sum.b * scale + 0.5F), alpha};
}

static void unpremultiply(Rgba *texels, size_t count) {
    for (Rgba *texel = texels; texel < texels + count; texel++)
        if (texel->a > 0 && texel->a < 255)
            *texel = mean_color(
                (ColorSum){texel->r * 255U, texel->g * 255U, texel->b * 255U, texel->a}, texel->a);
}

// Sums the colours of the block at (x, y) and of `margin` texels around it, weighted by alpha.
static ColorSum sum_around_block(TexelGrid grid, int32_t x, int32_t y, int32_t margin) {
    ColorSum sum = {0};
    const int32_t right = MIN(x + BLOCK_SIDE + margin, grid.width);
    for (int32_t row = MAX(y - margin, 0); row < MIN(y + BLOCK_SIDE + margin, grid.height); row++) {
        const Rgba *texels = grid.texels + (size_t)row * grid.width;
        for (int32_t column = MAX(x - margin, 0); column < right; column++)
            add_color(&sum, texels[column], texels[column].a);
    }
    return sum;
}

// Draws a texel's colour toward that of each neighbour with over twice its alpha. A clear texel
// with only clear neighbours gets `background`, which also calms the rounding noise in the colours
// of very faint ones.
static Rgba blend_with_neighbours(TexelGrid grid, int32_t x, int32_t y, Rgba background) {
    enum { NEIGHBOURS = 8 };
    const Rgba own = grid.texels[(size_t)y * grid.width + x];
    if (own.a >= 128)
        return own;
    ColorSum sum = {0};
    add_color(&sum, own, NEIGHBOURS * own.a);
    add_color(&sum, background, NEIGHBOURS);
    for (int32_t row = MAX(y - 1, 0); row <= MIN(y + 1, grid.height - 1); row++) {
        const Rgba *texels = grid.texels + (size_t)row * grid.width;
        for (int32_t column = MAX(x - 1, 0); column <= MIN(x + 1, grid.width - 1); column++)
            if (texels[column].a > 2 * own.a)
                add_color(&sum, texels[column], texels[column].a - 2U * own.a);
    }
    return mean_color(sum, own.a);
}

static void decode_alpha_choices(const uint8_t *block, uint8_t choices[ALPHA_CHOICES]) {
    const int first = block[0], second = block[1], steps = first > second ? 7 : 5;
    memcpy(choices, (uint8_t[ALPHA_CHOICES]){block[0], block[1], [7] = 255}, ALPHA_CHOICES);
    for (int i = 1; i < steps; i++)
        choices[i + 1] = (uint8_t)((first * (steps - i) + second * i) / steps);
}

// Picks each texel's alpha again, from those on its own side of the alpha test. The block's two end
// values are its extremes, so each side has one. Decoders round the values between differently, so
// those that are next to the threshold are left out.
static void preserve_alpha_test(uint8_t *block, const Rgba texels[BLOCK_TEXELS]) {
    enum { ROUNDING = 2 };
    if (block[0] < ALPHA_TEST_THRESHOLD - ROUNDING || block[1] > ALPHA_TEST_THRESHOLD + ROUNDING ||
        block[0] == block[1])
        return;
    uint8_t choices[ALPHA_CHOICES];
    decode_alpha_choices(block, choices);
    uint64_t indexes = 0;
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        const int alpha = texels[i].a;
        const bool passes = alpha >= ALPHA_TEST_THRESHOLD;
        int best = passes ? 0 : 1;
        for (int k = 0; k < ALPHA_CHOICES; k++)
            if ((choices[k] >= ALPHA_TEST_THRESHOLD) == passes &&
                (k < 2 || abs(choices[k] - ALPHA_TEST_THRESHOLD) > ROUNDING) &&
                abs(choices[k] - alpha) < abs(choices[best] - alpha))
                best = k;
        indexes |= (uint64_t)best << (ALPHA_INDEX_BITS * i);
    }
    for (int i = 0; i < ALPHA_INDEX_BYTES; i++)
        block[2 + i] = (uint8_t)(indexes >> (8 * i));
}

static void compress_block(TexelGrid grid, int32_t x, int32_t y, bool is_cutout, uint8_t *block) {
    // Where a coarser mip level is visible, a filter mixes in this one's colour too. That reaches
    // as far as one texel of the coarsest level.
    ColorSum sum = sum_around_block(grid, x, y, 0);
    if (sum.weight == 0)
        sum = sum_around_block(grid, x, y, ATLAS_GRID);
    if (sum.weight == 0) {
        memset(block, 0, BLOCK_BYTES);
        return;
    }
    const Rgba background = mean_color(sum, 0);
    Rgba texels[BLOCK_TEXELS];
    for (int i = 0; i < BLOCK_TEXELS; i++)
        texels[i] = blend_with_neighbours(grid, x + i % BLOCK_SIDE, y + i / BLOCK_SIDE, background);
    stb_compress_dxt_block(block, (const uint8_t *)texels, true, STB_DXT_NORMAL);
    if (is_cutout)
        preserve_alpha_test(block, texels);
}

void bc3_compress(Rgba *texels, int32_t width, int32_t height, bool is_cutout, uint8_t *blocks) {
    unpremultiply(texels, (size_t)width * height);
    for (int32_t y = 0; y < height; y += BLOCK_SIDE)
        for (int32_t x = 0; x < width; x += BLOCK_SIDE, blocks += BLOCK_BYTES)
            compress_block((TexelGrid){texels, width, height}, x, y, is_cutout, blocks);
}

static Rgba decode_565(const uint8_t bytes[2]) {
    const int r = bytes[1] >> 3, g = (bytes[1] & 7) << 3 | bytes[0] >> 5, b = bytes[0] & 31;
    return (Rgba){(uint8_t)(r << 3 | r >> 2), (uint8_t)(g << 2 | g >> 4),
                  (uint8_t)(b << 3 | b >> 2), 255};
}

void bc3_decompress_block(const uint8_t block[BLOCK_BYTES], Rgba texels[BLOCK_TEXELS]) {
    static const uint32_t THIRDS_OF_SECOND[4] = {0, 3, 1, 2};
    const uint8_t *colors = block + COLOR_OFFSET;
    uint8_t alphas[ALPHA_CHOICES];
    decode_alpha_choices(block, alphas);
    uint64_t indexes = 0;
    for (int i = 0; i < ALPHA_INDEX_BYTES; i++)
        indexes |= (uint64_t)block[2 + i] << (8 * i);
    for (int i = 0; i < BLOCK_TEXELS; i++, indexes >>= ALPHA_INDEX_BITS) {
        const uint32_t thirds = THIRDS_OF_SECOND[colors[4 + i / 4] >> (i % 4 * 2) & 3];
        ColorSum sum = {0};
        add_color(&sum, decode_565(colors), 3 - thirds);
        add_color(&sum, decode_565(colors + 2), thirds);
        texels[i] = premultiplied(mean_color(sum, alphas[indexes % ALPHA_CHOICES]));
    }
}
