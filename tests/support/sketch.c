#include "tests/support/sketch.h"

Sketch sketch_blank(int32_t width, int32_t height, uint32_t count) {
    const Rgba *pixels = calloc((size_t)width * height * count, sizeof *pixels);
    require(pixels, "out of memory");
    return (Sketch){.width = width, .height = height, .count = count, .pixels = pixels};
}

void sketch_free(Sketch *sketch) {
    free((Rgba *)sketch->pixels);
    sketch->pixels = NULL;
}

void sketch_fill(Sketch *sketch, uint32_t image, wisp_rect rect, Rgba color) {
    Rgba *pixels = (Rgba *)animation_image(sketch, image);
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (int32_t x = rect.x; x < rect.x + rect.width; x++)
            pixels[(size_t)y * sketch->width + x] = color;
}

Sketch sketch_solid(int32_t width, int32_t height, Rgba color) {
    Sketch sketch = sketch_blank(width, height, 1);
    sketch_fill(&sketch, 0, RECT(0, 0, width, height), color);
    return sketch;
}

Sketch sketch_colors(int32_t side, uint32_t count, const Rgba *colors) {
    Sketch sketch = sketch_blank(side, side, count);
    for (uint32_t i = 0; i < count; i++)
        sketch_fill(&sketch, i, RECT(0, 0, side, side), colors[i]);
    return sketch;
}

Sketch sketch_quarters(int32_t side) {
    const Rgba colors[] = {RED, GREEN, BLUE, YELLOW};
    const int32_t half = side / 2;
    Sketch sketch = sketch_blank(side, side, 1);
    for (int32_t i = 0; i < 4; i++)
        sketch_fill(&sketch, 0, RECT(i % 2 * half, i / 2 * half, half, half), colors[i]);
    return sketch;
}

Sketch sketch_noise(int32_t width, int32_t height, uint32_t count, uint64_t seed) {
    const Sketch sketch = sketch_blank(width, height, count);
    for (size_t i = 0; i < (size_t)width * height * count; i++) {
        const uint32_t bits = next_random(&seed, 1 << 24);
        ((Rgba *)sketch.pixels)[i] =
            RGB((uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16));
    }
    return sketch;
}

Writer sketch_encode(Sketch sketch, Encoder *encode) {
    Writer file = {0};
    encode(&file, &sketch);
    sketch_free(&sketch);
    assert_false(file.failed);
    return file;
}

Rgba sketch_pixel(const Sketch *sketch, int32_t x, int32_t y) {
    require(x >= 0 && y >= 0 && x < sketch->width && y < sketch->height, "%d, %d is outside", x, y);
    return sketch->pixels[(size_t)y * sketch->width + x];
}

int color_difference(Rgba a, Rgba b) {
    return MAX(MAX(abs(a.r - b.r), abs(a.g - b.g)), MAX(abs(a.b - b.b), abs(a.a - b.a)));
}

static wisp_rect find(const Sketch *sketch, Rgba color, bool matching) {
    int32_t left = INT32_MAX, top = INT32_MAX, right = 0, bottom = 0;
    for (int32_t y = 0; y < sketch->height; y++) {
        for (int32_t x = 0; x < sketch->width; x++) {
            if ((color_difference(sketch_pixel(sketch, x, y), color) <= 2) == matching) {
                left = MIN(left, x);
                top = MIN(top, y);
                right = MAX(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    return right > 0 ? RECT(left, top, right - left, bottom - top) : RECT(0, 0, 0, 0);
}

wisp_rect sketch_find(const Sketch *sketch, Rgba color) {
    return find(sketch, color, true);
}

wisp_rect sketch_find_other(const Sketch *sketch, Rgba color) {
    return find(sketch, color, false);
}

size_t sketch_count(const Sketch *sketch, Rgba color) {
    size_t count = 0;
    for (size_t i = 0; i < (size_t)sketch->width * sketch->height; i++)
        count += color_difference(sketch->pixels[i], color) <= 2;
    return count;
}

int sketch_difference(const Sketch *a, const Sketch *b) {
    require(a->width == b->width && a->height == b->height, "the sizes differ");
    int largest = 0;
    for (size_t i = 0; i < (size_t)a->width * a->height; i++)
        largest = MAX(largest, color_difference(a->pixels[i], b->pixels[i]));
    return largest;
}
