#include "renderer/atlas/mips.h"

#include "common/allocator.h"
#include "renderer/atlas/layout.h"
#include "sprites/data/rows.h"

#include <string.h>

// This passes the alpha test even when it is filtered with a transparent neighbour.
enum { SOLID_ALPHA = 128 };

MipLevel mip_first(const Image *image, bool is_cutout) {
    return (MipLevel){.image = image,
                      .is_cutout = is_cutout,
                      .canvas = {0, 0, image->info.width, image->info.height},
                      .rect = image->trim};
}

void mip_free(MipLevel *level) {
    memory_free(level->texels);
    memory_free(level->next.texels);
    memory_free(level->next.rows);
    memory_free(level->next.solid);
    *level = (MipLevel){0};
}

static uint8_t scaled(uint32_t value, uint32_t numerator, uint32_t denominator) {
    return (uint8_t)((value * numerator + denominator / 2) / denominator);
}

// Returns a premultiplied texel of the same colour with another alpha.
static Rgba with_alpha(Rgba texel, uint8_t alpha) {
    return (Rgba){scaled(texel.r, alpha, texel.a), scaled(texel.g, alpha, texel.a),
                  scaled(texel.b, alpha, texel.a), alpha};
}

static void read_visible(const MipLevel *level, int32_t x, int32_t y, int32_t count, Rgba *out) {
    if (level->texels) {
        const size_t start = (size_t)(y - level->rect.y) * level->rect.width + (x - level->rect.x);
        memcpy(out, level->texels + start, count * sizeof *out);
        return;
    }
    premultiply_row(image_pixel(level->image, x, y), count, out);
}

// Reads `count` texels from (x, y) on. At least one of those columns must lie in the canvas.
static void read_row(const MipLevel *level, int32_t x, int32_t y, int32_t count, Rgba *out) {
    const wisp_rect canvas = level->canvas, rect = level->rect;
    const int32_t row = CLAMP(y, 0, canvas.height - 1);
    const int32_t first = MAX(x, rect.x), end = MIN(x + count, rect.x + rect.width);
    memset(out, 0, count * sizeof *out);
    if (row < rect.y || row >= rect.y + rect.height || first >= end)
        return;
    read_visible(level, first, row, end - first, out + (first - x));
    for (int32_t i = 0; i < -x; i++)
        out[i] = out[-x];
    for (int32_t i = canvas.width - x; i < count; i++)
        out[i] = out[i - 1];
}

void mip_read(const MipLevel *level, wisp_rect rect, Rgba *out) {
    for (int32_t y = 0; y < rect.height; y++)
        read_row(level, rect.x, rect.y + y, rect.width, out + (size_t)y * rect.width);
}

void apply_alpha_test(Rgba *texels, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (texels[i].a > 0 && texels[i].a < 255)
            texels[i] = texels[i].a < ALPHA_TEST_THRESHOLD ? (Rgba){0} : with_alpha(texels[i], 255);
}

static bool borders_solid(const uint8_t *solid, wisp_rect rect, int32_t x, int32_t y) {
    for (int32_t row = MAX(y - 1, 0); row <= MIN(y + 1, rect.height - 1); row++)
        for (int32_t column = MAX(x - 1, 0); column <= MIN(x + 1, rect.width - 1); column++)
            if (solid[(size_t)row * rect.width + column])
                return true;
    return false;
}

// Averaging lowers the alpha of a wire or a fence until the alpha test drops all of it. This
// function keeps the sum of that alpha, but concentrates it in fewer texels that pass the test. It
// leaves the soft edges of solid shapes alone.
static void preserve_coverage(PendingLevel *next, wisp_rect rect, int32_t y) {
    for (int32_t x = 0; x < rect.width; x++) {
        const size_t i = (size_t)y * rect.width + x;
        Rgba *texel = &next->texels[i];
        if (texel->a == 0 || next->solid[i] || borders_solid(next->solid, rect, x, y))
            continue;
        next->carried_alpha += texel->a;
        *texel = next->carried_alpha >= SOLID_ALPHA ? with_alpha(*texel, SOLID_ALPHA) : (Rgba){0};
        next->carried_alpha %= SOLID_ALPHA;
    }
}

static void average_row(MipLevel *level, wisp_rect rect, int32_t y) {
    const PendingLevel *next = &level->next;
    const size_t span = 2 * (size_t)rect.width, start = (size_t)y * rect.width;
    read_row(level, 2 * rect.x, 2 * (rect.y + y), (int32_t)span, next->rows);
    read_row(level, 2 * rect.x, 2 * (rect.y + y) + 1, (int32_t)span, next->rows + span);
    // A cut-out's mip levels average the shape that is drawn, and not the soft alpha that the test
    // hides.
    if (level->is_cutout && level->reduction == 0)
        apply_alpha_test(next->rows, 2 * span);
    average_rows(next->rows, next->rows + span, rect.width, next->texels + start);
    for (size_t i = start; level->is_cutout && i < start + rect.width; i++)
        next->solid[i] = next->texels[i].a >= SOLID_ALPHA;
}

static UploadStatus halve(MipLevel *level, UploadBudget *upload_budget) {
    const wisp_rect rect = reduce_rect(level->rect, 1);
    const size_t count = (size_t)rect.width * rect.height;
    const int64_t row_bytes = rect.width * (int64_t)sizeof(Rgba);
    PendingLevel *next = &level->next;
    if (!next->texels)
        *next = (PendingLevel){.texels = memory_zeroed(count, sizeof(Rgba)),
                               .rows = memory_zeroed(4, (size_t)row_bytes),
                               .solid = level->is_cutout ? memory_zeroed(count, 1) : NULL,
                               .rows_corrected = level->is_cutout ? 0 : rect.height,
                               .carried_alpha = SOLID_ALPHA - 1}; // so a lone texel survives
    if (!next->texels || !next->rows || (level->is_cutout && !next->solid))
        return UPLOAD_FAILED;
    for (; *upload_budget > 0 && next->rows_averaged < rect.height; *upload_budget -= 4 * row_bytes)
        average_row(level, rect, next->rows_averaged++);
    for (; *upload_budget > 0 && next->rows_corrected < rect.height; *upload_budget -= row_bytes)
        preserve_coverage(next, rect, next->rows_corrected++);
    if (next->rows_averaged < rect.height || next->rows_corrected < rect.height)
        return UPLOAD_PAUSED;

    memory_free(level->texels);
    memory_free(next->rows);
    memory_free(next->solid);
    level->texels = next->texels;
    level->canvas = reduce_rect(level->canvas, 1);
    level->rect = rect;
    level->reduction++;
    next->texels = next->rows = NULL;
    next->solid = NULL;
    return UPLOAD_DONE;
}

UploadStatus mip_reduce_to(MipLevel *level, uint32_t reduction, UploadBudget *upload_budget) {
    UploadStatus status = UPLOAD_DONE;
    while (status == UPLOAD_DONE && level->reduction < reduction)
        status = halve(level, upload_budget);
    return status;
}
