#include "engine/tools/frame_list.h"

#include <math.h>

// More of the library's limits for a sprite.
enum { MAX_SIDE = 16384, MAX_IMAGE_PIXELS = 1 << 27 };
static const double MAX_PIXELS = 0x1p31;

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
        MUST_PUSH(frames.images,
                  (FrameImage){*wisp_get_image(job->library, job->sprite, i), .source = i});
    for (int32_t frame = 0; frame < (int32_t)job->info->sequence_count; frame++)
        MUST_PUSH(frames.sequences, copy_sequence(job, frame));
    return frames;
}

void frame_list_free(FrameList *frames) {
    for (size_t i = 0; i < frames->sequences.count; i++)
        free(frames->sequences.items[i].cells.items);
    free(frames->images.items);
    free(frames->sequences.items);
    free(frames->steps.items);
}

bool frame_sequence_is_range(const FrameSequence *sequence) {
    for (size_t i = 1; i < sequence->cells.count; i++)
        if (sequence->cells.items[i] != sequence->cells.items[0] + i)
            return false;
    return true;
}

double frame_duration_ms(const FrameList *frames, const FrameSequence *sequence, uint32_t image) {
    return sequence->info.fps > 0 ? 1000 / sequence->info.fps
                                  : frames->images.items[image].info.duration_ms;
}

static bool fail_as_too_large(const FrameList *frames) {
    const ToolJob *job = frames->job;
    return log_error(job->log,
                     "%s: as %s it would be over the limit of %d pixels a side, 2^27 pixels in "
                     "one image, %d images or 2^31 pixels in all",
                     job->info->name, job->output, MAX_SIDE, FRAME_LIST_MAX_IMAGES);
}

// Returns false, and changes nothing, past the limits on one image.
static bool set_size(wisp_image_info *image, double width, double height) {
    if (fmax(width, height) > MAX_SIDE || width * height > MAX_IMAGE_PIXELS)
        return false;
    image->width = (int32_t)width;
    image->height = (int32_t)height;
    return true;
}

bool frame_list_check_size(const FrameList *frames) {
    double pixels = 0;
    for (size_t i = 0; i < frames->images.count; i++)
        pixels += (double)frame_pixel_count(&frames->images.items[i].info);
    return (pixels <= MAX_PIXELS && frames->images.count <= FRAME_LIST_MAX_IMAGES) ||
           fail_as_too_large(frames);
}

bool frame_list_make_ranges(FrameList *frames) {
    for (size_t i = 0; i < frames->sequences.count && frames->images.count <= FRAME_LIST_MAX_IMAGES;
         i++) {
        FrameSequence *sequence = &frames->sequences.items[i];
        if (frame_sequence_is_range(sequence))
            continue;
        for (size_t k = 0; k < sequence->cells.count; k++) {
            const FrameImage copy = frames->images.items[sequence->cells.items[k]];
            sequence->cells.items[k] = (uint32_t)frames->images.count;
            MUST_PUSH(frames->images, copy);
        }
    }
    return frame_list_check_size(frames);
}

void frame_image_mirror(FrameImage *image) {
    image->is_mirrored = !image->is_mirrored;
    image->info.origin[0] = image->info.width - image->info.origin[0];
}

void frame_list_change_pixels(FrameList *frames, Rgba (*change)(Rgba pixel)) {
    MUST_PUSH(frames->steps, (FrameStep){.change = change});
}

double frame_scaled_side(int32_t side, double scale) {
    return fmax(round(side * scale), 1);
}

bool frame_list_resample(FrameList *frames, double scale_across, double scale_down, bool smooth) {
    MUST_PUSH(frames->steps, (FrameStep){NULL, scale_across, scale_down, smooth});
    for (size_t i = 0; i < frames->images.count; i++) {
        wisp_image_info *image = &frames->images.items[i].info;
        const int32_t width = image->width, height = image->height;
        if (!set_size(image, frame_scaled_side(width, scale_across),
                      frame_scaled_side(height, scale_down)))
            return fail_as_too_large(frames);
        image->origin[0] = image->origin[0] * image->width / width;
        image->origin[1] = image->origin[1] * image->height / height;
    }
    return frame_list_check_size(frames);
}

// Images of different sizes are lined up by their origins, so that they do not jitter in a browser.
// A sprite with regions is lined up by the top left instead, because regions count from there.
static bool lines_up_origins(const FrameList *frames) {
    const wisp_image_info *first = &frames->images.items[0].info;
    for (size_t i = 1; frames->job->info->region_count == 0 && i < frames->images.count; i++)
        if (frames->images.items[i].info.width != first->width ||
            frames->images.items[i].info.height != first->height)
            return true;
    return false;
}

bool frame_list_pad_to_one_size(FrameList *frames) {
    const bool lines_up = lines_up_origins(frames);
    // How far the images reach on each side of the point that lines them up, across and down.
    double before[2] = {-INFINITY, -INFINITY}, after[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < 2 * frames->images.count; i++) {
        const wisp_image_info *image = &frames->images.items[i / 2].info;
        const double anchor = lines_up ? floor(image->origin[i % 2]) : 0;
        before[i % 2] = fmax(before[i % 2], anchor);
        after[i % 2] = fmax(after[i % 2], (i % 2 ? image->height : image->width) - anchor);
    }
    for (size_t i = 0; i < frames->images.count; i++) {
        FrameImage *image = &frames->images.items[i];
        if (!set_size(&image->info, before[0] + after[0], before[1] + after[1]))
            return fail_as_too_large(frames);
        for (size_t axis = 0; lines_up && axis < 2; axis++) {
            image->padding[axis] = (int32_t)(before[axis] - floor(image->info.origin[axis]));
            image->info.origin[axis] += image->padding[axis];
        }
    }
    return frame_list_check_size(frames);
}
