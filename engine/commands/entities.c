#include "engine/commands/entities.h"

#include "engine/commands/commands.h"
#include "engine/commands/completers.h"
#include "engine/commands/entity_keys.h"
#include "engine/edit/picking.h"
#include "engine/edit/saving.h"
#include "engine/level/file_groups.h"
#include "engine/level/placing.h"
#include "engine/runtime/maps.h"
#include "engine/runtime/question.h"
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
        .defers_skin = engine->is_real_time,
        .time = time};
    memcpy(draft.entity.origin, origin ? origin : (float[]){NAN, 0, 0}, sizeof draft.entity.origin);
    if (!origin)
        face_camera(&draft.entity, draft.library, engine->level.player.camera.angles.y);
    if (args && !entity_apply_keys(&draft, &engine->console, args, first_key))
        return false;
    if (isnan(draft.entity.origin[0])) // this comes last, because it depends on the scale
        place_ahead_of_camera(&engine->level, &draft.entity);

    editor_add_entity(&engine->editor, draft.entity, draft.info);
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

    editor_add_entity(&engine->editor, draft.entity, draft.info);
    return true;
}

// The files are dropped together, so they are one step of undo.
static bool run_drop(Engine *engine, const Args *args) {
    const Lookup lookup = command_lookup(engine);
    if (args_count(args) == 1 && opens_as_map(args_word(args, 1)))
        return engine_asks_first(engine, args, "opening another map") ||
               engine_load_map(engine, args_word(args, 1), lookup);
    Strings names = {0};
    for (size_t i = 1; i <= args_count(args); i++)
        sprites_add_named(&engine->services, args_word(args, i), lookup, &names);
    autospawn_drop_sprites(&engine->live.autospawn, &names);
    engine_await_sprites(engine);
    bool loaded_all = names.count > 0;
    for (size_t i = 0; i < names.count; i++)
        loaded_all &= wisp_get_state(engine->services.library,
                                     wisp_find_sprite(engine->services.library, names.items[i])) !=
                      WISP_STATE_FAILED;
    engine->file_failed |= !loaded_all;
    strings_free(&names);
    return loaded_all;
}

IndexList named_entities(Engine *engine, const Args *args) {
    const char *name = args_word(args, 1);
    const IndexList found = editor_find(&engine->editor, name);
    if (found.count == 0 && text_equal_nocase(name, "selected"))
        console_fail(&engine->console, "%s: nothing is selected", args_word(args, 0));
    else if (found.count == 0)
        console_fail(&engine->console, "%s: no entity is called \"%s\"", args_word(args, 0), name);
    return found;
}

static void report_count(Engine *engine, const char *done, size_t count) {
    if (count > 1)
        log_write(&engine->services.log, engine_notice_level(engine), "%s %zu entities", done,
                  count);
}

static int compare_indexes(const void *first, const void *second) {
    const size_t a = *(const size_t *)first, b = *(const size_t *)second;
    return (a > b) - (a < b);
}

static void print_entities(Engine *engine, IndexList *found) {
    const Entities *entities = &engine->level.entities;
    if (found->count > 1)
        qsort(found->items, found->count, sizeof *found->items, compare_indexes);
    for (size_t i = 0; i < found->count; i++) {
        const EntityInfo *info = &entities->info.items[found->items[i]];
        char *keys = entity_format_keys(&entities->drawn.items[found->items[i]], info);
        log_print(&engine->services.log, "#%u%s", info->id, keys);
        free(keys);
    }
}

static bool run_entlist(Engine *engine, const Args *args) {
    Entities *entities = &engine->level.entities;
    entities_update(entities, clock_time(&engine->level.clock));
    size_t count = 0;
    for (size_t i = 0; i < entities->info.count; i++) {
        const EntityInfo *info = &entities->info.items[i];
        const wisp_entity *entity = &entities->drawn.items[i];
        const char *file = sprite_set_name(&engine->sprites, entity->animation.sprite);
        if (!text_starts_with_nocase(info->name, args_word(args, 1)))
            continue;
        count++;
        log_print(&engine->services.log, "%c #%-4u %-24s %7.1f %7.1f %7.1f  %s",
                  info->id == entities->selected ? '*' : ' ', info->id, info->name,
                  entity->origin[0], entity->origin[1], entity->origin[2], file ? file : "a light");
    }
    log_print(&engine->services.log, "%zu %s", count, count == 1 ? "entity" : "entities");
    return true;
}

static bool change_entity(Engine *engine, size_t index, const Args *args) {
    const EntityInfo *info = &engine->level.entities.info.items[index];
    EntityDraft draft = {.kind = info->light.radius > 0 ? DRAFT_LIGHT : DRAFT_SPRITE,
                         .entity = engine->level.entities.drawn.items[index],
                         .info = *info,
                         .library = engine->services.library,
                         .defers_skin = engine->is_real_time,
                         .time = clock_time(&engine->level.clock)};
    if (!entity_apply_keys(&draft, &engine->console, args, 2))
        return false;
    editor_change_entity(&engine->editor, index, draft.entity, draft.info);
    return true;
}

static bool run_ent(Engine *engine, const Args *args) {
    IndexList found = named_entities(engine, args);
    size_t changed = 0;
    if (args_count(args) == 1)
        print_entities(engine, &found);
    editor_begin_step_on(&engine->editor, "change",
                         found.count ? engine->level.entities.info.items[found.items[0]].name : "");
    while (args_count(args) > 1 && changed < found.count &&
           change_entity(engine, found.items[changed], args))
        changed++;
    editor_end_step(&engine->editor);
    report_count(engine, "changed", changed);
    free(found.items);
    return found.count > 0 && (args_count(args) == 1 || changed == found.count);
}

static bool run_remove(Engine *engine, const Args *args) {
    Entities *entities = &engine->level.entities;
    if (text_equal_nocase(args_word(args, 1), "all")) {
        entities_update(entities, clock_time(&engine->level.clock));
        report_count(engine, "removed", entities->info.count);
        editor_remove_entities(&engine->editor, NULL);
        return true;
    }
    const IndexList found = named_entities(engine, args);
    editor_remove_entities(&engine->editor, &found);
    report_count(engine, "removed", found.count);
    free(found.items);
    return found.count > 0;
}

static bool run_saveents(Engine *engine, const Args *args) {
    (void)args;
    return engine->level.map->sources.count > 0
               ? editor_save_entities(&engine->editor)
               : console_fail(&engine->console, "saveents: \"%s\" is no map file",
                              engine->level.map->name);
}

const Command ENTITY_COMMANDS[] = {
    {"spawn", "FILE [X Y Z] [key=value ...]", 1, ANY_COUNT, run_spawn,
     "Adds a sprite, in front of the camera by default", complete_sprite},
    {"light", "X Y Z RADIUS [key=value ...]", 4, ANY_COUNT, run_light,
     .help = "Adds a dynamic light"},
    {"drop", "FILE ...", 1, ANY_COUNT, run_drop,
     "Stands a sprite on the floor in view and selects it, as dropping it on the window does",
     complete_sprite},
    {"ent", "NAME [key=value ...]", 1, ANY_COUNT, run_ent, "Changes an entity, or prints its keys",
     complete_entity},
    {"remove", "NAME", 1, 1, run_remove, "Removes an entity, or all", complete_entity},
    {"entlist", "[START]", 0, 1, run_entlist, "Lists the entities with their ids, places and files",
     complete_entity},
    {"saveents", "", 0, 0, run_saveents,
     .help = "Writes the map's entities, spawned ones too, as a .ent in the user directory"},
    {0},
};
