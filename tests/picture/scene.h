// A small host for picture tests, on the public headers alone.
//
// The picture is 128 pixels square and 90 degrees across, and the eye starts at the origin looking
// along +X. So at x = 64 one unit is one pixel, and the point (64, y, z) is at (64 - y, 64 - z).
#ifndef TESTS_PICTURE_SCENE_H
#define TESTS_PICTURE_SCENE_H

#include "tests/support/fixture.h"

#include <wisp/wisp.h>

enum { SIDE = 128, MIDDLE = SIDE / 2 };

typedef struct TestScene {
    wisp_renderer *renderer;
    wisp_options options; // these are applied by shoot
    wisp_view view;
    Rgba background;
    wisp_world *world;
    ARRAY(wisp_entity) entities;
    TestImage picture; // the last one shot
} TestScene;

extern TestScene scene;

// A context for all of a program's tests, and a fresh studio for each. A GL error fails the test.
int context_open(void **state);
int context_open_compatibility(void **state);
int context_close(void **state);
int scene_set_up(void **state);
int scene_tear_down(void **state);
#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, scene_set_up, scene_tear_down)

// 0 is the default side.
wisp_renderer *make_renderer(uint32_t page_side);
void replace_renderer(uint32_t page_side);
// Replaces the library and the renderer with empty ones whose host has these optional callbacks.
void use_host(wisp_host host);

void set_camera(float x, float y, float z, float pitch, float yaw, float roll);
// The pointer lasts until the next one is placed.
wisp_entity *place(wisp_sprite sprite, float x, float y, float z);

// Makes the world of quads with one lit material of this colour. Each is a corner and two edges,
// and is seen from where the second edge is counterclockwise from the first.
typedef struct WorldQuad {
    float corner[3], first[3], second[3];
} WorldQuad;
void build_world(Rgba color, size_t count, const WorldQuad *quads);
// The panels take the materials in turn, with a texture's bottom left at their corner.
void build_world_of(size_t count, const WorldQuad *quads, size_t material_count,
                    const wisp_material *materials);

void clear_picture(void);
const TestImage *read_back(void);
const TestImage *render(void);
const TestImage *render_at(double time);
// With four samples a pixel.
const TestImage *render_multisampled(void);
// A copy of the last picture, for the caller to free.
TestImage copy_picture(void);

static inline Rgba pixel_at(int32_t x, int32_t y) {
    return test_image_pixel(&scene.picture, x, y);
}

static inline Rgba middle_pixel(void) {
    return pixel_at(MIDDLE, MIDDLE);
}

static inline const wisp_stats *stats(void) {
    return wisp_get_stats(scene.renderer);
}

#endif
