#include "tests/picture/reference_image.h"

enum { MAX_REDUCTIONS = REFERENCE_LODS * REFERENCE_LEVELS, MAX_SIDE_OF_LAST_LOD = 64 };

static TestImage premultiply(const wisp_image_info *info) {
    TestImage result = test_image_blank(info->width, info->height, 1);
    for (int32_t i = 0; i < info->width * info->height; i++) {
        const Rgba pixel = ((const Rgba *)info->pixels)[i];
        const double alpha = pixel.a / 255.0;
        test_image_fill(&result, 0, RECT(i % info->width, i / info->width, 1, 1),
                        RGBA((uint8_t)lround(pixel.r * alpha), (uint8_t)lround(pixel.g * alpha),
                             (uint8_t)lround(pixel.b * alpha), pixel.a));
    }
    return result;
}

static TestImage halve(const TestImage *level) {
    require(level->width % 2 == 0 && level->height % 2 == 0, "a mip level has an odd side");
    TestImage half = test_image_blank(level->width / 2, level->height / 2, 1);
    for (int32_t i = 0; i < half.width * half.height; i++) {
        const int32_t x = i % half.width, y = i / half.width;
        int r = 2, g = 2, b = 2, a = 2; // so that the mean is rounded
        for (int32_t k = 0; k < 4; k++) {
            const Rgba texel = test_image_pixel(level, 2 * x + k % 2, 2 * y + k / 2);
            r += texel.r, g += texel.g, b += texel.b, a += texel.a;
        }
        test_image_fill(
            &half, 0, RECT(x, y, 1, 1),
            RGBA((uint8_t)(r / 4), (uint8_t)(g / 4), (uint8_t)(b / 4), (uint8_t)(a / 4)));
    }
    return half;
}

// Returns the largest value of dx * x + dy * y over the visible texels of the levels from `first`
// to `last`. Each texel is a square that is grown by `margin` pixels on every side.
static double support(const TestImage *levels, int first, int last, double margin, int dx, int dy) {
    double largest = -INFINITY;
    for (int level = first; level <= last; level++) {
        const double size = 1 << level, to_corner = (size / 2 + margin) * (abs(dx) + abs(dy));
        for (int32_t y = 0; y < levels[level].height; y++)
            for (int32_t x = 0; x < levels[level].width; x++)
                if (test_image_pixel(&levels[level], x, y).a > 0)
                    largest = fmax(largest, (dx * (x + 0.5) + dy * (y + 0.5)) * size + to_corner);
    }
    return largest;
}

static ReferenceOutline find_outline(const wisp_image_info *info, const TestImage *levels,
                                     int first, int last, bool is_linear) {
    const double margin = is_linear ? (1 << last) / 2.0 : 0;
    const double left = fmax(-support(levels, first, last, margin, -1, 0), 0);
    const double top = fmax(-support(levels, first, last, margin, 0, -1), 0);
    const double right = fmin(support(levels, first, last, margin, 1, 0), info->width);
    const double bottom = fmin(support(levels, first, last, margin, 0, 1), info->height);
    ReferenceOutline outline = {.left = (float)(left - info->origin[0]),
                                .top = (float)(top - info->origin[1]),
                                .right = (float)(right - info->origin[0]),
                                .bottom = (float)(bottom - info->origin[1])};
    const double width = right - left, height = bottom - top;
    for (int corner = 0; corner < 4; corner++) {
        const bool is_right = corner % 2, is_bottom = corner / 2;
        const double unused =
            (is_right ? right : -left) + (is_bottom ? bottom : -top) -
            support(levels, first, last, margin, is_right ? 1 : -1, is_bottom ? 1 : -1);
        // Two cuts on one edge must not overlap, and the earlier corner has priority.
        const double cut = fmin(unused, fmin(width - (is_right ? outline.cuts[corner - 1] : 0),
                                             height - (is_bottom ? outline.cuts[corner - 2] : 0)));
        outline.cuts[corner] = cut >= fmin(width, height) / 8 ? (int32_t)cut : 0;
    }
    return outline;
}

ReferenceImage reference_image_create(const wisp_image_info *info) {
    TestImage levels[MAX_REDUCTIONS] = {premultiply(info)};
    const ReferenceOutline trim = find_outline(info, levels, 0, 0, false);
    const float side = fmaxf(trim.right - trim.left, trim.bottom - trim.top);
    require(side <= MAX_SIDE_OF_LAST_LOD << REFERENCE_LEVELS, "the image needs a third LOD");
    ReferenceImage image = {.lod_count = side > MAX_SIDE_OF_LAST_LOD ? 2 : 1};
    for (int level = 1; level < image.lod_count * REFERENCE_LEVELS; level++)
        levels[level] = halve(&levels[level - 1]);
    for (int i = 0; i < image.lod_count; i++) {
        const int first = i * REFERENCE_LEVELS;
        ReferenceLod *lod = &image.lods[i];
        *lod =
            (ReferenceLod){1 << first, {info->origin[0], info->origin[1]}, .texels = levels[first]};
        for (int level = 0; level < REFERENCE_LEVELS; level++) {
            lod->outlines[0][level] = find_outline(info, levels, first, first + level, false);
            lod->outlines[1][level] = find_outline(info, levels, first, first + level, true);
        }
        for (int level = 1; level < REFERENCE_LEVELS; level++)
            test_image_free(&levels[first + level]);
    }
    return image;
}

void reference_image_free(ReferenceImage *image) {
    for (int i = 0; i < image->lod_count; i++)
        test_image_free(&image->lods[i].texels);
}
