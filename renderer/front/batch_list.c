#include "renderer/front/batch_list.h"

enum { LIGHT_TEXELS = 2, FEW_LIGHTS = 8 };

bool frame_texels_reserve(FrameTexels *frame, size_t more) {
    return more <= MAX_ADDRESS - frame->texels.count &&
           ARRAY_RESERVE(frame->texels, frame->texels.count + more);
}

bool frame_texels_begin(FrameTexels *frame, const wisp_view *view, const FrameLights *lights) {
    frame->texels.count = 0;
    frame->lights = lights;
    frame->time = ticks_of(isnan(view->time) ? -INFINITY : view->time);
    frame->style_count = lights && view->set_count > 0 ? view->light_style_count : 0;
    frame->is_uploaded = false;
    const size_t light_count = lights ? lights->all.count : 0;
    if (!frame_texels_reserve(frame, light_count * LIGHT_TEXELS + frame->style_count + 1))
        return false;
    Texel *texel = frame->texels.items;
    for (size_t i = 0; i < light_count; i++) {
        const wisp_light *light = &lights->all.items[i];
        *texel++ = (Texel){
            .floats = {light->origin[0], light->origin[1], light->origin[2], 1 / light->radius}};
        *texel++ = (Texel){.floats = {light->color[0], light->color[1], light->color[2]}};
    }
    for (size_t i = 0; i < frame->style_count; i++) {
        const float *style = &view->light_styles[3 * i];
        *texel++ = (Texel){.floats = {style[0], style[1], style[2]}};
    }
    frame->texels.count = (size_t)(texel - frame->texels.items);
    return true;
}

const Instance *frame_instance(const FrameTexels *frame, uint32_t reference) {
    const Texels *texels = reference & REFERENCE_IN_TABLE ? &frame->table->texels : &frame->texels;
    assert((reference >> REFERENCE_SHIFT) + INSTANCE_TEXELS <= texels->count);
    return (const Instance *)&texels->items[reference >> REFERENCE_SHIFT];
}

// Makes room for entries or runs up to `end`, which is counted from the start of the texels.
static bool reserve_entries(FrameTexels *frame, size_t end) {
    return frame_texels_reserve(frame, end / ENTRIES_IN_TEXEL + 1 - frame->texels.count);
}

static uint32_t piece_count(const FrameTexels *frame, uint32_t reference) {
    if (!(reference & REFERENCE_IS_TILED))
        return 1;
    const PieceGrid grid =
        sequence_header_at(frame->table, frame_instance(frame, reference)->sequence)->pieces;
    return (uint32_t)MIN((uint64_t)grid.columns * grid.rows, 1 << ENTRY_BAND_SHIFT);
}

// Adds an entry for each of an instance's quads at *end, and leaves room for `spare` more.
static bool add_quads(FrameTexels *frame, size_t *end, QuadEntry entry, size_t spare) {
    const uint32_t pieces = piece_count(frame, entry.reference);
    const uint32_t first_band = entry.reference & REFERENCE_IS_LARGE ? 1 : 0,
                   last_band = 3 * first_band;
    if (!reserve_entries(frame, *end + 3 * (size_t)pieces + spare))
        return false;
    if (entry.reference & REFERENCE_ADDS_LIGHTS && !entry.detail && frame->lights)
        entry.detail =
            lights_near(frame->lights, vec3_of(frame_instance(frame, entry.reference)->origin), 0)
            << ENTRY_TAG_SHIFT;
    QuadEntry *entries = (QuadEntry *)frame->texels.items;
    for (uint32_t piece = 0; piece < pieces; piece++)
        for (uint32_t band = first_band; band <= last_band; band++)
            entries[(*end)++] =
                (QuadEntry){entry.reference, entry.detail | band << ENTRY_BAND_SHIFT | piece};
    return true;
}

bool batch_list_add_batch(BatchList *list, BatchNeeds needs, const SortItem *items, size_t count) {
    FrameTexels *frame = list->frame;
    const size_t first = frame->texels.count * ENTRIES_IN_TEXEL;
    const uint32_t tile_factor = needs & FEATURES_CASTING ? 1U << ENTRY_TAG_SHIFT : 0;
    if (!reserve_entries(frame, first + count))
        return false;
    // The GPU tries a few lights sooner than the processor can look up a sorted instance.
    const size_t light_count = frame->lights ? frame->lights->all.count : 0;
    const uint32_t all_lights =
        light_count <= FEW_LIGHTS ? ((1U << light_count) - 1) << ENTRY_TAG_SHIFT : 0;
    const uint32_t needs_more = REFERENCE_IS_LARGE | REFERENCE_IS_TILED |
                                (light_count <= FEW_LIGHTS ? 0 : REFERENCE_ADDS_LIGHTS);
    size_t end = first;
    for (size_t i = 0; i < count; i++) {
        const uint32_t reference = items[i].index;
        const QuadEntry entry = {reference,
                                 items[i].key * tile_factor |
                                     (reference & REFERENCE_ADDS_LIGHTS ? all_lights : 0)};
        if (!(reference & needs_more))
            ((QuadEntry *)frame->texels.items)[end++] = entry;
        else if (!add_quads(frame, &end, entry, count - i))
            return false;
    }
    frame->texels.count = (end + 1) / ENTRIES_IN_TEXEL;
    assert(list->batch_count < COUNT_OF(list->batches));
    list->batches[list->batch_count++] =
        (SpriteBatch){features_of(needs), filter_of(needs), (uint32_t)first,
                      (uint32_t)(end - first), .first_run = (uint32_t)end};
    return true;
}

EntryRun *batch_list_begin_runs(BatchList *list, size_t count) {
    const SpriteBatch *batch = &list->batches[list->batch_count - 1];
    const size_t first = (size_t)batch->first_run + batch->run_count;
    return reserve_entries(list->frame, first + count)
               ? (EntryRun *)list->frame->texels.items + first
               : NULL;
}

void batch_list_end_runs(BatchList *list, const EntryRun *end) {
    SpriteBatch *batch = &list->batches[list->batch_count - 1];
    const size_t total = (size_t)(end - (const EntryRun *)list->frame->texels.items);
    batch->run_count = (uint32_t)total - batch->first_run;
    list->frame->texels.count = (total + 1) / ENTRIES_IN_TEXEL;
}

void batch_list_drop_empty(BatchList *list) {
    SpriteBatch *batch = &list->batches[list->batch_count - 1];
    if (batch->entry_count + batch->run_count > 0)
        return;
    *batch = (SpriteBatch){0};
    list->batch_count--;
}
