// Commands about sprites and the entities that show them.
#include "engine/commands/commands.h"
#include "engine/entities/entity_keys.h"
#include "engine/entities/stage.h"
#include "engine/files/disk.h"

#include <cJSON.h>

static const float NEAREST_SPAWN = 96;

// Far enough to see all of it, and short of the wall.
static void place_before_eye(const Engine *engine, wisp_entity *entity) {
    const wisp_sprite_info *info =
        wisp_get_sprite(engine->services.library, entity->animation.sprite);
    const float radius = info ? info->bounds.radius * entity->scale : 0;
    const vec3s eye = engine->eye.position;
    const vec3s ahead =
        glms_vec3_scale(eye_forward(&engine->eye), fmaxf(NEAREST_SPAWN, 2 * radius));
    const float fraction =
        map_trace(engine->map, HULL_POINT, eye, glms_vec3_add(eye, ahead)).fraction;
    const vec3s place =
        glms_vec3_add(eye, glms_vec3_scale(ahead, fraction < 1 ? fraction * 0.75F : 1));
    memcpy(entity->origin, place.raw, sizeof entity->origin);
}

// `args` may be null; its words from `first_key` on are keys. A file that fails is spawned all the
// same, as a placeholder.
static bool spawn(Engine *engine, const char *typed, Lookup lookup, const float *origin,
                  const Args *args, size_t first_key) {
    const double time = clock_time(&engine->clock);
    wisp_sprite sprite;
    const bool loaded = engine_load_sprite(engine, typed, lookup, &sprite);
    EntityDraft draft = {.entity = wisp_make_entity(sprite, time),
                         .actor = {.name = (char *)base_name(typed), .since = time},
                         .library = engine->services.library,
                         .time = time};
    memcpy(draft.entity.origin, origin ? origin : (float[]){NAN, 0, 0}, sizeof draft.entity.origin);
    if (!origin)
        entity_face_eye(&draft.entity, draft.library, engine->eye.angles.y);
    if (args && !entity_apply_keys(&draft, &engine->console, args, first_key))
        return false;
    if (isnan(draft.entity.origin[0])) // no key gave it either; by now the scale is known
        place_before_eye(engine, &draft.entity);
    draft.actor.name = string_copy(draft.actor.name);
    entities_add(&engine->entities, draft.entity, draft.actor);
    return loaded;
}

bool spawn_before_eye(Engine *engine, const char *typed, Lookup lookup) {
    return spawn(engine, typed, lookup, NULL, NULL, 0);
}

static bool run_spawn(Engine *engine, const Args *args) {
    const bool has_origin = args_count(args) > 1 && !strchr(args_word(args, 2), '=');
    float origin[3];
    if (has_origin && !console_numbers(&engine->console, args, 2, 3, origin))
        return false;
    return spawn(engine, args_word(args, 1), SEARCH_PATH_FIRST, has_origin ? origin : NULL, args,
                 has_origin ? 5 : 2);
}

static bool run_light(Engine *engine, const Args *args) {
    EntityDraft draft = {.entity = wisp_make_entity((wisp_sprite){0}, 0),
                         .actor = {.name = "light", .light.color = {1, 1, 1}}};
    if (!console_numbers(&engine->console, args, 1, 3, draft.entity.origin) ||
        !console_numbers(&engine->console, args, 4, 1, &draft.actor.light.radius))
        return false;
    if (draft.actor.light.radius <= 0)
        return console_fail(&engine->console, "light: the radius must be above 0");
    if (!entity_apply_keys(&draft, &engine->console, args, 5))
        return false;
    draft.actor.name = string_copy(draft.actor.name);
    entities_add(&engine->entities, draft.entity, draft.actor);
    return true;
}

// Those that the first argument names; none, after failing, if there are none.
static IndexList named_entities(Engine *engine, const Args *args) {
    entities_update(&engine->entities, clock_time(&engine->clock));
    const IndexList found = entities_find(&engine->entities, args_word(args, 1));
    if (found.count == 0)
        console_fail(&engine->console, "%s: no entity is called \"%s\"", args_word(args, 0),
                     args_word(args, 1));
    return found;
}

