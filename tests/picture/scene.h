// The fixture of the picture tests: a small host that uses only the public headers.
//
// The picture is 128 pixels square with a field of view of 90 degrees. The eye starts at the origin
// and looks along +X. At x = 64 one unit is therefore one pixel, and the point (64, y, z) is drawn
// at pixel (64 - y, 64 - z).
#ifndef TESTS_PICTURE_SCENE_H
#define TESTS_PICTURE_SCENE_H

#include "engine/platform/headless.h"
#include "tests/support/fixture.h"

#include <wisp/wisp.h>

enum { SIDE = 128, MIDDLE = SIDE / 2 };

typedef struct TestScene {
    wisp_renderer *renderer;
    wisp_options options; // clear_picture and render apply them
    wisp_view view;
    Rgba background;
    wisp_world *world;
    ARRAY(wisp_entity) entities;
    TestImage picture; // the last picture that was read back
} TestScene;

extern TestScene scene;

// All of a program's tests share one OpenGL context, and each gets a fresh scene. Any OpenGL error
// fails the test.
int context_open(void **state);
int context_open_compatibility(void **state);
int context_close(void **state);
const HeadlessContext *scene_context(void);
int scene_set_up(void **state);
int scene_tear_down(void **state);
#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, scene_set_up, scene_tear_down)

// A `page_side` of 0 picks the default.
wisp_renderer *make_renderer(uint32_t page_side);
void replace_renderer(uint32_t page_side);
// Replaces the library and the renderer with empty ones whose host has these optional callbacks.
void use_host(wisp_host host);

void set_camera(float x, float y, float z, float pitch, float yaw, float roll);
// Checks that the log has exactly one line since it was last taken, and that the line has this
// text.
void assert_logged_once(const char *text);

// Adds an entity. The pointer lasts until the next one is added.
wisp_entity *place(wisp_sprite sprite, float x, float y, float z);

// A corner and two edges. The quad is visible from the side where the second edge is
// counterclockwise from the first.
typedef struct WorldQuad {
    float corner[3], first[3], second[3];
} WorldQuad;
// Replaces the world with quads of one lit material of this colour.
void build_world(Rgba color, size_t count, const WorldQuad *quads);
// The quads take the materials in turn. A texture's bottom left is at its quad's corner.
void build_world_of(size_t count, const WorldQuad *quads, size_t material_count,
                    const wisp_material *materials);

void clear_picture(void);
const TestImage *read_back(void);
// Draws every pass and reads the picture back.
const TestImage *render(void);
const TestImage *render_at(double time);
// Does the same with four samples for each pixel.
const TestImage *render_multisampled(void);
// Returns a copy of the last picture, which the caller frees.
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

static inline wisp_sprite_memory memory_of(wisp_sprite sprite) {
    wisp_sprite_memory memory;
    assert_int_equal(wisp_get_sprite_memory(scene.renderer, sprite, &memory), WISP_OK);
    return memory;
}

#endif
