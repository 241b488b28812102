#include "engine/level/player/walker.h"

// Quake's numbers, in units and seconds.
static const float GRAVITY = 800, JUMP_SPEED = 270, FASTEST_FALL = 2000;
static const float FRICTION = 4, STOP_SPEED = 100, ACCELERATION = 10, AIR_SPEED = 30;
static const float STEP_HEIGHT = 18, STEEPEST_FLOOR = 0.7F; // the Z of its normal
static const float SWIM_SHARE = 0.7F, SINK_SPEED = 60, LEAP_SPEED = 320;

static const float GROUND_PROBE = 0.25F;
// The walker bounces slightly off each wall, so that rounding does not make it hit that wall again.
static const float OVERBOUNCE = 1.001F;

enum { MOST_COLLISIONS = 5 };

static vec3s raised(vec3s point, float height) {
    point.z += height;
    return point;
}

static vec3s horizontal(vec3s vector) {
    vector.z = 0;
    return vector;
}

// Moves the origin as far as is free.
static Trace push(Walker *walker, const Map *map, vec3s move) {
    const Trace trace =
        map_trace(map, HULL_PLAYER, walker->origin, glms_vec3_add(walker->origin, move));
    walker->origin = glms_vec3_muladds(move, trace.fraction, walker->origin);
    return trace;
}

static bool is_floor(Trace trace) {
    return trace.fraction < 1 && trace.normal.z >= STEEPEST_FLOOR;
}

static vec3s along_wall(vec3s velocity, vec3s normal) {
    const float into = fminf(glms_vec3_dot(velocity, normal), 0);
    return glms_vec3_muladds(normal, -into * OVERBOUNCE, velocity);
}

static bool leads_into_none(vec3s velocity, const vec3s *walls, int count) {
    for (int i = 0; i < count; i++)
        if (glms_vec3_dot(velocity, walls[i]) < -1e-3F)
            return false;
    return true;
}

// Returns the velocity that slides along one of the walls. Failing that it follows the crease
// between the last wall and another, and failing that it is zero.
static vec3s along_walls(vec3s velocity, const vec3s *walls, int count) {
    for (int i = 0; i < count; i++)
        if (leads_into_none(along_wall(velocity, walls[i]), walls, count))
            return along_wall(velocity, walls[i]);
    for (int i = 0; i < count - 1; i++) {
        const vec3s crease = glms_vec3_normalize(glms_vec3_cross(walls[i], walls[count - 1]));
        const vec3s along = glms_vec3_scale(crease, glms_vec3_dot(crease, velocity));
        if (glms_vec3_norm2(crease) > 0 && leads_into_none(along, walls, count))
            return along;
    }
    return glms_vec3_zero();
}

// Moves the walker, sliding along what it hits. Returns true if that was too steep to stand on.
static bool slide(Walker *walker, const Map *map, float seconds) {
    const vec3s first = walker->velocity;
    vec3s walls[MOST_COLLISIONS];
    bool met_wall = false;
    for (int collisions = 0;
         collisions < MOST_COLLISIONS && glms_vec3_norm2(walker->velocity) > 0;) {
        const Trace trace = push(walker, map, glms_vec3_scale(walker->velocity, seconds));
        if (trace.fraction == 1)
            break;
        met_wall |= !is_floor(trace);
        seconds *= 1 - trace.fraction;
        walls[collisions++] = trace.normal;
        walker->velocity = along_walls(walker->velocity, walls, collisions);
        if (glms_vec3_dot(walker->velocity, first) <= 0) // it would shake in a sharp corner
            walker->velocity = glms_vec3_zero();
    }
    return met_wall;
}

// If a wall blocks the move, tries it again a step higher, and keeps whichever gets farther.
// Returns the height gained.
static float slide_over_steps(Walker *walker, const Map *map, float seconds) {
    const Walker before = *walker;
    if (!slide(walker, map, seconds)) {
        if (before.is_on_ground) // a ramp would otherwise slow it again at every step
            walker->velocity = before.velocity;
        return 0;
    }
    Walker stepped = before;
    stepped.velocity.z = 0;
    push(&stepped, map, (vec3s){{0, 0, STEP_HEIGHT}});
    slide(&stepped, map, seconds);
    const Trace down = push(&stepped, map, (vec3s){{0, 0, before.origin.z - stepped.origin.z - 1}});
    const float plain = glms_vec3_norm2(horizontal(glms_vec3_sub(walker->origin, before.origin)));
    if (!is_floor(down) ||
        glms_vec3_norm2(horizontal(glms_vec3_sub(stepped.origin, before.origin))) <= plain)
        return 0;
    *walker = stepped;
    return fmaxf(stepped.origin.z - before.origin.z, 0);
}

static void apply_friction(Walker *walker, float stop_speed, float seconds) {
    const float speed = glms_vec3_norm(walker->velocity);
    const float left = speed - fmaxf(speed, stop_speed) * FRICTION * seconds;
    walker->velocity = glms_vec3_scale_as(walker->velocity, fmaxf(left, 0));
}

