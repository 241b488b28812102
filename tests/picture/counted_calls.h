// A renderer whose OpenGL loader counts the calls that make a frame wait for the driver.
#ifndef TESTS_PICTURE_COUNTED_CALLS_H
#define TESTS_PICTURE_COUNTED_CALLS_H

#include "tests/picture/shadow_scene.h"

typedef struct CountedCalls {
    int queries; // calls of every function whose name starts with glGet or glIs
    int maps, links;
    // Textures of a kind that the renderer had not allocated before. llvmpipe tells kinds apart by
    // their format and by which sides are powers of two, and builds a shader again for each.
    int new_texture_kinds;
} CountedCalls;

// A test may zero these at any time.
extern CountedCalls counted;

// Sets up the shadow scene with that renderer, and without a world.
int counted_set_up(void **state);
#define COUNTED_TEST(name) cmocka_unit_test_setup_teardown(name, counted_set_up, scene_tear_down)

// Replaces the world with a strip of each kind of material, and above them a pane of glass.
void build_world_of_every_kind(void);

#endif
