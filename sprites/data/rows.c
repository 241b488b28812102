// The compiler turns the vector operators into SSE2 or NEON. A pixel's even and odd bytes are
// worked on separately, so that each has 16 bits of room for its sums and products.
#include "sprites/data/rows.h"

#include "common/compiler.h"

#include <stdbool.h>
#include <string.h>

enum { BLOCK = 4, EVEN_BYTES = 0x00ff00ff };

// MSVC does not say, and all of its targets are little-endian.
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
enum { ALPHA_SHIFT = 0 };
#else
enum { ALPHA_SHIFT = 24 };
#endif

// Each function whose name ends in _blocks does the whole blocks at the start of a row, and returns
// how many pixels that was. Without vector types it is none, and the plain loops do them all.
#if HAS_GNU_EXTENSIONS
typedef uint32_t PixelBlock __attribute__((vector_size(BLOCK * sizeof(Rgba))));
typedef uint16_t WideChannels __attribute__((vector_size(sizeof(PixelBlock))));

static PixelBlock load_block(const Rgba *texels) {
    PixelBlock block;
    memcpy(&block, texels, sizeof block);
    return block;
}

static int32_t copy_visible_blocks(const Rgba *pixels, int32_t count, Rgba *out) {
    int32_t x = 0;
    for (; x + BLOCK <= count; x += BLOCK) {
        PixelBlock block = load_block(pixels + x);
        block &= ~(PixelBlock)((block >> ALPHA_SHIFT & 255) == 0);
        memcpy(out + x, &block, sizeof block);
    }
    return x;
}

// Multiplies the even bytes by alpha / 255, with rounding.
static PixelBlock scale_bytes(PixelBlock bytes, PixelBlock alpha) {
    const WideChannels product =
        (WideChannels)(bytes & EVEN_BYTES) * (WideChannels)(alpha | alpha << 16) + 128;
    return (PixelBlock)((product + (product >> 8)) >> 8);
}

static int32_t premultiply_blocks(const Rgba *pixels, int32_t count, Rgba *out) {
    int32_t x = 0;
    for (; x + BLOCK <= count; x += BLOCK) {
        const PixelBlock block = load_block(pixels + x), alpha = block >> ALPHA_SHIFT & 255;
        const PixelBlock opaque = block | 255U << ALPHA_SHIFT;
        const PixelBlock scaled = scale_bytes(opaque, alpha) | scale_bytes(opaque >> 8, alpha) << 8;
        memcpy(out + x, &scaled, sizeof scaled);
    }
    return x;
}

// Averages 2x2 squares over two blocks of each row: the even bytes for a shift of 0, and the odd
// ones for a shift of 8.
static inline PixelBlock average_bytes(const Rgba *top, const Rgba *bottom, int shift) {
    PixelBlock sums[2];
    for (int i = 0; i < 2; i++, top += BLOCK, bottom += BLOCK)
        sums[i] =
            (load_block(top) >> shift & EVEN_BYTES) + (load_block(bottom) >> shift & EVEN_BYTES);
    const PixelBlock left = {sums[0][0], sums[0][2], sums[1][0], sums[1][2]};
    const PixelBlock right = {sums[0][1], sums[0][3], sums[1][1], sums[1][3]};
    return (PixelBlock)(((WideChannels)(left + right) + 2) >> 2) << shift;
}

static int32_t average_blocks(const Rgba *top, const Rgba *bottom, int32_t count, Rgba *out) {
    int32_t x = 0;
    for (; x + BLOCK <= count; x += BLOCK, top += (size_t)2 * BLOCK, bottom += (size_t)2 * BLOCK) {
        const PixelBlock mean = average_bytes(top, bottom, 0) | average_bytes(top, bottom, 8);
        memcpy(out + x, &mean, sizeof mean);
    }
    return x;
}
#else
#define copy_visible_blocks(pixels, count, out) 0
#define premultiply_blocks(pixels, count, out) 0
#define average_blocks(top, bottom, count, out) 0
#endif

static bool is_clear_block(const Rgba *pixels) {
    uint64_t pairs[2];
    memcpy(pairs, pixels, sizeof pairs);
    return ((pairs[0] | pairs[1]) >> ALPHA_SHIFT & 0xff000000ff) == 0;
}

VisibleSpan find_visible_span(const Rgba *pixels, int32_t count) {
    int32_t first = 0, end = count;
    while (first + BLOCK <= end && is_clear_block(pixels + first))
        first += BLOCK;
    while (first < end && pixels[first].a == 0)
        first++;
    while (first + BLOCK <= end && is_clear_block(pixels + end - BLOCK))
        end -= BLOCK;
    while (first < end && pixels[end - 1].a == 0)
        end--;
    return (VisibleSpan){first, end};
}

void copy_visible_pixels(const Rgba *pixels, int32_t count, Rgba *out) {
    for (int32_t x = copy_visible_blocks(pixels, count, out); x < count; x++)
        out[x] = pixels[x].a ? pixels[x] : (Rgba){0};
}

void premultiply_row(const Rgba *pixels, int32_t count, Rgba *out) {
    for (int32_t x = premultiply_blocks(pixels, count, out); x < count; x++)
        out[x] = premultiplied(pixels[x]);
}

void average_rows(const Rgba *top, const Rgba *bottom, int32_t count, Rgba *out) {
    int32_t x = average_blocks(top, bottom, count, out);
    for (top += (size_t)2 * x, bottom += (size_t)2 * x; x < count; x++, top += 2, bottom += 2)
        out[x] = (Rgba){(uint8_t)((top[0].r + top[1].r + bottom[0].r + bottom[1].r + 2) / 4),
                        (uint8_t)((top[0].g + top[1].g + bottom[0].g + bottom[1].g + 2) / 4),
                        (uint8_t)((top[0].b + top[1].b + bottom[0].b + bottom[1].b + 2) / 4),
                        (uint8_t)((top[0].a + top[1].a + bottom[0].a + bottom[1].a + 2) / 4)};
}
