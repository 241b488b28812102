#include "engine/app/engine.h"

#include "engine/commands/commands.h"
#include "engine/entities/map_sprites.h"

static const double MIB = 1 << 20;

static const Command *const COMMAND_TABLES[] = {
    SCRIPT_COMMANDS, LISTING_COMMANDS, MAP_COMMANDS, EYE_COMMANDS,
    SPRITE_COMMANDS, FRAME_COMMANDS,   NULL,
};

// After each command, so that it has taken full effect before the next one runs.
static void apply_cvars(Engine *engine) {
    const Cvars *cvars = &engine->console.cvars;
    wisp_options options = wisp_default_options();
    options.texture_mode = (wisp_texture_mode)cvars->gl_texturemode;
    options.interpolation = (wisp_interpolation)cvars->r_interpolation;
    options.sprite_memory = (uint64_t)(cvars->r_sprite_memory * MIB);
    options.sprite_memory_total = (uint64_t)(cvars->r_sprite_memory_total * MIB);
    options.shadows = cvars->r_shadows;
    options.shadow_contact = cvars->r_shadow_contact;
    options.shadow_pitch = (float)cvars->r_shadow_pitch;
    options.shadow_yaw = (float)cvars->r_shadow_yaw;
    options.shadow_darkness = (float)cvars->r_shadow_darkness;
    options.shadow_max_depth = (float)cvars->r_shadow_max_depth;
    options.shadow_lights = (uint32_t)cvars->r_shadow_lights;
    options.shadow_size = (uint32_t)cvars->r_shadow_size;
    wisp_set_options(engine->renderer, &options);
    engine->file_failed |= wisp_sync_sprites(engine->renderer) != WISP_OK;
    display_set_vsync(&engine->display, cvars->vid_vsync);
}

bool engine_start(Engine *engine, const Flags *flags) {
    Services *services = &engine->services;
    engine->console = console_create(&services->log, engine, COMMAND_TABLES);
    if (!services_start(services, flags, true) ||
        !display_open(&engine->display, flags, &services->log))
        return false;
    if (!services->assets_folder)
        log_warning(&services->log,
                    "the bundled data is missing: no assets/ lies above the program");
    engine->entities.library = services->library;
    const wisp_renderer_desc desc = {.library = services->library,
                                     .load_gl = engine->display.load_gl};
    if (wisp_create_renderer(&desc, &engine->renderer) != WISP_OK)
        return log_error(&services->log, "cannot start the renderer");
    wisp_load_sprite(services->library, FONT_FILE, WISP_LOAD_FULL_SIZE, &engine->overlay.font);
    apply_cvars(engine);
    return engine_enter_map(engine, map_create("void"));
}

void engine_stop(Engine *engine) {
    for (size_t i = 0; i < engine->scripts.count; i++)
        script_free(&engine->scripts.items[i]);
    free(engine->scripts.items);
    free(engine->surfaces.items);
    free(engine->overlay.pictures.items);
    entities_free(&engine->entities);
    map_destroy(engine->map);
    wisp_destroy_world(engine->renderer, engine->world);
    wisp_destroy_renderer(engine->renderer);
    display_close(&engine->display);
    prompt_free(&engine->prompt);
    console_destroy(&engine->console);
    services_stop(&engine->services);
}

bool engine_load_sprite(Engine *engine, const char *typed, Lookup lookup, wisp_sprite *sprite) {
    char *name = services_sprite_name(&engine->services, typed, lookup);
    const bool loaded = entities_load_sprite(&engine->entities, name, sprite) == WISP_OK &&
                        wisp_sync_sprites(engine->renderer) == WISP_OK;
    free(name);
    engine->file_failed |= !loaded;
    return loaded;
}

bool engine_enter_map(Engine *engine, Map *map) {
    const wisp_world_desc desc = mesh_describe(&map->mesh);
    wisp_world *world = NULL;
    const wisp_status status = wisp_create_world(engine->renderer, &desc, &world);
    if (status != WISP_OK) {
        log_write(&engine->services.log, TONE_ERROR, "%s: the renderer cannot hold the map (%s)",
                  map->name, wisp_status_name(status));
        map_destroy(map);
        return false;
    }
    wisp_destroy_world(engine->renderer, engine->world);
    map_destroy(engine->map);
    entities_clear(&engine->entities);
    engine->entities.spawned = 0; // the same commands give the same picture after any map
    engine->map = map;
    engine->world = world;
    engine->maps_entered++;
    engine->clock = (Clock){0};
    engine->fog = map_fog(map);
    engine->eye.position = map->start;
    engine->eye.angles = map->start_angles;
    engine->eye.is_fixed = false;
    return true;
}

bool engine_load_map(Engine *engine, const char *typed, Lookup lookup) {
    MapRequest request = {.files = &engine->services.files,
                          .log = &engine->services.log,
                          .with_entities = engine->console.cvars.map_entities};
    wisp_read_palette(engine->services.library, request.palette);
    Map *map = map_load(&request, typed, lookup);
    const bool entered = map && engine_enter_map(engine, map);
    if (entered && engine->console.cvars.map_entities)
        map_sprites_spawn(&engine->entities, map, &engine->services);
    if (entered)
        entities_release_unused(&engine->entities);
    engine->file_failed |= !entered;
    return entered;
}

// True if it has more to run.
static bool run_script(Engine *engine, Script *script) {
    Args args;
    engine->console.script = script;
    while (script->waiting_frames == 0 && !engine->is_quitting && script_next(script, &args)) {
        engine->command_failed |= !console_execute(&engine->console, &args);
        args_free(&args);
        apply_cvars(engine);
    }
    engine->console.script = NULL;
    if (script->waiting_frames == 0)
        script_free(script);
    return script->waiting_frames > 0;
}

void engine_run(Engine *engine, const char *text, const char *origin) {
    Script script = {0};
    script_push(&script, text, origin);
    if (run_script(engine, &script))
        MUST_PUSH(engine->scripts, script);
}

void engine_resume_scripts(Engine *engine) {
    for (size_t i = 0; i < engine->scripts.count;) {
        Script *script = &engine->scripts.items[i];
        if (--script->waiting_frames > 0 || run_script(engine, script))
            i++;
        else
            ARRAY_REMOVE(engine->scripts, i);
    }
}

static void pass_time(Engine *engine, double seconds) {
    engine->services.log.time += seconds;
    engine->frame_seconds = seconds;
    eye_fly(&engine->eye, engine->map, (float)engine->console.cvars.fly_speed, (float)seconds);
}

void engine_advance(Engine *engine, double seconds) {
    engine->clock.seconds += engine->clock.is_paused ? 0 : seconds;
    pass_time(engine, seconds);
}

void engine_tick(Engine *engine) {
    engine->clock.ticks += !engine->clock.is_paused;
    pass_time(engine, 1.0 / TICKS_PER_SECOND);
}