// Only the speed in the wanted direction is capped, which is what lets a jump be steered.
static void accelerate(Walker *walker, vec3s wanted, float cap, float seconds) {
    const float speed = glms_vec3_norm(wanted);
    const vec3s direction = glms_vec3_normalize(wanted);
    const float lacking = fminf(speed, cap) - glms_vec3_dot(walker->velocity, direction);
    const float gain = CLAMP(lacking, 0, ACCELERATION * speed * seconds);
    walker->velocity = glms_vec3_muladds(direction, gain, walker->velocity);
}

// Keeps the walker on a floor that falls away by no more than `reach`.
static void find_ground(Walker *walker, const Map *map, float reach) {
    Walker lowered = *walker;
    walker->is_on_ground = is_floor(push(&lowered, map, (vec3s){{0, 0, -reach}}));
    if (walker->is_on_ground) {
        walker->origin = lowered.origin;
        walker->velocity.z = 0;
    }
}

static float walk(Walker *walker, const Map *map, MoveInput input, float seconds) {
    apply_friction(walker, STOP_SPEED, seconds);
    accelerate(walker, horizontal(input.velocity), INFINITY, seconds);
    const float rise = slide_over_steps(walker, map, seconds);
    // The reach suffices for the steepest floor, so that the walker does not hop down a ramp.
    find_ground(walker, map, glms_vec3_norm(walker->velocity) * seconds + GROUND_PROBE);
    return rise;
}

// Half of gravity acts before the move and half after, so no frame rate jumps higher than another.
static void fall(Walker *walker, const Map *map, MoveInput input, float seconds) {
    accelerate(walker, horizontal(input.velocity), AIR_SPEED, seconds);
    walker->velocity.z -= GRAVITY * seconds / 2;
    const bool is_rising = walker->velocity.z > 0;
    slide(walker, map, seconds);
    walker->velocity.z = fmaxf(walker->velocity.z - GRAVITY * seconds / 2, -FASTEST_FALL);
    walker->is_on_ground = false;
    if (!is_rising)
        find_ground(walker, map, GROUND_PROBE);
}

// A swimmer can leap out if its head is above water, with a wall ahead of its waist and none ahead
// of its head.
static bool can_leap_out(const Walker *walker, const Map *map, vec3s wanted) {
    const vec3s ahead = glms_vec3_scale_as(horizontal(wanted), 1.5F * PLAYER_HALF_WIDTH);
    const vec3s waist = walker->origin, head = raised(walker->origin, PLAYER_HEAD);
    return !map_is_in_liquid(map, raised(walker->origin, PLAYER_EYE)) &&
           map_trace(map, HULL_POINT, waist, glms_vec3_add(waist, ahead)).fraction < 1 &&
           map_trace(map, HULL_POINT, head, glms_vec3_add(head, ahead)).fraction == 1;
}

static float swim(Walker *walker, const Map *map, MoveInput input, float seconds) {
    vec3s stroke = glms_vec3_scale(input.velocity, SWIM_SHARE);
    stroke.z = glms_vec3_norm2(stroke) > 0 ? stroke.z : -SINK_SPEED * SWIM_SHARE;
    apply_friction(walker, 0, seconds);
    accelerate(walker, stroke, INFINITY, seconds);
    walker->is_on_ground = false;
    if (!can_leap_out(walker, map, input.velocity))
        return slide_over_steps(walker, map, seconds);
    walker->velocity.z = LEAP_SPEED;
    slide(walker, map, seconds);
    return 0;
}

float walker_step(Walker *walker, const Map *map, MoveInput input, float seconds) {
    walker->has_jumped &= input.jumps;
    if (map_is_in_liquid(map, raised(walker->origin, 4)))
        return swim(walker, map, input, seconds);
    if (walker->is_on_ground && (!input.jumps || walker->has_jumped))
        return walk(walker, map, input, seconds);
    if (walker->is_on_ground) {
        walker->velocity.z = JUMP_SPEED;
        walker->has_jumped = true;
    }
    fall(walker, map, input, seconds);
    return 0;
}

static bool try_place(Walker *walker, const Map *map, vec3s place) {
    if (map_trace(map, HULL_PLAYER, place, place).starts_solid)
        return false;
    walker->origin = place;
    return true;
}

// The search reaches farther up than sideways, because the usual mistake is a position that is too
// low.
bool walker_free(Walker *walker, const Map *map) {
    static const float reaches[] = {0.125F, 1, 4, 10, 18}, lifts[] = {24, 48};
    static const float sides[] = {0, 1, -1};
    bool is_free = try_place(walker, map, walker->origin);
    for (size_t i = 0; !is_free && i < COUNT_OF(reaches) * 27; i++) {
        const vec3s offset = {{sides[i / 3 % 3], sides[i / 9 % 3], sides[i % 3]}};
        is_free =
            try_place(walker, map, glms_vec3_muladds(offset, reaches[i / 27], walker->origin));
    }
    for (size_t i = 0; !is_free && i < COUNT_OF(lifts); i++)
        is_free = try_place(walker, map, raised(walker->origin, lifts[i]));
    return is_free;
}
