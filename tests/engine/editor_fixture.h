// An engine of 960 x 540 for the editor's tests, in the yard of blocks.h.
//
// The eye is at (0, 0, 46) and looks along +X, with 360 pixels for each unit across at one unit
// ahead. So the point (x, y, z) is at the pixel (480 - 360 y / x, 270 + 360 (46 - z) / x).
#ifndef TESTS_ENGINE_EDITOR_FIXTURE_H
#define TESTS_ENGINE_EDITOR_FIXTURE_H

#include "engine/runtime/engine.h"
#include "tests/program/blocks.h"

extern Engine editing;

int editor_set_up(void **state);
int editor_tear_down(void **state);
#define EDITOR_TEST(name) cmocka_unit_test_setup_teardown(name, editor_set_up, editor_tear_down)

// Runs console text to its end, as a headless run does. Returns false if a command has failed.
bool try_commands(const char *commands);
#define run(commands) require(try_commands(commands), "%s failed:\n%s", commands, take_lines())
// All that was logged since the last call. It lasts until the next.
const char *take_lines(void);
void open_yard(const Block *blocks, size_t count, const char *entities);

// Writes a red PNG of that size.
void save_sprite(const char *path, int32_t width, int32_t height);

size_t count_entities(void);
// These fail the test if nothing is selected.
const wisp_entity *selected_entity(void);
const wisp_sprite_info *selected_sprite(void);
// Draws a frame, and returns where the renderer has put the entity.
wisp_quad drawn_quad(const wisp_entity *entity);
// The middle of the bottom edge of its visible pixels there.
vec3s drawn_foot(const wisp_entity *entity);
// The selected sprite's setting, as JSON. It lasts until the next call.
const char *selected_setting(const char *key);

#define assert_at(point, at_x, at_y, at_z, tolerance)                                              \
    do {                                                                                           \
        const vec3s point_ = (point), wanted_ = {{at_x, at_y, at_z}};                              \
        require(glms_vec3_distance(point_, wanted_) <= (tolerance),                                \
                "%s is %g %g %g, not %g %g %g", #point, point_.x, point_.y, point_.z, wanted_.x,   \
                wanted_.y, wanted_.z);                                                             \
    } while (0)

#endif
