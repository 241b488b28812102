// Commands about the map and its clock.
#include "engine/runtime/maps.h"
#include "engine/base/numbers.h"
#include "engine/commands/commands.h"
#include "engine/commands/completers.h"
#include "engine/level/stage.h"
#include "engine/runtime/question.h"

static const double LATEST_TIME = 1e9; // thirty years, in seconds

static bool run_map(Engine *engine, const Args *args) {
    if (args_count(args) > 0)
        return engine_asks_first(engine, args, "opening another map") ||
               engine_load_map(engine, args_word(args, 1), command_lookup(engine));
    log_print(&engine->services.log, "the map is %s", engine->level.map->name);
    return true;
}

static bool run_stage(Engine *engine, const Args *args) {
    return engine_asks_first(engine, args, "opening the stage") ||
           engine_open_stage(engine, (const char *const *)args->words.items + 1, args_count(args),
                             command_lookup(engine));
}

static bool run_sequence_step(Engine *engine, const Args *args) {
    stage_step(&engine->level, text_equal_nocase(args_word(args, 0), "nextsequence") ? 1 : -1);
    return true;
}

static bool run_pause(Engine *engine, const Args *args) {
    (void)args;
    engine->level.clock.is_paused = !engine->level.clock.is_paused;
    log_write(&engine->services.log, LOG_NOTICE,
              engine->level.clock.is_paused ? "paused" : "running");
    return true;
}

static bool run_settime(Engine *engine, const Args *args) {
    double seconds;
    if (!parse_number(args_word(args, 1), &seconds) || seconds < 0 || seconds > LATEST_TIME)
        return console_fail(&engine->console, "settime: \"%s\" is not from 0 to %.0f seconds",
                            args_word(args, 1), LATEST_TIME);
    engine->level.clock = (GameClock){.seconds = seconds, .is_paused = true};
    entities_update(&engine->level.entities, seconds);
    return true;
}

static bool run_fog(Engine *engine, const Args *args) {
    wisp_fog fog = engine->level.fog;
    const size_t count = args_count(args);
    const bool has_density = count == 1 || count == 4, has_color = count >= 3;
    if (count == 0)
        log_print(&engine->services.log, "fog %g %g %g %g", fog.density, fog.color[0], fog.color[1],
                  fog.color[2]);
    if (count == 2)
        return console_fail_usage(&engine->console, args);
    if ((has_density && !console_numbers(&engine->console, args, 1, 1, &fog.density)) ||
        (has_color && !console_numbers(&engine->console, args, count - 2, 3, fog.color)))
        return false;
    const vec3s color = {{fog.color[0], fog.color[1], fog.color[2]}};
    if (fog.density < 0 || glms_vec3_min(color) < 0 || glms_vec3_max(color) > 1)
        return console_fail(&engine->console, "fog: the density is 0 or more, and colours 0 to 1");
    engine->level.fog = fog;
    return true;
}

const Command MAP_COMMANDS[] = {
    {"map", "[NAME]", 0, 1, run_map, "Opens a map; void is empty space", complete_map},
    {"stage", "FILE ...", 1, ANY_COUNT, run_stage, "Lines sprites up on a plain floor",
     complete_sprite},
    {"nextsequence", "", 0, 0, run_sequence_step,
     .help = "Plays the next sequence of each sprite on the stage"},
    {"prevsequence", "", 0, 0, run_sequence_step,
     .help = "Plays the previous sequence of each sprite on the stage"},
    {"pause", "", 0, 0, run_pause, .help = "Stops or restarts the game clock"},
    {"settime", "SECONDS", 1, 1, run_settime, .help = "Sets the game clock and pauses it"},
    {"fog", "[DENSITY] [R G B]", 0, 4, run_fog, .help = "Sets the fog; 0.05 is a light one"},
    {0},
};