static bool change_entity(Engine *engine, size_t index, const Args *args) {
    Actor *actor = &engine->entities.actors.items[index];
    EntityDraft draft = {engine->entities.drawn.items[index], *actor, engine->services.library,
                         clock_time(&engine->clock)};
    if (!entity_apply_keys(&draft, &engine->console, args, 2))
        return false;
    draft.actor.name = string_copy(draft.actor.name);
    free(actor->name);
    *actor = draft.actor;
    engine->entities.drawn.items[index] = draft.entity;
    return true;
}

static bool run_ent(Engine *engine, const Args *args) {
    const IndexList found = named_entities(engine, args);
    bool changed = found.count > 0;
    for (size_t i = 0; changed && i < found.count; i++)
        changed = change_entity(engine, found.items[i], args);
    free(found.items);
    return changed;
}

static bool run_remove(Engine *engine, const Args *args) {
    if (text_equal(args_word(args, 1), "all")) {
        entities_clear(&engine->entities);
        return true;
    }
    const IndexList found = named_entities(engine, args);
    entities_remove(&engine->entities, &found);
    free(found.items);
    return found.count > 0;
}

// Null, after failing, if the first argument has not been loaded.
static wisp_sprite loaded_sprite(const Engine *engine, const Args *args) {
    char *name = services_sprite_name(&engine->services, args_word(args, 1), SEARCH_PATH_FIRST);
    const wisp_sprite sprite = wisp_find_sprite(engine->services.library, name);
    free(name);
    if (!sprite.id)
        console_fail(&engine->console, "%s: the sprite is not loaded; spawn it first",
                     args_word(args, 1));
    return sprite;
}

static bool is_json(const char *text) {
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    cJSON_Delete(json);
    return json != NULL;
}

// People leave out the quotes around a word, and the brackets around 8,16 or 8 16.
static char *as_json(const char *typed) {
    if (is_json(typed) || strchr("[{", *typed))
        return string_copy(*typed ? typed : "\"\"");
    Writer list = {0};
    for (const char *rest = typed; *(rest += strspn(rest, " ,")); rest += strcspn(rest, " ,"))
        write_format(&list, "%c%.*s", list.size ? ',' : '[', (int)strcspn(rest, " ,"), rest);
    write_text(&list, "]");
    if (is_json(writer_text(&list)))
        return string_take(&list);
    writer_free(&list);
    return string_format("\"%s\"", typed);
}

static bool run_setting(Engine *engine, const Args *args) {
    const wisp_sprite sprite = loaded_sprite(engine, args);
    if (!sprite.id)
        return false;
    // An object's own quotes matter, so it is taken as typed.
    const char *typed = args->line + args->offsets.items[3];
    char *json = as_json(*typed == '"' ? args_rest(args, 3) : typed);
    const wisp_status status =
        wisp_set_setting(engine->services.library, sprite, args_word(args, 2), json);
    free(json);
    if (status == WISP_ERROR_NOT_LOADED)
        return console_fail(&engine->console, "%s: the sprite failed to load", args_word(args, 1));
    return status == WISP_OK;
}

static bool reload_sprite(Engine *engine, wisp_sprite sprite) {
    return wisp_reload_sprite(engine->services.library, sprite) == WISP_OK &&
           wisp_sync_sprites(engine->renderer) == WISP_OK;
}

static bool run_reload(Engine *engine, const Args *args) {
    if (args_count(args) > 0)
        return reload_sprite(engine, loaded_sprite(engine, args));
    bool reloaded = true;
    for (size_t i = 0; i < engine->entities.sprites.count; i++)
        reloaded &= reload_sprite(engine, engine->entities.sprites.items[i]);
    return reloaded;
}

const Command SPRITE_COMMANDS[] = {
    {"spawn", "FILE [X Y Z] [key=value ...]", 1, ANY_COUNT, run_spawn,
     "Adds a sprite, in front of the eye by default", COMPLETE_FILE},
    {"light", "X Y Z RADIUS [key=value ...]", 4, ANY_COUNT, run_light,
     .help = "Adds a dynamic light"},
    {"ent", "NAME key=value ...", 2, ANY_COUNT, run_ent, .help = "Changes an entity"},
    {"remove", "NAME", 1, 1, run_remove, .help = "Removes an entity, or all"},
    {"setting", "FILE KEY VALUE", 3, ANY_COUNT, run_setting, "Tries a setting on a loaded sprite",
     COMPLETE_FILE},
    {"reload", "[FILE]", 0, 1, run_reload, "Reads a sprite and its settings again, or all of them",
     COMPLETE_FILE},
    {0},
};
