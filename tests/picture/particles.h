// A scene for tests and benchmarks: moving, animated, lit, blended sprites from sixteen files in a
// cube, with map light and four moving lights, before an eye that circles and sees nearly all.
#ifndef TESTS_PICTURE_PARTICLES_H
#define TESTS_PICTURE_PARTICLES_H

#include "tests/support/fixture.h"

#include <wisp/renderer.h>

enum { PARTICLE_FILES = 16, PARTICLE_LIGHTS = 4 };

typedef enum ParticleKind {
    PARTICLES_PLAIN, // all face the view
    PARTICLES_MIXED, // with other orientations, filters and blends, and half have rotations
} ParticleKind;

typedef struct ParticleScene {
    wisp_sprite sprites[PARTICLE_FILES];
    wisp_light lights[PARTICLE_LIGHTS];
    wisp_view view;
    wisp_entity *entities; // the caller's to free
    size_t count;
    bool use_jobs;
} ParticleScene;

// Loads its sprites onto the shelf.
ParticleScene particles_create(ParticleKind kind, size_t count);
// Moves everything on by a frame, and fills the view, which then points into the swarm.
void particles_step(ParticleScene *particles, int32_t width, int32_t height);

#endif
