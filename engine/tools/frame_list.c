#include "engine/tools/frame_list.h"

#include "engine/base/resample.h"

#include <math.h>

// More of the library's limits for a sprite.
enum { MAX_SIDE = 16384, MAX_PIXELS = 1 << 27 };

static FrameSequence copy_sequence(const ToolJob *job, int32_t frame) {
    FrameSequence sequence = {.info = *wisp_get_sequence(job->library, job->sprite, frame)};
    const uint32_t rotations = sequence.info.rotations;
    for (uint32_t view = 0; view < (sequence.info.mirror ? rotations / 2 + 1 : rotations); view++)
        for (uint32_t step = 0; step < sequence.info.steps; step++)
            MUST_PUSH(sequence.cells, (uint32_t)wisp_get_sequence_image(job->library, job->sprite,
                                                                        frame, view, step));
    return sequence;
}

FrameList frame_list_from_sprite(const ToolJob *job) {
    FrameList frames = {.job = job};
    for (uint32_t i = 0; i < job->info->image_count; i++)
        MUST_PUSH(frames.images, *wisp_get_image(job->library, job->sprite, i));
    for (int32_t frame = 0; frame < (int32_t)job->info->sequence_count; frame++)
        MUST_PUSH(frames.sequences, copy_sequence(job, frame));
    return frames;
}

static void free_buffers(FrameList *frames) {
    while (frames->buffers.count > 0)
        free(frames->buffers.items[--frames->buffers.count]);
}

void frame_list_free(FrameList *frames) {
    for (size_t i = 0; i < frames->sequences.count; i++)
        free(frames->sequences.items[i].cells.items);
    free_buffers(frames);
    free(frames->images.items);
    free(frames->sequences.items);
    free(frames->buffers.items);
}

bool frame_sequence_is_range(const FrameSequence *sequence) {
    for (size_t i = 1; i < sequence->cells.count; i++)
        if (sequence->cells.items[i] != sequence->cells.items[0] + i)
            return false;
    return true;
}

double frame_duration_ms(const FrameList *frames, const FrameSequence *sequence, uint32_t image) {
    return sequence->info.fps > 0 ? 1000 / sequence->info.fps
                                  : frames->images.items[image].duration_ms;
}

static double total_pixels(const FrameList *frames) {
    double total = 0;
    for (size_t i = 0; i < frames->images.count; i++)
        total += (double)frame_pixel_count(&frames->images.items[i]);
    return total;
}

static bool is_within_limits(const FrameList *frames, double longest_side, double pixels) {
    const ToolJob *job = frames->job;
    return (longest_side <= MAX_SIDE && pixels <= MAX_PIXELS &&
            frames->images.count <= FRAME_LIST_MAX_IMAGES) ||
           log_error(job->log,
                     "%s: as %s it would be over the limit of %d pixels a side, "
                     "%d images or 2^27 pixels in all",
                     job->info->name, job->output, MAX_SIDE, FRAME_LIST_MAX_IMAGES);
}

bool frame_list_check_size(const FrameList *frames) {
    return is_within_limits(frames, 0, total_pixels(frames));
}

// Returns clear pixels for new images. Past the limits it logs an error and returns null.
static Rgba *allocate_pixels(const FrameList *frames, double longest_side, double count) {
    if (!is_within_limits(frames, longest_side, count))
        return NULL;
    Rgba *pixels = calloc((size_t)count + 1, sizeof *pixels);
    if (!pixels)
        log_write(frames->job->log, LOG_ERROR, "%s: out of memory", frames->job->info->name);
    return pixels;
}

// Takes the buffer that now holds all images. Returns false, and changes nothing, if it is null.
static bool replace_buffers(FrameList *frames, Rgba *pixels) {
    if (pixels) {
        free_buffers(frames);
        MUST_PUSH(frames->buffers, pixels);
    }
    return pixels != NULL;
}

bool frame_list_make_ranges(FrameList *frames) {
    for (size_t i = 0; i < frames->sequences.count && frames->images.count <= FRAME_LIST_MAX_IMAGES;
         i++) {
        FrameSequence *sequence = &frames->sequences.items[i];
        if (frame_sequence_is_range(sequence))
            continue;
        for (size_t k = 0; k < sequence->cells.count; k++) {
            const wisp_image_info copy = frames->images.items[sequence->cells.items[k]];
            sequence->cells.items[k] = (uint32_t)frames->images.count;
            MUST_PUSH(frames->images, copy);
        }
    }
    return frame_list_check_size(frames);
}

