// The set for tests of light and shadow: a floor at z = 0, seen from 64 above with +X to the right
// and +Y up, so that (x, y, 0) is at (64 + x, 64 - y). Casters hang above the eye, out of sight.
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

// `more` is further settings, each after a comma.
wisp_sprite load_caster(TestImage picture, const char *more);
// A square of 32.
wisp_entity *place_caster(Rgba color, const char *more, float x, float y, float z);
// White. The pointer lasts until the test ends.
wisp_light *add_light(float x, float y, float z, float radius, bool shadow);

// The red channel of the last picture at that place on the floor.
int floor_at(int32_t x, int32_t y);
// Around the pixels of the last picture whose red is under that level; all zero for none.
wisp_rect darker_than(int level);

// Up to eight images 32 tall, of which image k is a bar 4 + 2k wide that starts at the origin and
// goes right.
TestImage test_image_bars(uint32_t count);

#endif
