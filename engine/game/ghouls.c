#include "engine/game/ghouls.h"

#include "engine/game/rules.h"

enum { GHOUL_HEALTH = 3, CLAW_DAMAGE = 15, SPAWN_PEACEFUL = 1 };

static const float WALK_SPEED = 70,
                   TURN_DEGREES_PER_SECOND = 240; // the speed matches the walk cycle
static const float SIGHT = 600, ATTACK_RANGE = 64, CLAW_REACH = 88, SEPARATION = 40;
static const float DEEPEST_DROP = 40, DETOUR_SECONDS = 0.9F;

static const char *const SEQUENCES[] = {
    [GHOUL_STAND] = "stand",   [GHOUL_STROLL] = "walk", [GHOUL_CHASE] = "walk",
    [GHOUL_ATTACK] = "attack", [GHOUL_PAIN] = "pain",   [GHOUL_DEAD] = "die"};

// The sequence is looked up at every step, because the sprite may load or reload at any time.
static void update_entity(const Game *game, Ghoul *ghoul) {
    wisp_entity *entity = &ghoul->entity;
    int32_t frame;
    wisp_find_sequence(game->sprites->library, entity->animation.sprite, SEQUENCES[ghoul->state],
                       &frame);
    wisp_animate(&entity->animation, entity->animation.sprite, frame,
                 game->time - ghoul->state_seconds);
    glm_vec3_add(ghoul->walker.origin.raw, (vec3){0, 0, PLAYER_FEET}, entity->origin);
}

static void set_state(const Game *game, Ghoul *ghoul, GhoulState state) {
    ghoul->state = state;
    ghoul->state_seconds = 0;
    ghoul->has_struck = false;
    ghoul->entity.animation.start = game->time;
    update_entity(game, ghoul);
}

void ghoul_add(Game *game, const Dictionary *keys) {
    Ghoul ghoul = {.entity = game_entity(game, ART_GHOUL, entity_origin(keys)),
                   .walker.origin = entity_origin(keys),
                   .health = GHOUL_HEALTH,
                   .heading = (float)entity_number(keys, "angle")};
    ghoul.entity.angles[1] = ghoul.heading;
    ghoul.state = entity_has_flag(keys, SPAWN_PEACEFUL) ? GHOUL_STROLL : GHOUL_STAND;
    ghoul.state_seconds = game_random(game); // so that ghouls do not animate in step
    ghoul.entity.animation.start -= ghoul.state_seconds;
    update_entity(game, &ghoul);
    MUST_PUSH(game->ghouls, ghoul);
}

void ghoul_hurt(Game *game, Ghoul *ghoul, int32_t damage) {
    ghoul->health -= damage;
    set_state(game, ghoul, ghoul->health > 0 ? GHOUL_PAIN : GHOUL_DEAD);
    if (ghoul->health <= 0 && (size_t)++game->kills == game->ghouls.count)
        log_write(game->log, LOG_NOTICE, "That was the last ghoul. R brings them back.");
}

static vec3s offset_to_player(const Game *game, const Ghoul *ghoul) {
    return glms_vec3_sub(game->player->camera.position,
                         glms_vec3_add(ghoul->walker.origin, (vec3s){{0, 0, PLAYER_EYE}}));
}

// Ghouls ignore a flying player and a fixed camera, so that one can inspect them in peace.
static bool sees_player(const Game *game, const Ghoul *ghoul, float reach) {
    const Player *player = game->player;
    const vec3s offset = offset_to_player(game, ghoul), camera = player->camera.position;
    return game->health > 0 && !player->is_flying && !player->is_editing &&
           !player->camera.is_fixed && glms_vec3_norm(offset) < reach &&
           map_trace(game->map, HULL_POINT, camera, glms_vec3_sub(camera, offset)).fraction == 1;
}

