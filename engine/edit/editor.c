#include "engine/edit/editor.h"

#include "engine/level/placing.h"
#include "engine/level/sprite_names.h"

void editor_reset(Editor *editor) {
    history_clear(&editor->history);
    editor->accepted_loss = (Hash){0};
    editor->pointer.drag = (Drag){0};
}

void editor_free(Editor *editor) {
    editor_reset(editor);
    index_free(&editor->saved.by_sprite);
    free(editor->saved.hashes.items);
}

wisp_view editor_view(const Editor *editor) {
    const Level *level = editor->level;
    const Display *display = &editor->screen->display;
    wisp_view view = {.viewport = {0, 0, display->width, display->height},
                      .time = clock_time(&level->clock)};
    camera_fill_view(&level->player.camera, level->map, editor->console->cvars.fov, &view);
    return view;
}

size_t editor_selection(const Editor *editor) {
    const Entities *entities = &editor->level->entities;
    return entities_index_of(entities, entities->selected);
}

wisp_sprite editor_selected_sprite(const Editor *editor) {
    const size_t index = editor_selection(editor);
    return index == INDEX_NONE ? (wisp_sprite){0}
                               : editor->level->entities.drawn.items[index].animation.sprite;
}

void editor_select(Editor *editor, size_t index) {
    Entities *entities = &editor->level->entities;
    const wisp_sprite before = editor_selected_sprite(editor);
    const EntityId id = index == INDEX_NONE ? 0 : entities->info.items[index].id;
    entities->is_held &= id == entities->selected;
    entities->selected = id;
    const wisp_sprite sprite = editor_selected_sprite(editor);
    if (sprite.id != before.id)
        anchor_all_standing(editor->level, sprite);
    else if (sprite.id)
        anchor_if_standing(editor->level, index);
}

void editor_take_arrivals(Editor *editor, Previews *previews) {
    const Entities *entities = &editor->level->entities;
    if (editor->history.depth > 0)
        return;
    size_t newest = INDEX_NONE;
    for (size_t i = 0; i < previews->spawned.count; i++) {
        const size_t index = entities_index_of(entities, previews->spawned.items[i]);
        if (index == INDEX_NONE)
            continue;
        if (newest == INDEX_NONE)
            editor_begin_step_on(editor, "drop", entities->info.items[index].name);
        history_note_addition(&editor->history, previews->spawned.items[i]);
        newest = index;
    }
    previews->spawned.count = 0;
    if (newest != INDEX_NONE) {
        editor_end_step(editor);
        editor_select(editor, newest);
    }
}

void editor_begin_step(Editor *editor, const char *label) {
    history_begin(&editor->history, label);
}

void editor_end_step(Editor *editor) {
    history_end(&editor->history);
}

void editor_begin_step_on(Editor *editor, const char *verb, const char *name) {
    char *label = string_format("%s %s", verb, name);
    history_begin(&editor->history, label);
    free(label);
}

static bool take_step(Editor *editor, const char *command, const char *done,
                      const char *(*take)(History *history, Level *level)) {
    if (editor->history.depth > 0)
        return log_error(editor_log(editor), "%s: let go of the mouse button first", command);
    const char *label = take(&editor->history, editor->level);
    if (!label)
        return log_error(editor_log(editor), "there is nothing to %s", command);
    log_write(editor_log(editor), editor->notice_level, "%s: %s", done, label);
    return true;
}

bool editor_undo(Editor *editor) {
    return take_step(editor, "undo", "undone", history_undo);
}

bool editor_redo(Editor *editor) {
    return take_step(editor, "redo", "redone", history_redo);
}

size_t editor_add_entity(Editor *editor, wisp_entity entity, EntityInfo info) {
    Entities *entities = &editor->level->entities;
    editor_begin_step_on(editor, "add", info.name);
    entities_add(entities, entity, info);
    const size_t index = entities->info.count - 1;
    history_note_addition(&editor->history, entities->info.items[index].id);
    editor_end_step(editor);
    return index;
}

void editor_remove_entities(Editor *editor, const IndexList *indexes) {
    Entities *entities = &editor->level->entities;
    const size_t count = indexes ? indexes->count : entities->info.count;
    if (count == 0)
        return;
    editor_begin_step_on(editor, "remove",
                         indexes ? entities->info.items[indexes->items[0]].name : "all");
    for (size_t i = 0; i < count; i++) {
        const size_t index = indexes ? indexes->items[i] : i;
        if (entities->info.items[index].name)
            history_note_entity(&editor->history, editor->level, index, true);
    }
    entities_remove(entities, indexes);
    editor_end_step(editor);
}

static bool is_same_anchor(const Anchor *a, const Anchor *b) {
    return a->is_set == b->is_set && a->lies_flat == b->lies_flat && a->turn == b->turn &&
           a->is_from_class == b->is_from_class && a->view_yaw == b->view_yaw &&
           glms_vec3_eqv(a->point, b->point) && glms_vec3_eqv(a->normal, b->normal);
}

void editor_change_entity(Editor *editor, size_t index, wisp_entity entity, EntityInfo info) {
    Entities *entities = &editor->level->entities;
    const wisp_entity *old = &entities->drawn.items[index];
    const bool keeps_anchor = is_same_anchor(&info.anchor, &entities->info.items[index].anchor);
    const bool is_moved = !glms_vec3_eqv(vector_of(entity.origin), vector_of(old->origin));
    const bool is_tilted = anchor_is_flat(&info.anchor, entities->library, &entity) &&
                           !glms_vec3_eqv(vector_of(entity.angles), vector_of(old->angles));
    if (keeps_anchor && (is_moved || is_tilted))
        info.anchor = (Anchor){0};
    const wisp_sprite_info *sprite = wisp_get_sprite(entities->library, entity.animation.sprite);
    if (entity.scale != old->scale)
        info.fit =
            sprite && !sprite->has_own_size ? (Fit){info.fit.largest, entity.scale} : (Fit){0};
    if (info.anchor.is_set)
        anchor_place(&info.anchor, entities->library, &entity);

    editor_begin_step_on(editor, "change", info.name);
    history_note_entity(&editor->history, editor->level, index, false);
    entities_change(entities, index, entity, info);
    editor_end_step(editor);
}

static const char *alternative_or_self(const char *key) {
    const wisp_setting_info *setting = find_setting(key);
    return setting && setting->alternative ? setting->alternative : key;
}

wisp_status editor_set_setting(Editor *editor, wisp_sprite sprite, const char *key,
                               const char *json) {
    wisp_library *library = editor->level->services->library;
    SettingChange changes[] = {setting_change_take(library, sprite, key),
                               setting_change_take(library, sprite, alternative_or_self(key))};
    const wisp_status status =
        services_set_setting(editor->level->services, sprite, key, json ? json : "null");
    entities_replace_sprite(&editor->level->entities, sprite, sprite);
    editor_begin_step_on(editor, "set", key);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        if (status == WISP_OK)
            history_note_setting(&editor->history, changes[i]);
        else
            setting_change_free(&changes[i]);
    }
    editor_end_step(editor);
    return status;
}
