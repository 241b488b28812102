// The player of a painted level: a body that runs and jumps, and the sprite that shows it.
#ifndef ENGINE_LEVEL_PLAYER_RUNNER_H
#define ENGINE_LEVEL_PLAYER_RUNNER_H

#include "engine/maps/painted/solid.h"

#include <cglm/struct.h>
#include <wisp/renderer.h>

#define RUNNER_FILE "gfx/game/runner.aseprite"

// A zeroed runner is at rest, facing right.
typedef struct Runner {
    Body body;
    bool faces_left;
    bool holds_jump;
    float air_seconds;  // since it last stood
    float jump_seconds; // time left in which an early press of the key still jumps
    wisp_animation animation;
} Runner;

// Moves `feet`, which is in world units. `rightward` runs from -1 to 1. A runner inside the
// ground is first put on top of it.
void runner_step(Runner *runner, const CollisionMask *solid, vec3s *feet, float rightward,
                 bool jumps, float seconds);

// Returns the entity to draw, in the sequence that suits what the runner is doing: idle, run, jump
// or fall.
wisp_entity runner_pose(Runner *runner, const wisp_library *library, wisp_sprite sprite, vec3s feet,
                        double time);

#endif
