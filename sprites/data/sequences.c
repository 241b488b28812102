#include "sprites/data/sequences.h"

#include <stdlib.h>

void sequences_free(Sequences *sequences) {
    for (size_t i = 0; i < sequences->count; i++) {
        free((char *)sequences->items[i].info.name);
        free(sequences->items[i].cells);
        free(sequences->items[i].keyframes);
    }
    free(sequences->items);
    *sequences = (Sequences){0};
}

Sequence *sequences_add_blank(Sequences *sequences, const wisp_sequence_info *info,
                              Report *report) {
    const size_t cells = (size_t)info->rotations * info->steps;
    if (sequences->cell_count + cells > MAX_CELLS || sequences->count == MAX_IMAGES) {
        report_fail(report, WISP_ERROR_LIMIT, "over the limit of %d sequences and %d steps in all",
                    MAX_IMAGES, MAX_CELLS);
        return NULL;
    }
    Sequence sequence = {.info = *info, .cells = calloc(cells + 1, sizeof(Cell))};
    sequence.info.name = text_copy(info->name ? info->name : "");
    if (!sequence.info.name || !sequence.cells || !ARRAY_PUSH(*sequences, sequence)) {
        free((char *)sequence.info.name);
        free(sequence.cells);
        report_no_memory(report);
        return NULL;
    }
    sequences->cell_count += cells;
    return &sequences->items[sequences->count - 1];
}

// If `views` is null, the views are consecutive blocks of images, starting with `first`.
static Sequence *add_filled(Sequences *sequences, wisp_sequence_info info, ImageRange first,
                            const ImageRange *views, Report *report) {
    const uint32_t stored = stored_views(info.rotations, info.mirror);
    info.steps = first.count;
    Sequence *sequence = sequences_add_blank(sequences, &info, report);
    for (uint32_t view = 0; sequence && view < info.rotations; view++) {
        const bool flipped = view >= stored;
        const uint32_t block = flipped ? info.rotations - view : view;
        const ImageRange range =
            views ? views[block] : (ImageRange){first.first + block * first.count, first.count};
        if (range.count != first.count)
            report_warn(report,
                        "sequence \"%s\": its views differ in length, and all follow view 0's",
                        sequence->info.name);
        for (uint32_t step = 0; step < info.steps; step++)
            sequence->cells[view * info.steps + step] =
                (Cell){(uint16_t)(range.first + step % range.count), flipped};
    }
    return sequence;
}

Sequence *sequences_add(Sequences *sequences, const wisp_sequence_info *info, Report *report) {
    const uint32_t steps =
        (info->to - info->from + 1) / stored_views(info->rotations, info->mirror);
    return add_filled(sequences, *info, (ImageRange){info->from, steps}, NULL, report);
}

Sequence *sequences_add_views(Sequences *sequences, const wisp_sequence_info *info,
                              const ImageRange *views, Report *report) {
    return add_filled(sequences, *info, views[0], views, report);
}