bool frame_list_mirror_image(FrameList *frames, size_t index) {
    wisp_image_info *image = &frames->images.items[index];
    Rgba *pixels = allocate_pixels(frames, 0, (double)frame_pixel_count(image));
    if (!pixels)
        return false;
    for (size_t row = 0; row < frame_pixel_count(image); row += image->width)
        for (int32_t x = 0; x < image->width; x++)
            pixels[row + x] = frame_pixels(image)[row + image->width - 1 - x];
    image->pixels = (const uint8_t *)pixels;
    image->origin[0] = image->width - image->origin[0];
    MUST_PUSH(frames->buffers, pixels);
    return true;
}

bool frame_list_change_pixels(FrameList *frames, Rgba (*change)(Rgba pixel)) {
    Rgba *pixels = allocate_pixels(frames, 0, total_pixels(frames)), *next = pixels;
    for (size_t i = 0; pixels && i < frames->images.count; i++) {
        wisp_image_info *image = &frames->images.items[i];
        const Rgba *source = frame_pixels(image);
        image->pixels = (const uint8_t *)next;
        for (size_t k = 0; k < frame_pixel_count(image); k++)
            *next++ = change(source[k]);
    }
    return replace_buffers(frames, pixels);
}

static double scaled_side(int32_t side, double scale) {
    return fmax(round(side * scale), 1);
}

bool frame_list_resample(FrameList *frames, double scale_across, double scale_down, bool smooth) {
    double longest_side = 0, total = 0;
    for (size_t i = 0; i < frames->images.count; i++) {
        const double width = scaled_side(frames->images.items[i].width, scale_across);
        const double height = scaled_side(frames->images.items[i].height, scale_down);
        longest_side = fmax(longest_side, fmax(width, height));
        total += width * height;
    }
    Rgba *pixels = allocate_pixels(frames, longest_side, total), *next = pixels;
    for (size_t i = 0; pixels && i < frames->images.count; i++) {
        wisp_image_info *image = &frames->images.items[i];
        const ResampleImage source = {image->width, image->height, (Rgba *)image->pixels};
        const ResampleImage target = {(int32_t)scaled_side(source.width, scale_across),
                                      (int32_t)scaled_side(source.height, scale_down), next};
        resample(target, source, smooth);
        image->width = target.width;
        image->height = target.height;
        image->origin[0] = image->origin[0] * target.width / source.width;
        image->origin[1] = image->origin[1] * target.height / source.height;
        image->pixels = (const uint8_t *)next;
        next += frame_pixel_count(image);
    }
    return replace_buffers(frames, pixels);
}

// Images of different sizes are lined up by their origins, so that they do not jitter in a browser.
// A sprite with regions is lined up by the top left instead, because regions count from there.
static bool lines_up_origins(const FrameList *frames) {
    const wisp_image_info *first = &frames->images.items[0];
    for (size_t i = 1; frames->job->info->region_count == 0 && i < frames->images.count; i++)
        if (frames->images.items[i].width != first->width ||
            frames->images.items[i].height != first->height)
            return true;
    return false;
}

bool frame_list_pad_to_one_size(FrameList *frames) {
    const bool lines_up = lines_up_origins(frames);
    // How far the images reach on each side of the point that lines them up, across and down.
    double before[2] = {-INFINITY, -INFINITY}, after[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < 2 * frames->images.count; i++) {
        const wisp_image_info *image = &frames->images.items[i / 2];
        const double anchor = lines_up ? floor(image->origin[i % 2]) : 0;
        before[i % 2] = fmax(before[i % 2], anchor);
        after[i % 2] = fmax(after[i % 2], (i % 2 ? image->height : image->width) - anchor);
    }
    const double width = before[0] + after[0], height = before[1] + after[1];
    Rgba *pixels =
        allocate_pixels(frames, fmax(width, height), width * height * (double)frames->images.count);
    for (size_t i = 0; pixels && i < frames->images.count; i++) {
        wisp_image_info *image = &frames->images.items[i];
        const double x = lines_up ? before[0] - floor(image->origin[0]) : 0;
        const double y = lines_up ? before[1] - floor(image->origin[1]) : 0;
        Rgba *canvas = pixels + i * (size_t)(width * height);
        for (size_t row = 0; row < (size_t)image->height; row++)
            memcpy(canvas + ((size_t)y + row) * (size_t)width + (size_t)x,
                   frame_pixels(image) + row * image->width, image->width * sizeof(Rgba));
        *image = (wisp_image_info){(int32_t)width,
                                   (int32_t)height,
                                   {image->origin[0] + x, image->origin[1] + y},
                                   image->duration_ms,
                                   .pixels = (const uint8_t *)canvas};
    }
    return replace_buffers(frames, pixels);
}
