// The scene for tests of light and shadow: a floor at z = 0, seen from 64 units above with +X to
// the right and +Y up. The point (x, y, 0) is drawn at pixel (64 + x, 64 - y). Casters usually hang
// above the eye, out of sight.
#ifndef TESTS_PICTURE_SHADOW_SCENE_H
#define TESTS_PICTURE_SHADOW_SCENE_H

#include "tests/picture/scene.h"

enum { FLOOR_GRAY = 100 };
#define LEVEL_AT(height)                                                                           \
    {                                                                                              \
        {-8000, -8000, height}, {16000, 0, 0}, {                                                   \
            0, 16000, 0                                                                            \
        }                                                                                          \
    }

int shadow_scene_set_up(void **state);
#define SHADOW_TEST(name)                                                                          \
    cmocka_unit_test_setup_teardown(name, shadow_scene_set_up, scene_tear_down)

// Loads a sprite that casts shadows. `more` holds further settings, each after a comma.
wisp_sprite load_caster(TestImage picture, const char *more);
// Adds a caster that is 32 units square.
wisp_entity *place_caster(Rgba color, const char *more, float x, float y, float z);
// Adds a white light. The pointer lasts until the test ends.
wisp_light *add_light(float x, float y, float z, float radius, bool shadow);

// Returns the red channel of the last picture at that point of the floor.
int floor_at(int32_t x, int32_t y);
// Returns the rectangle around the last picture's pixels whose red is under that level, or all
// zeros if there are none.
wisp_rect darker_than(int level);

// Returns up to eight images that are 32 pixels tall. Image k is a bar 4 + 2k wide, whose left edge
// is at the origin.
TestImage test_image_bars(uint32_t count);

#endif
