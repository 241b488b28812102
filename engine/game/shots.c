#include "engine/game/shots.h"

#include "engine/game/ghouls.h"
#include "engine/game/rules.h"

enum { HIT_DAMAGE = 2, SPLASH_DAMAGE = 1, MOST_SCORCHES = 48 };

static const float SHOT_SPEED = 520, RELOAD_SECONDS = 0.5F, LONGEST_FLIGHT_SECONDS = 8;
static const float SPLASH_REACH = 64, BLAST_CLEARANCE = 18, SCORCH_LIFT = 0.25F,
                   BLAST_LIGHT_RADIUS = 240;
static const vec3s MUZZLE = {{14, -7, -6}}; // from the camera: ahead, to the left, and up
static const float FARTHEST_AIM = 2048;

static vec3s end_of_trace(const Game *game, vec3s from, vec3s offset) {
    return glms_vec3_muladds(
        offset, map_trace(game->map, HULL_POINT, from, glms_vec3_add(from, offset)).fraction, from);
}

// A shot flies from the staff's head toward whatever is under the crosshair.
static void fire(Game *game) {
    const PlayerCamera *camera = &game->player->camera;
    const vec3s from = end_of_trace(game, camera->position,
                                    glms_mat4_mulv3(rotation_of(camera->angles), MUZZLE, 0));
    const vec3s aim = glms_vec3_scale(camera_forward(camera), FARTHEST_AIM);
    const vec3s offset = glms_vec3_sub(end_of_trace(game, camera->position, aim), from);
    const bool is_point_blank = glms_vec3_dot(offset, aim) < FARTHEST_AIM * MUZZLE.x;
    MUST_PUSH(game->shots, (Shot){game_entity(game, ART_BOLT, from),
                                  glms_vec3_scale_as(is_point_blank ? aim : offset, SHOT_SPEED)});
    game->reload_seconds = RELOAD_SECONDS;
    int32_t frame;
    if (wisp_find_sequence(game->sprites->library, game->art[ART_STAFF], "fire", &frame) ==
            WISP_OK &&
        frame >= 0)
        wisp_play(game->hud, game->playbacks[ART_STAFF], frame);
}

// Returns the fraction of the move at which a shot enters the ghoul's box, or infinity for a miss.
static float hit_fraction(const Ghoul *ghoul, vec3s from, vec3s offset) {
    float enters = 0, leaves = 1;
    for (int axis = 0; axis < 3; axis++) {
        const float start = from.raw[axis] - ghoul->walker.origin.raw[axis];
        const float a = (PLAYER_BOX.min.raw[axis] - start) / offset.raw[axis];
        const float b = (PLAYER_BOX.max.raw[axis] - start) / offset.raw[axis];
        enters = fmaxf(enters, fminf(a, b));
        leaves = fminf(leaves, fmaxf(a, b));
    }
    return enters <= leaves && ghoul->state != GHOUL_DEAD ? enters : INFINITY;
}

static bool lies_on_wall(const Game *game, const wisp_entity *mark, float reach) {
    const mat4s rotation = rotation_of(vector_of(mark->angles));
    for (int corner = 0; corner < 4; corner++) {
        const vec3s aside = {{-1,
                              corner == 0   ? reach
                              : corner == 1 ? -reach
                                            : 0,
                              corner == 2   ? reach
                              : corner == 3 ? -reach
                                            : 0}};
        const vec3s from =
            glms_vec3_add(vector_of(mark->origin), glms_mat4_mulv3(rotation, aside, 0));
        if (map_trace(game->map, HULL_POINT, from,
                      glms_vec3_muladds(glms_vec3(rotation.col[0]), 4, from))
                .fraction == 1)
            return false;
    }
    return true;
}

