// Undo and redo. Before something changes, the history takes a copy of it. Undoing a step swaps
// those copies with what is there now, so redoing it is the same swap again.
#ifndef ENGINE_EDIT_HISTORY_H
#define ENGINE_EDIT_HISTORY_H

#include "engine/level/level.h"

// The other state of one entity.
typedef struct EntityChange {
    EntityId id;
    bool is_in_level; // whether the level should have the entity before the next swap
    wisp_entity entity;
    EntityInfo info;     // owns its strings; it has no name if the swap removes the entity
    Dictionary map_keys; // owned; for an entity of the map that the swap brings back
} EntityChange;

// The other state of one setting. All three strings are owned.
typedef struct SettingChange {
    wisp_sprite sprite;
    char *key;
    char *override; // as JSON, or null if there was none
    char *value;    // the one in force; it is needed once a save has changed the settings file
} SettingChange;

typedef struct HistoryStep {
    char *label; // owned
    ARRAY(EntityChange) entities;
    ARRAY(SettingChange) settings;
    uint64_t scene; // the other value of History.scene
} HistoryStep;

// A zeroed history is empty.
typedef struct History {
    ARRAY(HistoryStep) steps; // the oldest first
    size_t done;              // the steps from this one on have been undone
    size_t entity_changes;    // in all steps
    uint32_t depth;           // of history_begin
    char *label;              // owned; of the step that is open
    bool has_open_step;       // the open step has a change, and is the last of `steps`
    Index noted;              // the ids of the entities in the open step
    // Each state of the entities has a number, which comes back with that state.
    uint64_t scene, saved_scene, last_scene;
} History;

void history_clear(History *history);

// What is noted between these two is one step. The pairs may nest.
void history_begin(History *history, const char *label);
void history_end(History *history);
// Like history_begin, but if the last step has this label, the changes join that step.
void history_continue(History *history, const char *label);

// Call these inside a step: the first before an entity is changed or removed, and the second after
// one has been added.
void history_note_entity(History *history, const Level *level, size_t index, bool is_removal);
void history_note_addition(History *history, EntityId id);

// Copies a setting's state. Once the setting has changed, pass the copy to history_note_setting,
// inside a step, and otherwise free it.
SettingChange setting_change_take(const wisp_library *library, wisp_sprite sprite, const char *key);
void setting_change_free(SettingChange *change);
void history_note_setting(History *history, SettingChange change);

// These return the step's label, or null if there is no step. They pass over the steps whose
// entities are gone, as one that played once is. No step may be open.
const char *history_undo(History *history, Level *level);
const char *history_redo(History *history, Level *level);

// Calls sprite_set_note_user for the sprite of each entity that undo or redo could bring back.
void history_note_sprite_users(const History *history, SpriteSet *sprites);
// Makes the steps that are about the sprite `old` be about `sprite`.
void history_replace_sprite(History *history, wisp_sprite old, wisp_sprite sprite);

// Returns a setting's value as wisp_format_setting gives it, or "null". The caller frees it.
char *setting_value(const wisp_library *library, wisp_sprite sprite, const char *key);

#endif
