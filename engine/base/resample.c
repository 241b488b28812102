#include "engine/base/resample.h"

#include "engine/base/memory.h"

#include <math.h>

// A weighted sum of pixels. The colour is premultiplied.
typedef struct PixelSum {
    double r, g, b, a;
} PixelSum;

// The stretch of one axis of the source, in pixels, that a target pixel averages.
typedef struct Footprint {
    double from, to;
} Footprint;

// Averaging over a footprint that is one source pixel wide is the same as linear interpolation.
static Footprint footprint_of(int32_t index, int32_t target_size, int32_t source_size,
                              bool smooth) {
    const double step = (double)source_size / target_size;
    const double center = (index + 0.5) * step, half = (smooth ? fmax(step, 1) : step) / 2;
    return (Footprint){fmax(center - half, 0), fmin(center + half, source_size)};
}

// The fraction of the footprint that the source pixel at `index` covers.
static double weight_of(Footprint footprint, int32_t index) {
    return (fmin(index + 1, footprint.to) - fmax(index, footprint.from)) /
           (footprint.to - footprint.from);
}

static void add_weighted(PixelSum *sum, PixelSum term, double weight) {
    *sum = (PixelSum){sum->r + term.r * weight, sum->g + term.g * weight, sum->b + term.b * weight,
                      sum->a + term.a * weight};
}

static Rgba to_straight_alpha(PixelSum sum) {
    if (sum.a < 0.5)
        return (Rgba){0};
    return (Rgba){(uint8_t)lround(sum.r / sum.a), (uint8_t)lround(sum.g / sum.a),
                  (uint8_t)lround(sum.b / sum.a), (uint8_t)lround(sum.a)};
}

// Averages the source's rows within the footprint into one row.
static void average_rows(PixelSum *row, ResampleImage source, Footprint footprint) {
    memset(row, 0, source.width * sizeof *row);
    for (int32_t y = (int32_t)footprint.from; y < footprint.to; y++) {
        const double weight = weight_of(footprint, y);
        for (int32_t x = 0; x < source.width; x++) {
            const Rgba pixel = source.pixels[(size_t)y * source.width + x];
            add_weighted(&row[x], (PixelSum){pixel.r, pixel.g, pixel.b, 1}, weight * pixel.a);
        }
    }
}

void resample(ResampleImage target, ResampleImage source, bool smooth) {
    PixelSum *row = must(calloc(source.width, sizeof *row));
    for (int32_t y = 0; y < target.height; y++) {
        average_rows(row, source, footprint_of(y, target.height, source.height, smooth));
        for (int32_t x = 0; x < target.width; x++) {
            const Footprint footprint = footprint_of(x, target.width, source.width, smooth);
            PixelSum sum = {0};
            for (int32_t i = (int32_t)footprint.from; i < footprint.to; i++)
                add_weighted(&sum, row[i], weight_of(footprint, i));
            target.pixels[(size_t)y * target.width + x] = to_straight_alpha(sum);
        }
    }
    free(row);
}
