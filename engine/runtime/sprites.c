#include "engine/runtime/sprites.h"

#include "engine/edit/mouse.h"
#include "engine/platform/system.h"

#include <SDL_timer.h>

static void follow_up_load(Engine *engine, wisp_sprite sprite) {
    const char *name = sprite_set_name(&engine->sprites, sprite);
    if (name)
        services_check_archive(&engine->services, name);
    live_watch_sprite(&engine->live, sprite, name);
}

bool engine_load_sprite(Engine *engine, const char *typed, Lookup lookup, wisp_sprite *sprite) {
    char *name = services_sprite_name(&engine->services, typed, lookup);
    const bool loaded = sprite_set_load(&engine->sprites, name, 0, sprite) == WISP_OK &&
                        wisp_sync_sprites(engine->screen.renderer) == WISP_OK;
    free(name);
    follow_up_load(engine, *sprite);
    engine->file_failed |= !loaded;
    return loaded;
}

static void replace_sprite(Engine *engine, wisp_sprite old, wisp_sprite sprite) {
    entities_replace_sprite(&engine->level.entities, old, sprite);
    elements_replace_sprite(&engine->elements, old, sprite);
}

void engine_rebind_sprite(Engine *engine, wisp_sprite sprite) {
    replace_sprite(engine, sprite, sprite);
}

void engine_find_missing_sprites(Engine *engine) {
    SpriteSet *set = &engine->sprites;
    for (size_t i = 0; i < set->held.count; i++) {
        const HeldSprite missing = set->held.items[i]; // a copy, as the set may grow
        if (path_is_absolute(missing.name) ||
            wisp_get_state(set->library, missing.sprite) != WISP_STATE_FAILED)
            continue;
        char *name = services_sprite_name(&engine->services, missing.name, SEARCH_PATH_ONLY);
        if (strcmp(name, missing.name) != 0) {
            wisp_sprite found;
            sprite_set_load(set, name, WISP_LOAD_ON_DEMAND, &found);
            replace_sprite(engine, missing.sprite, found);
        }
        free(name);
    }
}

// A withdrawn preview would otherwise go on reloading, unseen, with each new frame.
static void release_withdrawn(Engine *engine) {
    SpriteList *withdrawn = &engine->live.autospawn.previews.withdrawn;
    if (withdrawn->count > 0) {
        engine_count_sprite_users(engine);
        history_note_sprite_users(&engine->editor.history, &engine->sprites);
    }
    while (withdrawn->count > 0)
        sprite_set_release_one(&engine->sprites, withdrawn->items[--withdrawn->count]);
}

// Whoever has dropped a file has the mouse in hand, so the panel opens.
static void take_arrivals(Engine *engine) {
    Previews *previews = &engine->live.autospawn.previews;
    editor_take_arrivals(&engine->editor, previews);
    if (previews->has_dropped && engine->screen.display.window) {
        inspector_show_page(&engine->inspector, "sprite");
        editor_set_mouse_free(&engine->editor, true);
    }
    previews->has_dropped = false;
}

void engine_poll_sprites(Engine *engine) {
    for (wisp_load_event event; wisp_poll_load(engine->services.library, &event);) {
        follow_up_load(engine, event.sprite);
        if (event.status != WISP_OK)
            continue;
        engine_rebind_sprite(engine, event.sprite);
        previews_note_load(&engine->live.autospawn.previews, event.sprite);
        const char *name = sprite_set_name(&engine->sprites, event.sprite);
        if (event.was_ready && !event.is_setting && name)
            log_write(&engine->services.log, engine_reload_level(engine), "%s has been reloaded",
                      name);
    }
    engine->services.has_deferred_setting &= wisp_count_pending_loads(engine->services.library) > 0;
    autospawn_update(&engine->live.autospawn);
    take_arrivals(engine);
    release_withdrawn(engine);
}

void engine_await_sprites(Engine *engine) {
    wisp_library *library = engine->services.library;
    const uint32_t total = wisp_count_pending_loads(library);
    progress_begin(&engine->progress);
    for (uint32_t left = total; left > 0 && engine->screen.display.window;
         left = wisp_count_pending_loads(library)) {
        SDL_Delay(2);
        engine_poll_sprites(engine);
        if (!engine_show_progress(engine, "loading sprites", 1 - (float)left / (float)total))
            return;
    }
    do {
        wisp_finish_loads(library); // this handles the loads in a fixed order, whichever ends first
        engine_poll_sprites(engine);
    } while (wisp_count_pending_loads(library) > 0); // new files may have started more
    engine->file_failed |= wisp_sync_sprites(engine->screen.renderer) != WISP_OK;
}

void engine_count_sprite_users(Engine *engine) {
    SpriteSet *set = &engine->sprites;
    sprite_set_forget_users(set);
    for (size_t i = 0; i < engine->level.entities.drawn.count; i++)
        sprite_set_note_user(set, engine->level.entities.drawn.items[i].animation.sprite);
    for (size_t i = 0; i < engine->elements.list.count; i++)
        sprite_set_note_user(set, engine->elements.list.items[i].sprite);
    for (GameArt art = 0; art < ART_COUNT; art++)
        sprite_set_note_user(set, engine->game.art[art]);
    sprite_set_note_user(set, engine->level.runner_sprite);
}

void engine_release_sprites(Engine *engine) {
    engine_count_sprite_users(engine);
    sprite_set_release(&engine->sprites);
}
