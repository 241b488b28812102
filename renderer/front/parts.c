// A sprite can be any number of quads, so each job fills a list of its own, and a second round of
// jobs copies them into place.
#include "renderer/front/parts.h"

// Fewer sprites than this take no longer than waking a thread.
enum { LEAST_PER_PART = 8192 };

typedef struct Split {
    Parts *parts;
    QuadList *list;
    const SceneInput *input;
    const SortItem *order;
    size_t count;
    uint32_t part_count;
    bool has_shadows;
    bool built[MOST_PARTS];
    size_t starts[MOST_PARTS]; // in the whole batch
} Split;

void parts_free(Parts *parts) {
    for (int i = 0; i < MOST_PARTS; i++)
        quad_list_free(&parts->lists[i]);
}

static void build_part(void *data, uint32_t index) {
    Split *split = data;
    QuadList part = split->parts->lists[index]; // here it shares no cache line with another job's
    const size_t start = split->count * index / split->part_count;
    const size_t end = split->count * (index + 1) / split->part_count;
    quad_list_clear(&part);
    split->built[index] =
        quad_list_begin_batch(&part, last_batch(split->list)->features) &&
        blocks_add(&part, split->input, split->order + start, end - start, split->has_shadows);
    split->parts->lists[index] = part;
}

static void copy_part(void *data, uint32_t index) {
    const Split *split = data;
    const QuadList *part = &split->parts->lists[index], *list = split->list;
    const Batch *batch = last_batch(list);
    if (part->quads.count > 0)
        memcpy(list->quads.items + batch->first_quad + split->starts[index], part->quads.items,
               part->quads.count * sizeof(Quad));
    if (part->extras.count > 0)
        memcpy(list->extras.items + batch->first_extra + split->starts[index], part->extras.items,
               part->extras.count * sizeof(QuadExtra));
}

// Gives the batch and all parts the features of any, and makes room.
static bool join_parts(Split *split) {
    QuadList *list = split->list;
    Batch whole = *last_batch(list);
    whole.filter = last_batch(&split->parts->lists[0])->filter;
    for (uint32_t i = 0; i < split->part_count; i++) {
        const Batch *part = last_batch(&split->parts->lists[i]);
        whole.features |= part->features | (part->filter != whole.filter ? FEATURE_FILTERS : 0);
        split->starts[i] = whole.count;
        whole.count += part->count;
    }
    for (uint32_t i = 0; i < split->part_count; i++)
        if (!quad_list_require(&split->parts->lists[i], whole.features, whole.filter))
            return false;
    const size_t extras = whole.features & FEATURES_WITH_EXTRA ? whole.count : 0;
    if (!ARRAY_RESERVE(list->quads, list->quads.count + whole.count) ||
        !ARRAY_RESERVE(list->extras, list->extras.count + extras))
        return false;
    list->quads.count += whole.count;
    list->extras.count += extras;
    *last_batch(list) = whole;
    return true;
}

bool parts_add(Parts *parts, QuadList *list, const SceneInput *input, const SortItem *order,
               size_t count, bool has_shadows) {
    const wisp_host *host = library_host(input->atlas->library);
    const uint32_t part_count = (uint32_t)MIN(count / LEAST_PER_PART, MOST_PARTS);
    if (!input->view->use_jobs || !host->run_jobs || part_count < 2)
        return blocks_add(list, input, order, count, has_shadows);
    Split split = {parts, list, input, order, count, part_count, .has_shadows = has_shadows};
    host->run_jobs(host->user, build_part, &split, part_count);
    for (uint32_t i = 0; i < part_count; i++)
        if (!split.built[i])
            return false;
    if (!join_parts(&split))
        return false;
    host->run_jobs(host->user, copy_part, &split, part_count);
    return true;
}
