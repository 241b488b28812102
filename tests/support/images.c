#include "tests/support/images.h"

TestImage test_image_blank(int32_t width, int32_t height, uint32_t count) {
    const Rgba *pixels = calloc((size_t)width * height * count, sizeof *pixels);
    require(pixels, "out of memory");
    return (TestImage){.width = width, .height = height, .count = count, .pixels = pixels};
}

void test_image_free(TestImage *picture) {
    free((Rgba *)picture->pixels);
    picture->pixels = NULL;
}

void test_image_fill(TestImage *picture, uint32_t image, wisp_rect rect, Rgba color) {
    Rgba *pixels = (Rgba *)animation_image(picture, image);
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (int32_t x = rect.x; x < rect.x + rect.width; x++)
            pixels[(size_t)y * picture->width + x] = color;
}

TestImage test_image_solid(int32_t width, int32_t height, Rgba color) {
    TestImage picture = test_image_blank(width, height, 1);
    test_image_fill(&picture, 0, RECT(0, 0, width, height), color);
    return picture;
}

TestImage test_image_colors(int32_t side, uint32_t count, const Rgba *colors) {
    TestImage picture = test_image_blank(side, side, count);
    for (uint32_t i = 0; i < count; i++)
        test_image_fill(&picture, i, RECT(0, 0, side, side), colors[i]);
    return picture;
}

TestImage test_image_quarters(int32_t side) {
    const Rgba colors[] = {RED, GREEN, BLUE, YELLOW};
    const int32_t half = side / 2;
    TestImage picture = test_image_blank(side, side, 1);
    for (int32_t i = 0; i < 4; i++)
        test_image_fill(&picture, 0, RECT(i % 2 * half, i / 2 * half, half, half), colors[i]);
    return picture;
}

TestImage test_image_noise(int32_t width, int32_t height, uint32_t count, uint64_t seed) {
    const TestImage picture = test_image_blank(width, height, count);
    for (size_t i = 0; i < (size_t)width * height * count; i++) {
        const uint32_t bits = next_random(&seed, 1 << 24);
        ((Rgba *)picture.pixels)[i] =
            RGB((uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16));
    }
    return picture;
}

Writer test_image_encode(TestImage picture, Encoder *encode) {
    Writer file = {0};
    encode(&file, &picture);
    test_image_free(&picture);
    assert_false(file.failed);
    return file;
}

Rgba test_image_pixel(const TestImage *picture, int32_t x, int32_t y) {
    require(x >= 0 && y >= 0 && x < picture->width && y < picture->height, "%d, %d is outside", x,
            y);
    return picture->pixels[(size_t)y * picture->width + x];
}

int color_difference(Rgba a, Rgba b) {
    return MAX(MAX(abs(a.r - b.r), abs(a.g - b.g)), MAX(abs(a.b - b.b), abs(a.a - b.a)));
}

static wisp_rect find(const TestImage *picture, Rgba color, bool matching) {
    int32_t left = INT32_MAX, top = INT32_MAX, right = 0, bottom = 0;
    for (int32_t y = 0; y < picture->height; y++) {
        for (int32_t x = 0; x < picture->width; x++) {
            if ((color_difference(test_image_pixel(picture, x, y), color) <= 2) == matching) {
                left = MIN(left, x);
                top = MIN(top, y);
                right = MAX(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    return right > 0 ? RECT(left, top, right - left, bottom - top) : RECT(0, 0, 0, 0);
}

wisp_rect test_image_find(const TestImage *picture, Rgba color) {
    return find(picture, color, true);
}

wisp_rect test_image_find_other(const TestImage *picture, Rgba color) {
    return find(picture, color, false);
}

size_t test_image_count(const TestImage *picture, Rgba color) {
    size_t count = 0;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++)
        count += color_difference(picture->pixels[i], color) <= 2;
    return count;
}

int test_image_difference(const TestImage *a, const TestImage *b) {
    require(a->width == b->width && a->height == b->height, "the sizes differ");
    int largest = 0;
    for (size_t i = 0; i < (size_t)a->width * a->height; i++)
        largest = MAX(largest, color_difference(a->pixels[i], b->pixels[i]));
    return largest;
}
