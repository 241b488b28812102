#include "engine/commands/entities.h"

#include "engine/commands/commands.h"
#include "engine/commands/completers.h"
#include "engine/commands/entity_keys.h"
#include "engine/level/ent_file.h"
#include "engine/level/placing.h"
#include "engine/runtime/sprites.h"

// `origin` and `args` may be null. The words from `first_key` on are key=value pairs. A file that
// fails to load is spawned all the same, as a placeholder.
static bool spawn(Engine *engine, const char *typed, Lookup lookup, const float *origin,
                  const Args *args, size_t first_key) {
    const double time = clock_time(&engine->level.clock);
    wisp_sprite sprite;
    const bool loaded = engine_load_sprite(engine, typed, lookup, &sprite);
    const char *name = sprite_set_name(&engine->sprites, sprite);
    EntityDraft draft = {
        .kind = DRAFT_SPRITE,
        .entity = wisp_make_entity(sprite, time),
        .info = {.name = (char *)text_base_name(name ? name : typed), .since = time},
        .library = engine->services.library,
        .time = time};
    memcpy(draft.entity.origin, origin ? origin : (float[]){NAN, 0, 0}, sizeof draft.entity.origin);
    if (!origin)
        face_camera(&draft.entity, draft.library, engine->level.player.camera.angles.y);
    if (args && !entity_apply_keys(&draft, &engine->console, args, first_key))
        return false;
    if (isnan(draft.entity.origin[0])) // this comes last, because it depends on the scale
        place_ahead_of_camera(&engine->level, &draft.entity, 0);

    entities_add(&engine->level.entities, draft.entity, draft.info);
    return loaded;
}

bool spawn_ahead_of_camera(Engine *engine, const char *typed, Lookup lookup) {
    return spawn(engine, typed, lookup, NULL, NULL, 0);
}

static bool run_spawn(Engine *engine, const Args *args) {
    const bool has_origin = args_count(args) > 1 && !strchr(args_word(args, 2), '=');
    float origin[3];
    if (has_origin && !console_numbers(&engine->console, args, 2, 3, origin))
        return false;
    return spawn(engine, args_word(args, 1), command_lookup(engine), has_origin ? origin : NULL,
                 args, has_origin ? 5 : 2);
}

static bool run_light(Engine *engine, const Args *args) {
    EntityDraft draft = {.kind = DRAFT_LIGHT,
                         .entity = wisp_make_entity((wisp_sprite){0}, 0),
                         .info = {.name = "light", .light.color = {1, 1, 1}}};
    if (!console_numbers(&engine->console, args, 1, 3, draft.entity.origin) ||
        !console_numbers(&engine->console, args, 4, 1, &draft.info.light.radius))
        return false;
    if (draft.info.light.radius <= 0)
        return console_fail(&engine->console, "light: the radius must be above 0");
    if (!entity_apply_keys(&draft, &engine->console, args, 5))
        return false;

    entities_add(&engine->level.entities, draft.entity, draft.info);
    return true;
}

// Returns the entities that the first argument names, and logs an error if there are none.
static IndexList named_entities(Engine *engine, const Args *args) {
    const IndexList found = entities_find(&engine->level.entities, args_word(args, 1),
                                          clock_time(&engine->level.clock));
    if (found.count == 0)
        console_fail(&engine->console, "%s: no entity is called \"%s\"", args_word(args, 0),
                     args_word(args, 1));
    return found;
}

static bool change_entity(Engine *engine, size_t index, const Args *args) {
    const EntityInfo *info = &engine->level.entities.info.items[index];
    EntityDraft draft = {.kind = info->light.radius > 0 ? DRAFT_LIGHT : DRAFT_SPRITE,
                         .entity = engine->level.entities.drawn.items[index],
                         .info = *info,
                         .library = engine->services.library,
                         .time = clock_time(&engine->level.clock)};
    if (!entity_apply_keys(&draft, &engine->console, args, 2))
        return false;
    entities_change(&engine->level.entities, index, draft.entity, draft.info);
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
    if (text_equal_nocase(args_word(args, 1), "all")) {
        entities_remove(&engine->level.entities, NULL);
        return true;
    }
    const IndexList found = named_entities(engine, args);
    entities_remove(&engine->level.entities, &found);
    free(found.items);
    return found.count > 0;
}

static bool run_saveents(Engine *engine, const Args *args) {
    (void)args;
    return engine->level.map->sources.count > 0
               ? ent_file_save(&engine->level)
               : console_fail(&engine->console, "saveents: \"%s\" is no map file",
                              engine->level.map->name);
}

const Command ENTITY_COMMANDS[] = {
    {"spawn", "FILE [X Y Z] [key=value ...]", 1, ANY_COUNT, run_spawn,
     "Adds a sprite, in front of the camera by default", complete_sprite},
    {"light", "X Y Z RADIUS [key=value ...]", 4, ANY_COUNT, run_light,
     .help = "Adds a dynamic light"},
    {"ent", "NAME key=value ...", 2, ANY_COUNT, run_ent, .help = "Changes an entity"},
    {"remove", "NAME", 1, 1, run_remove, .help = "Removes an entity, or all"},
    {"saveents", "", 0, 0, run_saveents,
     .help = "Writes the map's entities, spawned ones too, as a .ent in the user directory"},
    {0},
};
