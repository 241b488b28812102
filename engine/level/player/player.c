#include "engine/level/player/player.h"

#include "engine/maps/painted/painted.h"

static const float RUN_SPEED = 320, SLOW_SPEED = 140, FAST_FLY_FACTOR = 3;
static const float TURN_DEGREES_PER_SECOND = 120;
static const float LONGEST_STEP_SECONDS = 0.017F;
static const float LAG_DECAY_PER_SECOND = 10;
static const float ENDLESS_FALL_SECONDS = 6; // some 9,000 units
static const float FALLEN_OUT_Z = -128;      // under a painted level

void player_halt(Player *player) {
    player->walker = (Walker){0};
    player->runner.body = (Body){0};
    player->camera.lag = player->fall_seconds = 0;
}

void player_start(Player *player, const Map *map) {
    player->camera = (PlayerCamera){.position = map->start, .angles = map->start_angles};
    player->is_flying = !map->starts_on_foot;
    player->runner = (Runner){0};
    player_halt(player);
}

static float axis_of(const Player *player, Action positive, Action negative) {
    return (float)((player->held[positive] > 0) - (player->held[negative] > 0));
}

static float upward_of(const Player *player) {
    const bool rises = player->held[ACTION_MOVE_UP] > 0 || player->held[ACTION_JUMP] > 0;
    return (float)(rises - (player->held[ACTION_MOVE_DOWN] > 0));
}

// Forward is the direction in which the camera looks, including its pitch.
static vec3s wanted_direction(const Player *player) {
    const vec3s keys = {{axis_of(player, ACTION_FORWARD, ACTION_BACK),
                         axis_of(player, ACTION_MOVE_LEFT, ACTION_MOVE_RIGHT), 0}};
    vec3s direction = glms_mat4_mulv3(rotation_of(player->camera.angles), keys, 0);
    direction.z += upward_of(player);
    return direction;
}

static void fly(Player *player, vec3s direction, float speed, float seconds) {
    const float distance = speed * seconds * (player->held[ACTION_SPEED] ? FAST_FLY_FACTOR : 1);
    player->camera.position =
        glms_vec3_add(player->camera.position, glms_vec3_scale_as(direction, distance));
}

static MoveInput move_input_of(const Player *player, bool is_swimming) {
    vec3s direction = wanted_direction(player);
    direction.z = is_swimming ? direction.z : 0;
    return (MoveInput){
        glms_vec3_scale_as(direction, player->held[ACTION_SPEED] ? SLOW_SPEED : RUN_SPEED),
        player_wants(player, ACTION_JUMP) || player_wants(player, ACTION_MOVE_UP)};
}

static void use_teleporter(Player *player, const Map *map) {
    Walker *walker = &player->walker;
    if (!map_teleport(map, walker->origin, &walker->origin, &player->camera.angles.y))
        return;
    player->camera.angles.x = player->camera.lag = 0;
    walker->velocity = glms_vec3_scale(camera_forward(&player->camera), RUN_SPEED);
    walker->is_on_ground = false;
}

// Returns false if the player is deep inside a wall, and so can only fly out.
static bool walk(Player *player, const Map *map, float seconds) {
    Walker *walker = &player->walker;
    const vec3s to_eye = {{0, 0, PLAYER_EYE}};
    walker->origin = glms_vec3_sub(player->camera.position, to_eye);
    if (!walker_free(walker, map))
        return false;
    const bool is_swimming = map_is_in_liquid(map, walker->origin);
    const float rise = walker_step(walker, map, move_input_of(player, is_swimming), seconds);
    player->camera.lag = fminf(player->camera.lag + rise, PLAYER_EYE);
    use_teleporter(player, map);
    player->camera.position = glms_vec3_add(walker->origin, to_eye);
    const bool falls = walker->velocity.z < -RUN_SPEED && !is_swimming;
    player->fall_seconds = falls ? player->fall_seconds + seconds : 0;
    if (player->fall_seconds > ENDLESS_FALL_SECONDS)
        player_start(player, map);
    return true;
}

static void step_in_3d(Player *player, const Map *map, float fly_speed, float seconds) {
    const float turn = TURN_DEGREES_PER_SECOND * seconds;
    camera_turn(&player->camera, axis_of(player, ACTION_LOOK_DOWN, ACTION_LOOK_UP) * turn,
                axis_of(player, ACTION_TURN_LEFT, ACTION_TURN_RIGHT) * turn);
    if (player->is_flying || !walk(player, map, seconds))
        fly(player, wanted_direction(player), fly_speed, seconds);
}

// In a painted level the turning keys run too, and the forward key jumps.
static void step_side_on(Player *player, const Map *map, float fly_speed, float seconds) {
    PlayerCamera *camera = &player->camera;
    const float rightward = CLAMP(axis_of(player, ACTION_MOVE_RIGHT, ACTION_MOVE_LEFT) +
                                      axis_of(player, ACTION_TURN_RIGHT, ACTION_TURN_LEFT),
                                  -1, 1);
    camera->position.y = PAINTED_EYE_Y;
    if (player->is_flying) {
        const float upward = upward_of(player) + axis_of(player, ACTION_FORWARD, ACTION_BACK);
        fly(player, (vec3s){{rightward, 0, upward}}, fly_speed, seconds);
        return;
    }
    const bool jumps = player_wants(player, ACTION_JUMP) || player_wants(player, ACTION_MOVE_UP) ||
                       player_wants(player, ACTION_FORWARD);
    const float before = camera->position.z;
    runner_step(&player->runner, painted_solid(map), &camera->position, rightward, jumps, seconds);
    camera->lag += camera->position.z - before;
    if (camera->position.z < FALLEN_OUT_Z)
        player_start(player, map);
}

void player_move(Player *player, const Map *map, float fly_speed, float seconds) {
    const int steps = player->camera.is_fixed ? 0 : (int)ceilf(seconds / LONGEST_STEP_SECONDS);
    for (int i = 0; i < steps; i++) {
        const float step = seconds / (float)steps;
        (painted_solid(map) ? step_side_on : step_in_3d)(player, map, fly_speed, step);
        player->camera.lag *= expf(-LAG_DECAY_PER_SECOND * step);
    }
}
