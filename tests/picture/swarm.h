// A scene for tests and benchmarks: moving, animated, lit, blended sprites from sixteen files in a
// cube, with map light and four moving lights, before an eye that circles and sees nearly all.
#ifndef TESTS_PICTURE_SWARM_H
#define TESTS_PICTURE_SWARM_H

#include "tests/support/fixture.h"

#include <wisp/renderer.h>

enum { SWARM_FILES = 16, SWARM_LIGHTS = 4 };

typedef enum SwarmKind {
    SWARM_PLAIN, // all face the view
    SWARM_MIXED, // with other orientations, filters and blends, and half have rotations
} SwarmKind;

typedef struct Swarm {
    wisp_sprite sprites[SWARM_FILES];
    wisp_light lights[SWARM_LIGHTS];
    wisp_view view;
    wisp_entity *entities; // the caller's to free
    size_t count;
    bool use_jobs;
} Swarm;

// Loads its sprites onto the shelf.
Swarm swarm_create(SwarmKind kind, size_t count);
// Moves everything on by a frame, and fills the view, which then points into the swarm.
void swarm_step(Swarm *swarm, int32_t width, int32_t height);

#endif
