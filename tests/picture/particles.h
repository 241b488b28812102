// A scene for tests and benchmarks: a cube full of moving, animated, lit and blended sprites from
// sixteen files, with map light and four moving lights. The eye circles it and sees nearly all of
// them.
#ifndef TESTS_PICTURE_PARTICLES_H
#define TESTS_PICTURE_PARTICLES_H

#include "tests/support/fixture.h"

#include <wisp/renderer.h>

enum { PARTICLE_FILES = 16, PARTICLE_LIGHTS = 4 };

typedef enum ParticleKind {
    PARTICLES_PLAIN,  // all sprites are parallel to the view
    PARTICLES_MIXED,  // several orientations, filters and blends; half have rotations
    PARTICLES_OBLONG, // the same, and two thirds have pixels that are not square
} ParticleKind;

typedef struct ParticleScene {
    wisp_sprite sprites[PARTICLE_FILES];
    wisp_light lights[PARTICLE_LIGHTS];
    wisp_view view;
    wisp_entity *entities; // the caller frees them
    size_t count;
    bool use_jobs;
} ParticleScene;

// Loads the sprites into the fixture's library.
ParticleScene particles_create(ParticleKind kind, size_t count);
// Advances the clock, the eye and the lights by one frame, and fills in `view`.
void particles_move_view(ParticleScene *particles, int32_t width, int32_t height);
// Advances everything by one frame and fills in `view`, which then points into the scene.
void particles_step(ParticleScene *particles, int32_t width, int32_t height);

#endif
