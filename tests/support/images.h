// Pictures for tests to paint and to look at.
#ifndef TESTS_SUPPORT_IMAGES_H
#define TESTS_SUPPORT_IMAGES_H

#include "encoders/encoders.h"
#include "tests/support/check.h"

#include <wisp/sprite.h>

#define CLEAR ((Rgba){0, 0, 0, 0})
#define BLACK ((Rgba){0, 0, 0, 255})
#define WHITE ((Rgba){255, 255, 255, 255})
#define RED ((Rgba){255, 0, 0, 255})
#define GREEN ((Rgba){0, 255, 0, 255})
#define BLUE ((Rgba){0, 0, 255, 255})
#define YELLOW ((Rgba){255, 255, 0, 255})
#define RGB(r, g, b) ((Rgba){r, g, b, 255})
#define GRAY(level) RGB(level, level, level)
#define RGBA(r, g, b, a) ((Rgba){r, g, b, a})
#define RECT(x, y, width, height) ((wisp_rect){x, y, width, height})

// A test image owns its pixels. A test sets its delays and plays as it needs.
typedef Animation TestImage;

TestImage test_image_blank(int32_t width, int32_t height, uint32_t count);
TestImage test_image_solid(int32_t width, int32_t height, Rgba color);
// Makes one square image for each colour.
TestImage test_image_colors(int32_t side, uint32_t count, const Rgba *colors);
// Makes a square with red and green above blue and yellow.
TestImage test_image_quarters(int32_t side);
// Makes opaque noise, which differs for each seed and each image.
TestImage test_image_noise(int32_t width, int32_t height, uint32_t count, uint64_t seed);
void test_image_free(TestImage *picture);

void test_image_fill(TestImage *picture, uint32_t image, wisp_rect rect, Rgba color);
// Encodes the picture, and frees it.
Writer test_image_encode(TestImage picture, Encoder *encode);

// These look at the first image.
Rgba test_image_pixel(const TestImage *picture, int32_t x, int32_t y);
// These return the box around the pixels that are, or are not, within 2 of that colour. It is all
// zero if there are none.
wisp_rect test_image_find(const TestImage *picture, Rgba color);
wisp_rect test_image_find_other(const TestImage *picture, Rgba color);
size_t test_image_count(const TestImage *picture, Rgba color);
// These return the largest difference on any channel.
int color_difference(Rgba a, Rgba b);
int test_image_difference(const TestImage *a, const TestImage *b);

#define assert_color(got, expected)                                                                \
    do {                                                                                           \
        const Rgba got_ = (got), expected_ = (expected);                                           \
        require(color_difference(got_, expected_) <= 2, "%s is %d %d %d %d, not %d %d %d %d",      \
                #got, got_.r, got_.g, got_.b, got_.a, expected_.r, expected_.g, expected_.b,       \
                expected_.a);                                                                      \
    } while (0)

#define assert_rect(got, left, top, across, down)                                                  \
    do {                                                                                           \
        const wisp_rect got_ = (got), expected_ = {left, top, across, down};                       \
        require(memcmp(&got_, &expected_, sizeof got_) == 0,                                       \
                "%s is %dx%d at %d, %d, not %dx%d at %d, %d", #got, got_.width, got_.height,       \
                got_.x, got_.y, expected_.width, expected_.height, expected_.x, expected_.y);      \
    } while (0)

#endif
