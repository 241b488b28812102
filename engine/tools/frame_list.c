#include "engine/tools/frame_list.h"

#include <math.h>

// The library's limits for a sprite, which the converted file must keep to load again.
enum { MAX_SIDE = 16384, MAX_PIXELS = 1 << 27, MAX_IMAGES = 65535 };

// A cell is one step of one view. The views that a sequence mirrors are not stored.
static uint32_t stored_cells(const wisp_sequence_info *sequence) {
    return (sequence->mirror ? sequence->rotations / 2 + 1 : sequence->rotations) * sequence->steps;
}

static uint32_t image_of_cell(const ToolJob *job, int32_t frame, uint32_t steps, uint32_t cell) {
    return (uint32_t)wisp_get_sequence_image(job->library, job->sprite, frame, cell / steps,
                                             cell % steps);
}

FrameList frame_list_from_sprite(const ToolJob *job) {
    FrameList frames = {0};
    for (uint32_t i = 0; i < job->info->image_count; i++)
        MUST_PUSH(frames.images, *wisp_get_image(job->library, job->sprite, i));
    for (int32_t frame = 0; frame < (int32_t)job->info->sequence_count; frame++) {
        wisp_sequence_info sequence = *wisp_get_sequence(job->library, job->sprite, frame);
        const uint32_t cells = stored_cells(&sequence);
        bool is_unbroken = true;
        for (uint32_t i = 0; i < cells; i++)
            is_unbroken &= image_of_cell(job, frame, sequence.steps, i) == sequence.from + i;
        if (!is_unbroken)
            sequence.from = (uint32_t)frames.images.count;
        sequence.to = sequence.from + cells - 1;
        for (uint32_t i = 0; !is_unbroken && i < cells; i++)
            MUST_PUSH(frames.images, *wisp_get_image(job->library, job->sprite,
                                                     image_of_cell(job, frame, sequence.steps, i)));
        MUST_PUSH(frames.sequences, sequence);
    }
    return frames;
}

void frame_list_free(FrameList *frames) {
    free(frames->images.items);
    free(frames->sequences.items);
    free(frames->pixels);
}

// Returns clear pixels for new images, whose longest side is `side`. Past the limits of a sprite it
// logs an error and returns null.
static Rgba *allocate_pixels(const FrameList *frames, const ToolJob *job, double side,
                             double pixels) {
    if (side > MAX_SIDE || pixels > MAX_PIXELS || frames->images.count > MAX_IMAGES) {
        log_write(job->log, LOG_ERROR,
                  "%s: as %s it would be over the limit of %d pixels a side, "
                  "%d images or 2^27 pixels in all",
                  job->info->name, job->output, MAX_SIDE, MAX_IMAGES);
        return NULL;
    }
    Rgba *memory = calloc((size_t)pixels + 1, sizeof *memory);
    if (!memory)
        log_write(job->log, LOG_ERROR, "%s: out of memory", job->info->name);
    return memory;
}

static void adopt_pixels(FrameList *frames, Rgba *pixels) {
    free(frames->pixels);
    frames->pixels = pixels;
}

// Images of different sizes are lined up by their origins, so that they do not jitter in a browser.
// A sprite with regions is lined up by the top left instead, because regions count from there.
static bool lines_up_origins(const FrameList *frames, const ToolJob *job) {
    const wisp_image_info *first = &frames->images.items[0];
    for (size_t i = 1; job->info->region_count == 0 && i < frames->images.count; i++)
        if (frames->images.items[i].width != first->width ||
            frames->images.items[i].height != first->height)
            return true;
    return false;
}

bool frame_list_pad_to_one_size(FrameList *frames, const ToolJob *job) {
    const bool lines_up = lines_up_origins(frames, job);
    // How far the images reach on each side of the point that lines them up, across and down.
    double before[2] = {-INFINITY, -INFINITY}, after[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < 2 * frames->images.count; i++) {
        const wisp_image_info *image = &frames->images.items[i / 2];
        const double anchor = lines_up ? floor(image->origin[i % 2]) : 0;
        before[i % 2] = fmax(before[i % 2], anchor);
        after[i % 2] = fmax(after[i % 2], (i % 2 ? image->height : image->width) - anchor);
    }
    const double width = before[0] + after[0], height = before[1] + after[1];
    Rgba *pixels = allocate_pixels(frames, job, fmax(width, height),
                                   width * height * (double)frames->images.count);
    for (size_t i = 0; pixels && i < frames->images.count; i++) {
        wisp_image_info *image = &frames->images.items[i];
        const double x = lines_up ? before[0] - floor(image->origin[0]) : 0;
        const double y = lines_up ? before[1] - floor(image->origin[1]) : 0;
        Rgba *canvas = pixels + i * (size_t)(width * height);
        for (size_t row = 0; row < (size_t)image->height; row++)
            memcpy(canvas + ((size_t)y + row) * (size_t)width + (size_t)x,
                   (const Rgba *)image->pixels + row * image->width, image->width * sizeof(Rgba));
        *image = (wisp_image_info){(int32_t)width,
                                   (int32_t)height,
                                   {image->origin[0] + x, image->origin[1] + y},
                                   image->duration_ms,
                                   (const uint8_t *)canvas};
    }
    adopt_pixels(frames, pixels);
    return pixels != NULL;
}

bool frame_list_threshold_alpha(FrameList *frames, const ToolJob *job) {
    const bool is_cutout = job->info->blend == WISP_BLEND_ALPHA_TEST;
    const bool is_additive = job->info->blend == WISP_BLEND_ADDITIVE;
    // The renderer's alpha test cuts at a quarter.
    const uint8_t least_alpha = is_additive ? 1 : is_cutout ? 64 : 128;
    double total = 0;
    for (size_t i = 0; i < frames->images.count; i++)
        total += (double)frames->images.items[i].width * frames->images.items[i].height;
    Rgba *pixels = allocate_pixels(frames, job, 0, total), *next = pixels;
    bool has_partial_alpha = false;
    for (size_t i = 0; pixels && i < frames->images.count; i++) {
        wisp_image_info *image = &frames->images.items[i];
        const Rgba *source = (const Rgba *)image->pixels;
        image->pixels = (const uint8_t *)next;
        for (size_t k = 0; k < (size_t)image->width * image->height; k++) {
            const Rgba pixel = source[k];
            const bool shows = pixel.a >= least_alpha;
            // In an additive blend, a darker pixel looks the same as a fainter one.
            const Rgba color = is_additive ? premultiplied(pixel) : pixel;
            *next++ = shows ? (Rgba){color.r, color.g, color.b, 255} : (Rgba){0};
            has_partial_alpha |= pixel.a > 0 && pixel.a < 255;
        }
    }
    if (has_partial_alpha)
        log_warning(job->log, "%s: the format has no partial alpha, so %s", job->output,
                    is_additive ? "faint pixels become dark ones"
                                : "each pixel becomes opaque or clear");
    adopt_pixels(frames, pixels);
    return pixels != NULL;
}
