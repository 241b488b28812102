#include "engine/edit/history.h"

#include "engine/level/map_edits.h"
#include "engine/level/sprite_names.h"

#include <assert.h>

// The oldest steps go in batches, so that a long script does not shift the list at each command.
enum { STEPS_KEPT = 1000, STEPS_IN_A_BATCH = 250 };
// A script that changes thousands of entities in each frame would otherwise fill the memory.
enum { ENTITY_CHANGES_KEPT = 100000 };

static void entity_change_free(EntityChange *change) {
    entity_info_free(&change->info);
    dictionary_free(&change->map_keys);
}

void setting_change_free(SettingChange *change) {
    free(change->key);
    free(change->override);
    free(change->value);
}

static void remove_steps(History *history, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        HistoryStep *step = &history->steps.items[i];
        for (size_t k = 0; k < step->entities.count; k++)
            entity_change_free(&step->entities.items[k]);
        for (size_t k = 0; k < step->settings.count; k++)
            setting_change_free(&step->settings.items[k]);
        history->entity_changes -= step->entities.count;
        free(step->entities.items);
        free(step->settings.items);
        free(step->label);
    }
    for (size_t i = end; i < history->steps.count; i++)
        history->steps.items[first + i - end] = history->steps.items[i];
    history->steps.count -= end - first;
}

void history_clear(History *history) {
    remove_steps(history, 0, history->steps.count);
    free(history->steps.items);
    free(history->label);
    index_free(&history->noted);
    *history = (History){0};
}

void history_begin(History *history, const char *label) {
    if (history->depth++ == 0)
        history->label = string_copy(label);
}

// A new map may have cleared the history since the step began.
void history_end(History *history) {
    if (history->depth == 0 || --history->depth > 0)
        return;
    free(history->label);
    history->label = NULL;
    history->has_open_step = false;
    index_free(&history->noted);
}

void history_continue(History *history, const char *label) {
    history_begin(history, label);
    if (history->depth > 1 || history->done == 0 || history->done < history->steps.count)
        return;
    const HistoryStep *last = &history->steps.items[history->done - 1];
    history->has_open_step = strcmp(last->label, label) == 0;
    for (size_t i = 0; history->has_open_step && i < last->entities.count; i++)
        MUST(index_push(&history->noted, number_key(last->entities.items[i].id)));
}

static void forget_old_steps(History *history) {
    size_t end = history->steps.count == STEPS_KEPT + STEPS_IN_A_BATCH ? STEPS_IN_A_BATCH : 0;
    if (history->entity_changes > ENTITY_CHANGES_KEPT)
        end = MAX(end, (history->steps.count + 1) / 2);
    if (end > 0)
        remove_steps(history, 0, end);
}

// A step is listed only with its first change, so that one without any loses nothing to redo.
static HistoryStep *open_step(History *history) {
    assert(history->depth > 0);
    if (!history->has_open_step) {
        remove_steps(history, history->done, history->steps.count);
        forget_old_steps(history);
        MUST_PUSH(history->steps,
                  (HistoryStep){.label = string_copy(history->label), .scene = history->scene});
        history->done = history->steps.count;
        history->has_open_step = true;
    }
    return &history->steps.items[history->done - 1];
}

// Returns the open step's change for this entity. A new one has no state yet, and an id of 0.
static EntityChange *change_for(History *history, EntityId id) {
    HistoryStep *step = open_step(history);
    history->scene = ++history->last_scene;
    const size_t place = index_find(&history->noted, number_key(id));
    if (place != INDEX_NONE)
        return &step->entities.items[place];
    MUST(index_push(&history->noted, number_key(id)));
    MUST_PUSH(step->entities, (EntityChange){0});
    history->entity_changes++;
    return &step->entities.items[step->entities.count - 1];
}

static EntityChange copy_entity(const Level *level, size_t index) {
    const EntityInfo *info = &level->entities.info.items[index];
    return (EntityChange){info->id, true, level->entities.drawn.items[index],
                          .info = entity_info_copy(*info)};
}

static void note_removal(EntityChange *change, const Level *level, size_t index) {
    const size_t map_entity = level->entities.info.items[index].map_entity;
    change->is_in_level = false;
    if (map_entity)
        change->map_keys = dictionary_copy(&level->map->entities.items[map_entity - 1]);
}

void history_note_entity(History *history, const Level *level, size_t index, bool is_removal) {
    EntityChange *change = change_for(history, level->entities.info.items[index].id);
    if (!change->id)
        *change = copy_entity(level, index);
    if (is_removal)
        note_removal(change, level, index);
}

void history_note_addition(History *history, EntityId id) {
    *change_for(history, id) = (EntityChange){.id = id, .is_in_level = true};
}

char *setting_value(const wisp_library *library, wisp_sprite sprite, const char *key) {
    const size_t length = wisp_format_setting(library, sprite, key, NULL, 0);
    if (length == 0)
        return string_copy("null");
    char *value = must(malloc(length + 1));
    wisp_format_setting(library, sprite, key, value, length + 1);
    return value;
}

static const char *find_override(const wisp_library *library, wisp_sprite sprite, const char *key) {
    const char *name, *json;
    for (uint32_t i = 0; wisp_get_setting(library, sprite, i, &name, &json); i++)
        if (text_equal_nocase(name, key))
            return json;
    return NULL;
}

