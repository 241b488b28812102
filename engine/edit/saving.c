#include "engine/edit/saving.h"

#include "engine/edit/importing.h"
#include "engine/level/ent_file.h"
#include "engine/live/saved_settings.h"
#include "engine/platform/system.h"

static const double QUIET_SECONDS = 3;

static Hash hash_overrides(const wisp_library *library, wisp_sprite sprite) {
    Hash hash = number_key(sprite.id);
    const char *key, *json;
    for (uint32_t i = 0; wisp_get_setting(library, sprite, i, &key, &json); i++)
        hash = hash_text(hash_text(hash, key), json);
    return hash;
}

// The overrides outlast a save if it leaves the file as it was, and otherwise until the reload.
static bool has_unsaved_settings(const Editor *editor, wisp_sprite sprite) {
    const wisp_library *library = editor->level->services->library;
    const char *key, *json;
    if (!wisp_get_setting(library, sprite, 0, &key, &json))
        return false;
    const size_t place = index_find(&editor->saved.by_sprite, number_key(sprite.id));
    return place == INDEX_NONE ||
           !hash_equal(editor->saved.hashes.items[place], hash_overrides(library, sprite));
}

static void note_saved_settings(Editor *editor, wisp_sprite sprite) {
    SavedOverrides *saved = &editor->saved;
    const Hash hash = hash_overrides(editor->level->services->library, sprite);
    const size_t place = index_find(&saved->by_sprite, number_key(sprite.id));
    if (place != INDEX_NONE) {
        saved->hashes.items[place] = hash;
        return;
    }
    MUST(index_push(&saved->by_sprite, number_key(sprite.id)));
    MUST_PUSH(saved->hashes, hash);
}

static bool has_map_file(const Editor *editor) {
    return editor->level->map->sources.count > 0;
}

static bool has_unsaved_entities(const Editor *editor) {
    return has_map_file(editor) && (editor->history.scene != editor->history.saved_scene ||
                                    editor->level->entities.has_followed_anchor);
}

bool editor_has_unsaved_work(const Editor *editor) {
    const SpriteSet *sprites = editor->level->sprites;
    for (size_t i = 0; i < sprites->held.count; i++)
        if (has_unsaved_settings(editor, sprites->held.items[i].sprite))
            return true;
    return has_unsaved_entities(editor);
}

static Hash hash_work(const Editor *editor) {
    const SpriteSet *sprites = editor->level->sprites;
    Hash hash =
        hash_number(number_key(editor->history.scene), editor->level->entities.has_followed_anchor);
    for (size_t i = 0; i < sprites->held.count; i++) {
        const Hash overrides = hash_overrides(sprites->library, sprites->held.items[i].sprite);
        if (has_unsaved_settings(editor, sprites->held.items[i].sprite))
            hash = hash_bytes(hash, &overrides, sizeof overrides);
    }
    return hash;
}

bool editor_would_lose_work(const Editor *editor) {
    return editor_has_unsaved_work(editor) && !hash_equal(hash_work(editor), editor->accepted_loss);
}

void editor_accept_loss(Editor *editor) {
    editor->accepted_loss = hash_work(editor);
}

bool editor_save_settings(Editor *editor, wisp_sprite sprite, const char *typed, bool is_confined) {
    services_finish_settings(editor->level->services);
    if (!save_settings(editor->level->services, sprite, typed, is_confined))
        return false;
    note_saved_settings(editor, sprite);
    // Left to the watcher, the reload would also drop the overrides that are set in the meantime.
    wisp_refresh_sprite(editor->level->services->library, sprite);
    return true;
}

bool editor_save_entities(Editor *editor) {
    if (!ent_file_save(editor->level))
        return false;
    editor->history.saved_scene = editor->history.scene;
    editor->level->entities.has_followed_anchor = false;
    return true;
}

// A stage may show hundreds of files that the user is only looking at, and those are not copied.
static bool needs_import(const Editor *editor, const HeldSprite *held) {
    const Entities *entities = &editor->level->entities;
    const bool is_shown =
        index_find(&entities->by_sprite, number_key(held->sprite.id)) != INDEX_NONE;
    return path_is_absolute(held->name) && wisp_get_sprite(entities->library, held->sprite) &&
           ((is_shown && has_map_file(editor)) || has_unsaved_settings(editor, held->sprite) ||
            held->sprite.id == editor_selected_sprite(editor).id);
}

// Counts the sprites that it had to copy or save.
static bool save_sprites(Editor *editor, bool is_confined, size_t *count) {
    const SpriteSet *sprites = editor->level->sprites;
    bool is_saved = true;
    for (size_t i = 0; i < sprites->held.count; i++) {
        const HeldSprite held = sprites->held.items[i];
        if (!needs_import(editor, &held))
            continue;
        const bool is_imported = editor_import_sprite(editor, held.sprite);
        if (is_imported) {
            note_saved_settings(editor, held.sprite);
            editor->history.scene = ++editor->history.last_scene;
        }
        is_saved &= is_imported;
        ++*count;
    }
    for (size_t i = 0; i < sprites->held.count; i++) {
        const HeldSprite *held = &sprites->held.items[i];
        if (path_is_absolute(held->name) || !has_unsaved_settings(editor, held->sprite))
            continue;
        is_saved &= editor_save_settings(editor, held->sprite, held->name, is_confined);
        ++*count;
    }
    return is_saved;
}

bool editor_save(Editor *editor, bool is_confined) {
    size_t count = 0;
    services_finish_settings(editor->level->services);
    editor->quiet_until = editor_log(editor)->time + QUIET_SECONDS;
    bool is_saved = save_sprites(editor, is_confined, &count);
    if (has_unsaved_entities(editor)) {
        const uint64_t saved_scene = editor->history.saved_scene;
        const bool are_sprites_saved = is_saved;
        is_saved &= editor_save_entities(editor);
        if (!are_sprites_saved) // the file lacks the entities of a sprite that was not copied
            editor->history.saved_scene = saved_scene;
    } else if (!has_map_file(editor) && editor->history.scene != 0) {
        log_write(editor_log(editor), editor->notice_level,
                  "the entities are not saved, as \"%s\" is no map file", editor->level->map->name);
    } else if (count == 0) {
        log_write(editor_log(editor), editor->notice_level, "there is nothing new to save");
    }
    return is_saved;
}
