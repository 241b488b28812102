// Commands that move the player and the camera.
#include "engine/commands/commands.h"
#include "engine/maps/painted/painted.h"

static const char *const ACTION_NAMES[ACTION_COUNT] = {
    "forward", "back",   "moveleft", "moveright", "moveup", "movedown", "left",
    "right",   "lookup", "lookdown", "speed",     "jump",   "attack",
};

static bool run_action(Engine *engine, const Args *args) {
    const char *name = args_word(args, 0);
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (text_equal_nocase(name + 1, ACTION_NAMES[action])) {
            uint32_t *held = &engine->level.player.held[action];
            *held = *name == '+' ? *held + 1 : MAX(*held, 1) - 1;
            engine->level.player.tapped[action] |= *name == '+';
        }
    }
    return true;
}

// Reads X Y Z, and then optionally PITCH YAW and ROLL.
static bool place_camera(Engine *engine, const Args *args) {
    PlayerCamera camera = engine->level.player.camera;
    const size_t angle_count = MAX(args_count(args), 3) - 3;
    if (angle_count == 1)
        return console_fail_usage(&engine->console, args);
    if (!console_numbers(&engine->console, args, 1, 3, camera.position.raw) ||
        !console_numbers(&engine->console, args, 4, angle_count, camera.angles.raw))
        return false;
    engine->level.player.camera = camera;
    player_halt(&engine->level.player);
    return true;
}

static bool run_camera(Engine *engine, const Args *args) {
    if (args_count(args) > 0 && !place_camera(engine, args))
        return false;
    engine->level.player.camera.is_fixed = args_count(args) > 0;
    return true;
}

static bool run_viewpos(Engine *engine, const Args *args) {
    (void)args;
    const vec3s at = engine->level.player.camera.position,
                angles = engine->level.player.camera.angles;
    log_print(&engine->services.log, "viewpos %g %g %g %g %g %g", at.x,
              painted_solid(engine->level.map) ? 0 : at.y, at.z, angles.x, angles.y, angles.z);
    return true;
}

static bool run_noclip(Engine *engine, const Args *args) {
    (void)args;
    engine->level.player.is_flying = !engine->level.player.is_flying;
    player_halt(&engine->level.player);
    log_write(&engine->services.log, LOG_NOTICE, "noclip %s",
              engine->level.player.is_flying ? "on" : "off");
    return true;
}

// Makes the rows for +name and -name. The second has no help, and so is not listed.
#define ACTION(name, text)                                                                         \
    {"+" name, "", 0, 0, run_action, .help = (text)}, {                                            \
        "-" name, "", 0, 0, run_action, .help = NULL                                               \
    }

const Command PLAYER_COMMANDS[] = {
    {"camera", "[X Y Z [PITCH YAW ROLL]]", 0, 6, run_camera,
     .help = "Fixes the camera there; alone, frees it"},
    {"setpos", "X Y Z [PITCH YAW ROLL]", 3, 6, place_camera, .help = "Moves the camera there"},
    {"viewpos", "", 0, 0, run_viewpos, .help = "Prints where the camera is, as setpos takes it"},
    {"noclip", "", 0, 0, run_noclip, .help = "Switches between walking and flying through walls"},
    ACTION("forward", "Moves forward while its key is held"),
    ACTION("back", "Moves backward"),
    ACTION("moveleft", "Moves left"),
    ACTION("moveright", "Moves right"),
    ACTION("moveup", "Flies or swims up"),
    ACTION("movedown", "Flies or swims down"),
    ACTION("left", "Turns left"),
    ACTION("right", "Turns right"),
    ACTION("lookup", "Looks up"),
    ACTION("lookdown", "Looks down"),
    ACTION("speed", "Walks slowly, or flies three times as fast"),
    ACTION("jump", "Jumps, or flies or swims up"),
    ACTION("attack", "Shoots, in the demo game"),
    {0},
};
