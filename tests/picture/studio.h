// A small host for picture tests, on the public headers alone.
//
// The picture is 128 pixels square and 90 degrees across, and the eye starts at the origin looking
// along +X. So at x = 64 one unit is one pixel, and the point (64, y, z) is at (64 - y, 64 - z).
#ifndef TESTS_PICTURE_STUDIO_H
#define TESTS_PICTURE_STUDIO_H

#include "tests/support/fixture.h"

#include <wisp/wisp.h>

enum { SIDE = 128, MIDDLE = SIDE / 2 };

typedef struct Studio {
    wisp_renderer *renderer;
    wisp_options options; // these are applied by shoot
    wisp_view view;
    Rgba background;
    wisp_world *world;
    ARRAY(wisp_entity) entities;
    TestImage picture; // the last one shot
} Studio;

extern Studio studio;

// A context for all of a program's tests, and a fresh studio for each. A GL error fails the test.
int studio_open(void **state);
int studio_open_compatibility(void **state);
int studio_close(void **state);
int studio_set_up(void **state);
int studio_tear_down(void **state);
#define STUDIO_TEST(name) cmocka_unit_test_setup_teardown(name, studio_set_up, studio_tear_down)

// 0 is the default side.
wisp_renderer *make_renderer(uint32_t page_side);
void replace_renderer(uint32_t page_side);
// Replaces the library and the renderer with empty ones whose host has these optional callbacks.
void use_host(wisp_host host);

void look_from(float x, float y, float z, float pitch, float yaw, float roll);
// The pointer lasts until the next one is placed.
wisp_entity *place(wisp_sprite sprite, float x, float y, float z);

// Makes the world of quads with one lit material of this colour. Each is a corner and two edges,
// and is seen from where the second edge is counterclockwise from the first.
typedef struct Panel {
    float corner[3], first[3], second[3];
} Panel;
void build_world(Rgba color, size_t count, const Panel *panels);
// The panels take the materials in turn, with a texture's bottom left at their corner.
void build_world_of(size_t count, const Panel *panels, size_t material_count,
                    const wisp_material *materials);

void clear_picture(void);
const TestImage *read_back(void);
const TestImage *shoot(void);
const TestImage *shoot_at(double time);
// With four samples a pixel.
const TestImage *shoot_multisampled(void);
// A copy of the last picture, for the caller to free.
TestImage keep_picture(void);

static inline Rgba seen_at(int32_t x, int32_t y) {
    return test_image_pixel(&studio.picture, x, y);
}

static inline Rgba seen_in_middle(void) {
    return seen_at(MIDDLE, MIDDLE);
}

static inline const wisp_stats *stats(void) {
    return wisp_get_stats(studio.renderer);
}

#endif
