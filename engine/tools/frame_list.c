#include "engine/tools/reel.h"

#include "common/rgba.h"

#include <math.h>

enum { LARGEST_SIDE = 16384, MOST_PIXELS = 1 << 27, MOST_IMAGES = 65535 };

static uint32_t stored_cells(const wisp_sequence_info *sequence) {
    return (sequence->mirror ? sequence->rotations / 2 + 1 : sequence->rotations) * sequence->steps;
}

static uint32_t image_of_cell(const ToolJob *job, int32_t frame, uint32_t steps, uint32_t cell) {
    return (uint32_t)wisp_get_sequence_image(job->library, job->sprite, frame, cell / steps,
                                             cell % steps);
}

Reel reel_of(const ToolJob *job) {
    Reel reel = {0};
    for (uint32_t i = 0; i < job->info->image_count; i++)
        MUST_PUSH(reel.images, *wisp_get_image(job->library, job->sprite, i));
    for (int32_t frame = 0; frame < (int32_t)job->info->sequence_count; frame++) {
        wisp_sequence_info sequence = *wisp_get_sequence(job->library, job->sprite, frame);
        const uint32_t cells = stored_cells(&sequence);
        bool is_plain = true;
        for (uint32_t i = 0; i < cells; i++)
            is_plain &= image_of_cell(job, frame, sequence.steps, i) == sequence.from + i;
        if (!is_plain)
            sequence.from = (uint32_t)reel.images.count;
        sequence.to = sequence.from + cells - 1;
        for (uint32_t i = 0; !is_plain && i < cells; i++)
            MUST_PUSH(reel.images, *wisp_get_image(job->library, job->sprite,
                                                   image_of_cell(job, frame, sequence.steps, i)));
        MUST_PUSH(reel.sequences, sequence);
    }
    return reel;
}

void reel_free(Reel *reel) {
    free(reel->images.items);
    free(reel->sequences.items);
    free(reel->canvases);
}

// The reel's own memory for this many pixels; null, after logging, past the limits of a sprite.
static Rgba *allocate_pixels(const Reel *reel, const ToolJob *job, double side, double pixels) {
    if (side > LARGEST_SIDE || pixels > MOST_PIXELS || reel->images.count > MOST_IMAGES) {
        log_write(job->log, LOG_ERROR,
                  "%s: as %s it would be over the limit of %d pixels a side, "
                  "%d images or 2^27 pixels in all",
                  job->info->name, job->output, LARGEST_SIDE, MOST_IMAGES);
        return NULL;
    }
    Rgba *memory = calloc((size_t)pixels + 1, sizeof *memory);
    if (!memory)
        log_write(job->log, LOG_ERROR, "%s: out of memory", job->info->name);
    return memory;
}

static void adopt_pixels(Reel *reel, Rgba *pixels) {
    free(reel->canvases);
    reel->canvases = (uint8_t *)pixels;
}

// Images of unlike size are lined up by their origins, so that a browser plays them steadily,
// unless regions, which count from the top left, forbid that.
static bool lines_up_origins(const Reel *reel, const ToolJob *job) {
    const wisp_image_info *first = &reel->images.items[0];
    for (size_t i = 1; job->info->region_count == 0 && i < reel->images.count; i++)
        if (reel->images.items[i].width != first->width ||
            reel->images.items[i].height != first->height)
            return true;
    return false;
}

bool reel_unify(Reel *reel, const ToolJob *job) {
    const bool lines_up = lines_up_origins(reel, job);
    double before[2] = {-INFINITY, -INFINITY}, after[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < 2 * reel->images.count; i++) {
        const wisp_image_info *image = &reel->images.items[i / 2];
        const double anchor = lines_up ? floor(image->origin[i % 2]) : 0;
        before[i % 2] = fmax(before[i % 2], anchor);
        after[i % 2] = fmax(after[i % 2], (i % 2 ? image->height : image->width) - anchor);
    }
    const double width = before[0] + after[0], height = before[1] + after[1];
    Rgba *canvases = allocate_pixels(reel, job, fmax(width, height),
                                     width * height * (double)reel->images.count);
    for (size_t i = 0; canvases && i < reel->images.count; i++) {
        wisp_image_info *image = &reel->images.items[i];
        const double x = lines_up ? before[0] - floor(image->origin[0]) : 0;
        const double y = lines_up ? before[1] - floor(image->origin[1]) : 0;
        Rgba *canvas = canvases + i * (size_t)(width * height);
        for (size_t row = 0; row < (size_t)image->height; row++)
            memcpy(canvas + ((size_t)y + row) * (size_t)width + (size_t)x,
                   (const Rgba *)image->pixels + row * image->width, image->width * sizeof(Rgba));
        *image = (wisp_image_info){(int32_t)width,
                                   (int32_t)height,
                                   {image->origin[0] + x, image->origin[1] + y},
                                   image->duration_ms,
                                   (const uint8_t *)canvas};
    }
    adopt_pixels(reel, canvases);
    return canvases != NULL;
}

bool reel_cut_alpha(Reel *reel, const ToolJob *job) {
    const bool is_cutout = job->info->blend == WISP_BLEND_ALPHA_TEST;
    const bool is_additive = job->info->blend == WISP_BLEND_ADDITIVE;
    double total = 0;
    for (size_t i = 0; i < reel->images.count; i++)
        total += (double)reel->images.items[i].width * reel->images.items[i].height;
    Rgba *pixels = allocate_pixels(reel, job, 0, total), *next = pixels;
    bool loses = false;
    for (size_t i = 0; pixels && i < reel->images.count; i++) {
        wisp_image_info *image = &reel->images.items[i];
        const Rgba *source = (const Rgba *)image->pixels;
        image->pixels = (const uint8_t *)next;
        for (size_t k = 0; k < (size_t)image->width * image->height; k++) {
            const Rgba pixel = source[k];
            const bool shows = pixel.a >= (is_additive ? 1 : is_cutout ? 64 : 128);
            const Rgba color = is_additive ? premultiplied(pixel) : pixel; // alpha as darkness
            *next++ = shows ? (Rgba){color.r, color.g, color.b, 255} : (Rgba){0};
            loses |= pixel.a > 0 && pixel.a < 255;
        }
    }
    if (loses)
        log_warning(job->log, "%s: the format has no partial alpha, so %s", job->output,
                    is_additive ? "faint pixels become dark ones"
                                : "each pixel becomes opaque or clear");
    adopt_pixels(reel, pixels);
    return pixels != NULL;
}
