#include "engine/level/player/runner.h"

#include "common/array.h"

enum { BODY_WIDTH = 10, BODY_HEIGHT = 24, FARTHEST = 1 << 20 };

// In pixels and seconds. A full jump is 372^2 / (2 * 1200), or 57 pixels, high.
static const float RUN_SPEED = 130, ACCELERATION = 1400;
static const float GRAVITY = 1200, JUMP_SPEED = 372, FASTEST_FALL = 480;
static const float HOP_SPEED = 140; // what is left of a jump once its key is let go
// A jump still counts this long after leaving a ledge, and this long before landing.
static const float GRACE_SECONDS = 0.08F;

static void place_body(Body *body, const CollisionMask *solid, vec3s feet) {
    const int32_t x = (int32_t)roundf(CLAMP(feet.x, 0, FARTHEST)) - BODY_WIDTH / 2;
    const int32_t above_bottom = (int32_t)roundf(CLAMP(feet.z, -FARTHEST, FARTHEST));
    body->box = (wisp_rect){MAX(MIN(x, solid->width - BODY_WIDTH), 0),
                            solid->height - above_bottom - BODY_HEIGHT, BODY_WIDTH, BODY_HEIGHT};
    while (body->box.y > -BODY_HEIGHT && solid_blocks(solid, body->box))
        body->box.y--;
}

static void steer(Runner *runner, float rightward, bool jumps, float seconds) {
    float *speed = runner->body.speed;
    const float max = ACCELERATION * seconds;
    speed[0] += CLAMP(rightward * RUN_SPEED - speed[0], -max, max);
    runner->faces_left = rightward == 0 ? runner->faces_left : rightward < 0;

    runner->jump_seconds =
        jumps && !runner->holds_jump ? GRACE_SECONDS : runner->jump_seconds - seconds;
    runner->holds_jump = jumps;
    if (runner->jump_seconds > 0 && runner->air_seconds < GRACE_SECONDS) {
        speed[1] = -JUMP_SPEED;
        runner->jump_seconds = 0;
        runner->air_seconds = GRACE_SECONDS;
    }
    if (!jumps)
        speed[1] = fmaxf(speed[1], -HOP_SPEED);
}

// Drops the body by up to `reach` pixels. Without this it would hop down every slope.
static void keep_to_ground(Body *body, const CollisionMask *solid, int32_t reach) {
    for (int32_t drop = 0; drop <= reach; drop++) {
        if (body_is_blocked(body, solid, 0, drop + 1)) {
            body->box.y += drop;
            return;
        }
    }
}

void runner_step(Runner *runner, const CollisionMask *solid, vec3s *feet, float rightward,
                 bool jumps, float seconds) {
    Body *body = &runner->body;
    place_body(body, solid, *feet);
    const int32_t from_x = body->box.x;
    const bool stood = body->speed[1] >= 0 && body_is_blocked(body, solid, 0, 1);
    runner->air_seconds = stood ? 0 : runner->air_seconds + seconds;
    body->speed[1] = stood ? 0 : body->speed[1];
    steer(runner, rightward, jumps, seconds);

    body->speed[1] += GRAVITY * seconds / 2;
    body_move(body, solid, seconds);
    body->speed[1] = fminf(body->speed[1] + GRAVITY * seconds / 2, FASTEST_FALL);
    if (runner->air_seconds == 0)
        keep_to_ground(body, solid, abs(body->box.x - from_x));
    feet->x = (float)body->box.x + BODY_WIDTH / 2.0F;
    feet->z = (float)(solid->height - body->box.y - BODY_HEIGHT);
}

wisp_entity runner_pose(Runner *runner, const wisp_library *library, wisp_sprite sprite, vec3s feet,
                        double time) {
    const float *speed = runner->body.speed;
    const char *on_ground = fabsf(speed[0]) > RUN_SPEED / 4 ? "run" : "idle";
    const char *in_air = speed[1] < 0 ? "jump" : "fall";
    int32_t frame;
    wisp_find_sequence(library, sprite, runner->air_seconds < GRACE_SECONDS ? on_ground : in_air,
                       &frame);
    wisp_animate(&runner->animation, sprite, frame, time);

    wisp_entity entity = wisp_make_entity(sprite, time);
    entity.animation = runner->animation;
    entity.origin[0] = feet.x;
    entity.origin[2] = feet.z;
    entity.flags = WISP_ENTITY_NO_SHADOW | (runner->faces_left ? WISP_ENTITY_MIRRORED : 0);
    return entity;
}