static void think(Game *game, Ghoul *ghoul) {
    const float played = ghoul->state_seconds / game_play_seconds(game, &ghoul->entity);
    if (ghoul->state == GHOUL_ATTACK && played >= 0.5F && !ghoul->has_struck) {
        ghoul->has_struck = true;
        if (sees_player(game, ghoul, CLAW_REACH))
            game_hurt_player(game, CLAW_DAMAGE);
    }
    const bool is_done =
        (ghoul->state == GHOUL_ATTACK || ghoul->state == GHOUL_PAIN) && played >= 1;
    if (is_done || (ghoul->state == GHOUL_STAND && sees_player(game, ghoul, SIGHT)))
        set_state(game, ghoul, GHOUL_CHASE);
    if (ghoul->state == GHOUL_CHASE && sees_player(game, ghoul, ATTACK_RANGE))
        set_state(game, ghoul, GHOUL_ATTACK);

    const vec3s offset = offset_to_player(game, ghoul);
    const bool hunts = ghoul->state == GHOUL_CHASE && ghoul->detour_seconds <= 0 &&
                       sees_player(game, ghoul, 2 * SIGHT);
    if (hunts || ghoul->state == GHOUL_ATTACK)
        ghoul->heading = glm_deg(atan2f(offset.y, offset.x));
}

// Returns a push away from the ghouls that stand too near.
static vec3s separation(const Game *game, const Ghoul *ghoul) {
    vec3s push = glms_vec3_zero();
    for (size_t i = 0; i < game->ghouls.count; i++) {
        const Ghoul *other = &game->ghouls.items[i];
        const vec3s apart = glms_vec3_sub(ghoul->walker.origin, other->walker.origin);
        if (other->state != GHOUL_DEAD && glms_vec3_norm(apart) < SEPARATION)
            push = glms_vec3_add(push, glms_vec3_normalize(apart));
    }
    return push;
}

static bool has_floor_ahead(const Game *game, const Ghoul *ghoul, vec3s forward) {
    const vec3s from = glms_vec3_muladds(forward, PLAYER_HALF_WIDTH, ghoul->walker.origin);
    const vec3s to = glms_vec3_add(from, (vec3s){{0, 0, PLAYER_FEET - DEEPEST_DROP}});
    const Trace trace = map_trace(game->map, HULL_POINT, from, to);
    return trace.starts_solid ||
           (trace.fraction < 1 &&
            !map_is_in_liquid(game->map, glms_vec3_lerp(from, to, trace.fraction * 0.9F)));
}

// A ghoul turns aside at a wall, a ledge or water.
static void move(Game *game, Ghoul *ghoul, float seconds) {
    float *yaw = &ghoul->entity.angles[1];
    const float max = ghoul->state == GHOUL_DEAD ? 0 : TURN_DEGREES_PER_SECOND * seconds;
    *yaw = remainderf(*yaw + CLAMP(remainderf(ghoul->heading - *yaw, 360), -max, max), 360);
    const vec3s forward = {{cosf(glm_rad(*yaw)), sinf(glm_rad(*yaw)), 0}};
    const bool walks = ghoul->state == GHOUL_STROLL || ghoul->state == GHOUL_CHASE;
    MoveInput wish = {0};
    if (walks && has_floor_ahead(game, ghoul, forward))
        wish.velocity =
            glms_vec3_scale_as(glms_vec3_add(forward, separation(game, ghoul)), WALK_SPEED);
    Walker *walker = &ghoul->walker;
    const bool is_at_rest = walker->is_on_ground && glms_vec3_norm2(walker->velocity) == 0;
    if ((walks || !is_at_rest) && walker_free(walker, game->map))
        walker_step(walker, game->map, wish, seconds);

    ghoul->detour_seconds -= seconds;
    const bool is_stuck = walks && ghoul->state_seconds > DETOUR_SECONDS &&
                          glms_vec3_dot(walker->velocity, forward) < WALK_SPEED / 2;
    if (is_stuck && ghoul->detour_seconds <= 0) {
        ghoul->heading =
            *yaw + (game_random(game) < 0.5F ? -1.0F : 1.0F) * (70 + 70 * game_random(game));
        ghoul->detour_seconds = DETOUR_SECONDS;
    }
}

void ghoul_step(Game *game, Ghoul *ghoul, float seconds) {
    ghoul->state_seconds += seconds;
    think(game, ghoul);
    move(game, ghoul, seconds);
    update_entity(game, ghoul);
}
