#include "sprites/data/sequences.h"

#include "common/allocator.h"

void sequences_free(Sequences *sequences) {
    for (size_t i = 0; i < sequences->count; i++) {
        memory_free((char *)sequences->items[i].info.name);
        memory_free(sequences->items[i].cells);
        memory_free(sequences->items[i].keyframes);
    }
    memory_free(sequences->items);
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
    Sequence sequence = {.info = *info, .cells = memory_zeroed(cells + 1, sizeof(Cell))};
    sequence.info.name = text_copy(info->name ? info->name : "");
    if (!sequence.info.name || !sequence.cells || !ARRAY_PUSH(*sequences, sequence)) {
        memory_free((char *)sequence.info.name);
        memory_free(sequence.cells);
        report_no_memory(report);
        return NULL;
    }
    sequences->cell_count += cells;
    return &sequences->items[sequences->count - 1];
}

static Cell cell_in_range(ViewImages range, uint32_t step, bool is_flipped) {
    const uint32_t position = range.first + step % range.count;
    const Cell cell = range.list ? range.list[position] : (Cell){.image = (uint16_t)position};
    return (Cell){cell.image, cell.flipped != is_flipped};
}

static bool is_flipped_view(const wisp_sequence_info *info, uint32_t view) {
    const uint32_t back = info->rotations / 2;
    return info->mirror && (info->mirrors_first_half ? view > 0 && view < back : view > back);
}

// If `views` is null, the views are consecutive blocks of images, starting with `first`.
static Sequence *add_filled(Sequences *sequences, wisp_sequence_info info, ViewImages first,
                            const ViewImages *views, Report *report) {
    info.steps = first.count;
    Sequence *sequence = sequences_add_blank(sequences, &info, report);
    for (uint32_t view = 0; sequence && view < info.rotations; view++) {
        const uint32_t block = info.mirror ? MIN(view, info.rotations - view) : view;
        const ViewImages range =
            views ? views[block]
                  : (ViewImages){first.first + block * first.count, .count = first.count};
        if (range.count != first.count)
            report_warn(report,
                        "sequence \"%s\": its views differ in length, and all follow view 0's",
                        sequence->info.name);
        for (uint32_t step = 0; step < info.steps; step++)
            sequence->cells[view * info.steps + step] =
                cell_in_range(range, step, is_flipped_view(&info, view));
    }
    return sequence;
}

Sequence *sequences_add(Sequences *sequences, const wisp_sequence_info *info, Report *report) {
    const uint32_t steps =
        (info->to - info->from + 1) / stored_views(info->rotations, info->mirror);
    return add_filled(sequences, *info, (ViewImages){info->from, .count = steps}, NULL, report);
}

Sequence *sequences_add_views(Sequences *sequences, const wisp_sequence_info *info,
                              const ViewImages *views, Report *report) {
    return add_filled(sequences, *info, views[0], views, report);
}
