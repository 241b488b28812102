#include "engine/tools/spr_layout.h"

static const uint32_t NOT_PLACED = UINT32_MAX;

// The work of laying out. The list's images are put back one by one, in their new order.
typedef struct SprPlacement {
    SprLayout *layout;
    FrameList *frames;
    FrameImage *originals; // owned; the images in their old order
    size_t original_count;
    uint32_t *new_numbers; // owned; for each of those, one place that it has now, or NOT_PLACED
} SprPlacement;

// Appends one of the original images, and returns its new number.
static uint32_t place_image(SprPlacement *placement, uint32_t original, bool is_mirrored) {
    const uint32_t number = (uint32_t)placement->frames->images.count;
    MUST_PUSH(placement->frames->images, placement->originals[original]);
    MUST_PUSH(placement->layout->durations_ms, placement->originals[original].info.duration_ms);
    if (is_mirrored)
        frame_image_mirror(&placement->frames->images.items[number]);
    else
        placement->new_numbers[original] = number;
    return number;
}

static void add_plain_frame(SprLayout *layout, size_t image_count) {
    MUST_PUSH(layout->frames, (SprFrame){image_count > 1 ? SPR_FRAME_GROUP : SPR_FRAME_SINGLE,
                                         (uint32_t)image_count});
}

static void place_group(SprPlacement *placement, FrameSequence *sequence) {
    for (size_t i = 0; i < sequence->cells.count; i++) {
        const uint32_t number = place_image(placement, sequence->cells.items[i], false);
        placement->layout->durations_ms.items[number] =
            frame_duration_ms(placement->frames, sequence, number);
        sequence->cells.items[i] = number;
    }
    add_plain_frame(placement->layout, sequence->cells.count);
}

// Returns the sequence's view that is nearest to one of an angled frame's. A tie goes to the view
// that is nearer to the front, so that left and right are treated alike.
static uint32_t nearest_view(uint32_t spr_view, uint32_t rotations) {
    if (spr_view > SPR_VIEWS / 2)
        return (rotations - nearest_view(SPR_VIEWS - spr_view, rotations)) % rotations;
    return (spr_view * rotations + SPR_VIEWS / 2 - 1) / SPR_VIEWS;
}

// Adds an angled frame for each step. The cells still hold the old numbers afterwards.
static void place_angled(SprPlacement *placement, const FrameSequence *sequence) {
    const wisp_sequence_info *info = &sequence->info;
    for (uint32_t step = 0; step < info->steps; step++) {
        for (uint32_t spr_view = 0; spr_view < SPR_VIEWS; spr_view++) {
            const uint32_t view = nearest_view(spr_view, info->rotations);
            const bool is_past_half = info->mirror && view > info->rotations / 2;
            const bool is_before_half = info->mirror && view > 0 && 2 * view < info->rotations;
            const bool is_mirrored = info->mirrors_first_half ? is_before_half : is_past_half;
            const uint32_t stored_view = is_past_half ? info->rotations - view : view;
            place_image(placement, sequence->cells.items[stored_view * info->steps + step],
                        is_mirrored);
        }
        MUST_PUSH(placement->layout->frames, (SprFrame){SPR_FRAME_ANGLED, SPR_VIEWS});
    }
}

// Gives the cells of each sequence with rotations their images' new numbers.
static void renumber_angled_cells(const SprPlacement *placement) {
    for (size_t i = 0; i < placement->frames->sequences.count; i++) {
        FrameSequence *sequence = &placement->frames->sequences.items[i];
        for (size_t k = 0; sequence->info.rotations > 1 && k < sequence->cells.count; k++)
            sequence->cells.items[k] = placement->new_numbers[sequence->cells.items[k]];
    }
}

static bool place_all(SprPlacement *placement) {
    FrameList *frames = placement->frames;
    for (size_t i = 0; i < frames->sequences.count; i++) {
        if (frames->sequences.items[i].info.rotations > 1)
            place_angled(placement, &frames->sequences.items[i]);
        else
            place_group(placement, &frames->sequences.items[i]);
        if (frames->images.count > FRAME_LIST_MAX_IMAGES)
            return frame_list_check_size(frames);
    }
    const size_t framed_count = frames->images.count;
    for (uint32_t i = 0; i < placement->original_count; i++)
        if (placement->new_numbers[i] == NOT_PLACED)
            place_image(placement, i, false);
    renumber_angled_cells(placement);
    if (frames->images.count > framed_count)
        add_plain_frame(placement->layout, frames->images.count - framed_count);
    return frame_list_check_size(frames);
}

bool spr_layout_build(SprLayout *layout, FrameList *frames) {
    if (frames->job->flags->frames) {
        for (size_t i = 0; i < frames->images.count; i++) {
            add_plain_frame(layout, 1);
            MUST_PUSH(layout->durations_ms, frames->images.items[i].info.duration_ms);
        }
        return true;
    }
    SprPlacement placement = {.layout = layout,
                              .frames = frames,
                              .originals = frames->images.items,
                              .original_count = frames->images.count};
    memset(&frames->images, 0, sizeof frames->images);
    placement.new_numbers = must(calloc(placement.original_count, sizeof(uint32_t)));
    for (size_t i = 0; i < placement.original_count; i++)
        placement.new_numbers[i] = NOT_PLACED;
    const bool fits = place_all(&placement);
    free(placement.originals);
    free(placement.new_numbers);
    return fits;
}

void spr_layout_free(SprLayout *layout) {
    free(layout->frames.items);
    free(layout->durations_ms.items);
}