SettingChange setting_change_take(const wisp_library *library, wisp_sprite sprite,
                                  const char *key) {
    const char *override = find_override(library, sprite, key);
    return (SettingChange){sprite, string_copy(key), override ? string_copy(override) : NULL,
                           setting_value(library, sprite, key)};
}

void history_note_setting(History *history, SettingChange change) {
    HistoryStep *step = open_step(history);
    for (size_t i = 0; i < step->settings.count; i++) {
        const SettingChange *earlier = &step->settings.items[i];
        if (earlier->sprite.id == change.sprite.id && text_equal_nocase(earlier->key, change.key)) {
            setting_change_free(&change);
            return;
        }
    }
    MUST_PUSH(step->settings, change);
}

static void restore_override(wisp_library *library, const SettingChange *change) {
    const char *now = find_override(library, change->sprite, change->key);
    if (now && change->override ? strcmp(now, change->override) != 0 : now != change->override)
        wisp_set_setting(library, change->sprite, change->key, change->override);
}

// Where a save has put the setting into the file, the old override alone does not restore it.
// Taking the setting away may, and that leaves no default value behind in the file.
static void restore_value(wisp_library *library, const SettingChange *change, const char *json) {
    char *value = setting_value(library, change->sprite, change->key);
    if (strcmp(value, change->value) != 0)
        wisp_set_setting(library, change->sprite, change->key, json);
    free(value);
}

// Settings depend on each other, as `scale` does on `height`, so each stage goes over them all. The
// resolved values come last, as they may follow from the others.
static void swap_settings(HistoryStep *step, Level *level) {
    wisp_library *library = level->services->library;
    SettingChange *changes = step->settings.items;
    services_finish_settings(level->services);
    const size_t count = step->settings.count;
    SettingChange *present = must(calloc(count + 1, sizeof *present));
    for (size_t i = 0; i < count; i++)
        present[i] = setting_change_take(library, changes[i].sprite, changes[i].key);
    for (size_t i = 0; i < count; i++)
        restore_override(library, &changes[i]);
    for (size_t i = count; i-- > 0;)
        restore_value(library, &changes[i], "null");
    for (size_t i = 0; i < count; i++)
        if (!find_setting(changes[i].key)->is_resolved)
            restore_value(library, &changes[i], changes[i].value);
    for (size_t i = 0; i < count; i++)
        restore_value(library, &changes[i], changes[i].value);
    for (size_t i = 0; i < count; i++) {
        entities_replace_sprite(&level->entities, changes[i].sprite, changes[i].sprite);
        setting_change_free(&changes[i]);
        changes[i] = present[i];
    }
    free(present);
}

// Returns false, and changes nothing, if the entity has left the level in some other way.
static bool swap_entity(EntityChange *change, Level *level) {
    size_t index = entities_index_of(&level->entities, change->id);
    const bool is_there = index != INDEX_NONE;
    if (is_there != change->is_in_level || !(is_there || change->info.name))
        return false;
    EntityChange present = is_there ? copy_entity(level, index) : (EntityChange){.id = change->id};
    present.is_in_level = true;
    if (!change->info.name) {
        note_removal(&present, level, index);
        entities_remove(&level->entities, &(IndexList){&index, .count = 1});
    } else if (is_there) {
        entities_restore(&level->entities, index, change->entity, change->info);
    } else {
        map_edits_bring_back(level, change->entity, change->info, &change->map_keys);
    }
    entity_change_free(change);
    *change = present;
    return true;
}

// The entities are copied before the settings move them, and then follow the settings.
static bool swap_step(History *history, HistoryStep *step, Level *level) {
    bool has_effect = step->settings.count > 0;
    for (size_t i = 0; i < step->entities.count; i++)
        has_effect |= swap_entity(&step->entities.items[i], level);
    swap_settings(step, level);
    if (step->entities.count > 0) {
        const uint64_t scene = history->scene;
        history->scene = step->scene;
        step->scene = scene;
    }
    return has_effect;
}

const char *history_undo(History *history, Level *level) {
    assert(history->depth == 0);
    while (history->done > 0) {
        HistoryStep *step = &history->steps.items[--history->done];
        if (swap_step(history, step, level))
            return step->label;
    }
    return NULL;
}

const char *history_redo(History *history, Level *level) {
    assert(history->depth == 0);
    while (history->done < history->steps.count) {
        HistoryStep *step = &history->steps.items[history->done++];
        if (swap_step(history, step, level))
            return step->label;
    }
    return NULL;
}

void history_note_sprite_users(const History *history, SpriteSet *sprites) {
    for (size_t i = 0; i < history->steps.count; i++) {
        const HistoryStep *step = &history->steps.items[i];
        for (size_t k = 0; k < step->entities.count; k++)
            if (!step->entities.items[k].is_in_level)
                sprite_set_note_user(sprites, step->entities.items[k].entity.animation.sprite);
    }
}

void history_replace_sprite(History *history, wisp_sprite old, wisp_sprite sprite) {
    for (size_t i = 0; i < history->steps.count; i++) {
        HistoryStep *step = &history->steps.items[i];
        for (size_t k = 0; k < step->entities.count; k++)
            if (step->entities.items[k].entity.animation.sprite.id == old.id)
                step->entities.items[k].entity.animation.sprite = sprite;
        for (size_t k = 0; k < step->settings.count; k++)
            if (step->settings.items[k].sprite.id == old.id)
                step->settings.items[k].sprite = sprite;
    }
}