// Near an edge the mark shrinks, so that none of it hangs in the air.
static void scorch(Game *game, vec3s place, vec3s normal) {
    wisp_entity mark = game_entity(game, ART_SCORCH, glms_vec3_muladds(normal, SCORCH_LIFT, place));
    mark.angles[0] = glm_deg(asinf(CLAMP(normal.z, -1, 1)));
    mark.angles[1] = glm_deg(atan2f(-normal.y, -normal.x));
    mark.angles[2] = 360 * game_random(game);
    const wisp_sprite_info *sprite = wisp_get_sprite(game->sprites->library, mark.animation.sprite);
    while (sprite && mark.scale > 0.3F &&
           !lies_on_wall(game, &mark, sprite->bounds.right * mark.scale * 0.8F))
        mark.scale *= 0.7F;
    if (mark.scale <= 0.3F)
        return;
    if (game->scorches.count == MOST_SCORCHES)
        ARRAY_REMOVE(game->scorches, 0);
    MUST_PUSH(game->scorches, mark);
}

static void explode(Game *game, vec3s place, const Ghoul *struck) {
    wisp_entity blast = game_entity(game, ART_BLAST, place);
    blast.flags = WISP_ENTITY_ONCE;
    MUST_PUSH(game->blasts, blast);
    for (size_t i = 0; i < game->ghouls.count; i++) {
        Ghoul *ghoul = &game->ghouls.items[i];
        const bool is_near =
            glms_vec3_distance(place, ghoul->walker.origin) < SPLASH_REACH &&
            map_trace(game->map, HULL_POINT, place, ghoul->walker.origin).fraction == 1;
        if (ghoul->state != GHOUL_DEAD && (ghoul == struck || is_near))
            ghoul_hurt(game, ghoul, ghoul == struck ? HIT_DAMAGE : SPLASH_DAMAGE);
    }
}

wisp_light blast_light(const Game *game, const wisp_entity *blast) {
    const float left = glm_clamp_zo(1 - (float)(game->time - blast->animation.start) /
                                            game_play_seconds(game, blast));
    wisp_light light = {.radius = BLAST_LIGHT_RADIUS,
                        .color = {1.4F * left, 0.8F * left * left, 0.35F * left * left}};
    memcpy(light.origin, blast->origin, sizeof light.origin);
    return light;
}

// Returns false once the shot has hit something or flown for too long.
static bool fly(Game *game, Shot *shot, float seconds) {
    const vec3s from = vector_of(shot->entity.origin),
                offset = glms_vec3_scale(shot->velocity, seconds);
    const Trace wall = map_trace(game->map, HULL_POINT, from, glms_vec3_add(from, offset));
    float fraction = wall.fraction;
    const Ghoul *struck = NULL;
    for (size_t i = 0; i < game->ghouls.count; i++) {
        const float entry = hit_fraction(&game->ghouls.items[i], from, offset);
        struck = entry <= fraction ? &game->ghouls.items[i] : struck;
        fraction = fminf(fraction, entry);
    }
    const vec3s place = glms_vec3_muladds(offset, fraction, from);
    memcpy(shot->entity.origin, place.raw, sizeof place.raw);
    if (struck) {
        explode(game, place, struck);
    } else if (fraction < 1 && !wall.is_sky) {
        scorch(game, place, wall.normal);
        explode(game, end_of_trace(game, place, glms_vec3_scale(wall.normal, BLAST_CLEARANCE)),
                NULL);
    }
    return !struck && fraction == 1 &&
           fabs(game->time - shot->entity.animation.start) < LONGEST_FLIGHT_SECONDS;
}

void shots_step(Game *game, float seconds) {
    for (size_t i = game->shots.count; i-- > 0;)
        if (!fly(game, &game->shots.items[i], seconds))
            ARRAY_REMOVE(game->shots, i);
    for (size_t i = game->blasts.count; i-- > 0;) {
        const wisp_entity *blast = &game->blasts.items[i];
        if (fabs(game->time - blast->animation.start) >= game_play_seconds(game, blast))
            ARRAY_REMOVE(game->blasts, i);
    }
    game->reload_seconds -= seconds;
    if (game->reload_seconds <= 0 && game->health > 0 && player_wants(game->player, ACTION_ATTACK))
        fire(game);
}
