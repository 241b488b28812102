// The targets that run the engine: maps and the console.
#include "common/text_file.h"
#include "engine/console/complete.h"
#include "engine/console/config.h"
#include "engine/level/map_edits.h"
#include "engine/runtime/maps.h"
#include "engine/runtime/sprites.h"
#include "tests/fuzz/sandbox.h"
#include "tests/fuzz/targets.h"

static vec3s random_point(uint64_t *seed, vec3s near) {
    for (int i = 0; i < 3; i++)
        near.raw[i] += (float)next_random(seed, 257) - 128;
    return near;
}

static void probe(Map *map) {
    uint64_t seed = 1;
    for (int i = 0; i < 16; i++) {
        const vec3s from = random_point(&seed, i < 8 ? map->start : glms_vec3_zero());
        const Trace trace =
            map_trace(map, i % 2 ? HULL_PLAYER : HULL_POINT, from, random_point(&seed, from));
        fuzz_require(trace.fraction >= 0 && trace.fraction <= 1 && glms_vec3_isvalid(trace.normal));
        fuzz_require(glms_vec3_isvalid(map_light_at(map, from)));
        map_is_in_liquid(map, from);
    }
}

// Nothing in a map may lead to a file outside the search path.
static bool run_map(const FuzzInput *input) {
    Engine *engine = sandbox_open(input);
    MapRequest request = engine_map_request(engine);
    request.wants_preview_light = true;
    Map *map = map_load(&request, input->names[0], SEARCH_PATH_ONLY);
    const bool is_entered = map && engine_enter_map(engine, map);
    if (is_entered) {
        probe(map);
        engine->level.has_map_entities = true;
        map_edits_spawn(&engine->level, (MapEdits){0});
        engine_await_sprites(engine);
        sandbox_run(
            engine,
            "wait; restart; +forward; +jump; +attack; wait; wait; light 0 0 32 200 shadow=1;"
            "settime 0.35; wait; saveents");
        fuzz_require(glms_vec3_isvalid(engine->level.player.camera.position));
    }
    fuzz_require(sandbox_close(engine) == 0);
    return is_entered;
}

static void type_and_complete(Engine *engine, const char *text) {
    Prompt *prompt = &engine->prompt;
    prompt_insert(prompt, text);
    for (EditUnit stride = BY_CHARACTER; stride <= BY_LINE; stride++) {
        complete_prompt(prompt, &engine->console);
        prompt_move(prompt, -1, BY_WORD);
        prompt_erase(prompt, stride == BY_WORD ? 1 : -1, stride);
    }
}

// Nothing in a confined config may lead to a file outside the search path.
static bool run_console(const FuzzInput *input) {
    Engine *engine = sandbox_open(input);
    Baseline baseline = baseline_take(&engine->console);
    const bool has_run = sandbox_run(engine, "exec a.cfg; wait");
    char *text = must(text_from_file(input->files[0].data, input->files[0].size));
    type_and_complete(engine, text);
    free(text);
    Writer config = {0};
    config_write(&config, &engine->console, &baseline);
    writer_free(&config);
    baseline_free(&baseline);
    fuzz_require(sandbox_close(engine) == 0);
    return has_run;
}

const FuzzTarget BSP_TARGET = {
    "bsp", {"maps/a.bsp", "maps/a.lit", "maps/a.ent", "a.wad"}, seed_bsp, run_map};
const FuzzTarget MAP_TARGET = {"map", {"maps/a.map", "a.wad"}, seed_map, run_map};
const FuzzTarget CONSOLE_TARGET = {"console",
                                   {"a.cfg", "gfx/a.ase.json", "sprites.json", "maps/a.bsp"},
                                   seed_console,
                                   run_console};
