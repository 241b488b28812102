#include "renderer/front/sprite_states.h"

#include "renderer/front/image_table.h"

typedef struct StateUpdate {
    DrawStates *states;
    TexelTable *table;
    const Atlas *atlas;
    const wisp_options *options;
} StateUpdate;

// The contact shadow's disc lies flat, and is smooth under any texture mode.
static DrawState blob_state(const Atlas *atlas) {
    DrawState state =
        make_draw_state(atlas_resident(atlas, BLOB_SLOT),
                        &(wisp_options){.texture_mode = WISP_TEXTURE_LINEAR_MIPMAP_LINEAR});
    state.orientation = WISP_ORIENT_ORIENTED;
    return state;
}

static bool has_same_instances(const DrawState *a, const DrawState *b) {
    return a->id == b->id && a->sprite == b->sprite && a->sprite_revision == b->sprite_revision &&
           a->block.address == b->block.address && a->needs == b->needs &&
           a->cut_size == b->cut_size;
}

static bool update_slot(const StateUpdate *update, uint32_t slot) {
    const Atlas *atlas = update->atlas;
    const wisp_sprite handle = library_slot(atlas->library, slot).handle;
    DrawState *old = &update->states->items[slot];
    DrawState state = slot == BLOB_SLOT
                          ? blob_state(atlas)
                          : make_draw_state(atlas_find(atlas, handle), update->options);
    state.id =
        slot < BUILT_IN_SLOTS ? UINT32_MAX : handle.id; // no handle of that slot, not even null
    state.block = old->block;
    // While a new version waits for its upload, the entry has its revision but the old sprite.
    state.sprite_revision = atlas->entries.items[slot].is_stale
                                ? old->sprite_revision
                                : atlas->entries.items[slot].revision;
    if (!state.sprite)
        table_free_block(update->table, &state.block);
    const bool is_written =
        !state.sprite || image_table_write(update->table, &state, &atlas->store);
    state.revision = has_same_instances(old, &state) ? old->revision : ++update->states->revision;
    state.version = ++update->states->version;
    *old = state;
    return is_written;
}

// A sprite that failed is drawn as the placeholder, so any slot may change when that one does.
static bool may_all_have_changed(const DrawStates *states, const Atlas *atlas,
                                 const wisp_options *options) {
    return states->texture_mode != options->texture_mode ||
           states->interpolation != options->interpolation ||
           states->entries != atlas->entries.items ||
           (atlas->entries.count > 0 && atlas->entries.items[PLACEHOLDER_SLOT].is_changed);
}

bool draw_states_update(DrawStates *states, TexelTable *table, Atlas *atlas,
                        const wisp_options *options) {
    if (!ARRAY_RESERVE(*states, atlas->entries.count))
        return false;
    while (states->count < atlas->entries.count)
        states->items[states->count++] = (DrawState){0};
    const StateUpdate update = {states, table, atlas, options};
    const bool updates_all = may_all_have_changed(states, atlas, options);
    for (size_t i = 0; i < (updates_all ? states->count : atlas->changed_slots.count); i++)
        if (!update_slot(&update, updates_all ? (uint32_t)i : atlas->changed_slots.items[i]))
            return false;
    states->texture_mode = options->texture_mode;
    states->interpolation = options->interpolation;
    states->entries = atlas->entries.items;
    atlas_forget_changes(atlas);
    return true;
}
