#include "engine/player/player.h"

#include "engine/maps/painted/painted.h"

static const float RUN_SPEED = 320, SLOW_SPEED = 140, FLY_HURRY = 3; // the last is a factor
static const float TURN_DEGREES_PER_SECOND = 120;
static const float LONGEST_STEP_SECONDS = 0.017F;
static const float LAG_DECAY_PER_SECOND = 10;
static const float ENDLESS_FALL_SECONDS = 6; // some 9,000 units
static const float FALLEN_OUT_Z = -128;      // under a painted level

void player_halt(Player *player) {
    player->walker = (Walker){0};
    player->runner.body = (Body){0};
    player->eye.lag = player->fall_seconds = 0;
}

void player_start(Player *player, const Map *map) {
    player->eye = (Eye){.position = map->start, .angles = map->start_angles};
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

// Forward is the way that the eye looks, up and down included.
static vec3s free_way(const Player *player) {
    const vec3s keys = {{axis_of(player, ACTION_FORWARD, ACTION_BACK),
                         axis_of(player, ACTION_MOVE_LEFT, ACTION_MOVE_RIGHT), 0}};
    vec3s way = glms_mat4_mulv3(eye_rotation(player->eye.angles), keys, 0);
    way.z += upward_of(player);
    return way;
}

static void fly(Player *player, vec3s way, float speed, float seconds) {
    const float distance = speed * seconds * (player->held[ACTION_SPEED] ? FLY_HURRY : 1);
    player->eye.position = glms_vec3_add(player->eye.position, glms_vec3_scale_as(way, distance));
}

static Wish wish_of(const Player *player, bool is_swimming) {
    vec3s way = free_way(player);
    way.z = is_swimming ? way.z : 0;
    return (Wish){glms_vec3_scale_as(way, player->held[ACTION_SPEED] ? SLOW_SPEED : RUN_SPEED),
                  player_wants(player, ACTION_JUMP) || player_wants(player, ACTION_MOVE_UP)};
}

static void use_teleporter(Player *player, const Map *map) {
    Walker *walker = &player->walker;
    if (!map_teleport(map, walker->origin, &walker->origin, &player->eye.angles.y))
        return;
    player->eye.angles.x = player->eye.lag = 0;
    walker->velocity = glms_vec3_scale(eye_forward(&player->eye), RUN_SPEED);
    walker->is_on_ground = false;
}

// False if it is deep inside a wall, and can only fly out.
static bool walk(Player *player, const Map *map, float seconds) {
    Walker *walker = &player->walker;
    const vec3s to_eye = {{0, 0, PLAYER_EYE}};
    walker->origin = glms_vec3_sub(player->eye.position, to_eye);
    if (!walker_free(walker, map))
        return false;
    const bool is_swimming = map_is_in_liquid(map, walker->origin);
    const float rise = walker_step(walker, map, wish_of(player, is_swimming), seconds);
    player->eye.lag = fminf(player->eye.lag + rise, PLAYER_EYE);
    use_teleporter(player, map);
    player->eye.position = glms_vec3_add(walker->origin, to_eye);
    const bool falls = walker->velocity.z < -RUN_SPEED && !is_swimming;
    player->fall_seconds = falls ? player->fall_seconds + seconds : 0;
    if (player->fall_seconds > ENDLESS_FALL_SECONDS)
        player_start(player, map);
    return true;
}

static void step_in_depth(Player *player, const Map *map, float fly_speed, float seconds) {
    const float turn = TURN_DEGREES_PER_SECOND * seconds;
    eye_turn(&player->eye, axis_of(player, ACTION_LOOK_DOWN, ACTION_LOOK_UP) * turn,
             axis_of(player, ACTION_TURN_LEFT, ACTION_TURN_RIGHT) * turn);
    if (player->is_flying || !walk(player, map, seconds))
        fly(player, free_way(player), fly_speed, seconds);
}

// The arrow keys turn in other maps, and W goes forward; here they run and jump.
static void step_side_on(Player *player, const Map *map, float fly_speed, float seconds) {
    Eye *eye = &player->eye;
    const float rightward = CLAMP(axis_of(player, ACTION_MOVE_RIGHT, ACTION_MOVE_LEFT) +
                                      axis_of(player, ACTION_TURN_RIGHT, ACTION_TURN_LEFT),
                                  -1, 1);
    eye->position.y = PAINTED_EYE_Y;
    if (player->is_flying) {
        const float upward = upward_of(player) + axis_of(player, ACTION_FORWARD, ACTION_BACK);
        fly(player, (vec3s){{rightward, 0, upward}}, fly_speed, seconds);
        return;
    }
    const bool jumps = player_wants(player, ACTION_JUMP) || player_wants(player, ACTION_MOVE_UP) ||
                       player_wants(player, ACTION_FORWARD);
    const float before = eye->position.z;
    runner_step(&player->runner, painted_solid(map), &eye->position, rightward, jumps, seconds);
    eye->lag += eye->position.z - before;
    if (eye->position.z < FALLEN_OUT_Z)
        player_start(player, map);
}

void player_move(Player *player, const Map *map, float fly_speed, float seconds) {
    const int steps = player->eye.is_fixed ? 0 : (int)ceilf(seconds / LONGEST_STEP_SECONDS);
    for (int i = 0; i < steps; i++) {
        const float step = seconds / (float)steps;
        (painted_solid(map) ? step_side_on : step_in_depth)(player, map, fly_speed, step);
        player->eye.lag *= expf(-LAG_DECAY_PER_SECOND * step);
    }
}
