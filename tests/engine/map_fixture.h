// A fixture that loads maps from the test's own folder, without the rest of the engine.
#ifndef TESTS_ENGINE_MAP_FIXTURE_H
#define TESTS_ENGINE_MAP_FIXTURE_H

#include "engine/files/cache.h"
#include "engine/maps/map.h"
#include "tests/program/bsp_builder.h"
#include "tests/program/run.h"
#include "tests/program/source_builder.h"

#define AT(x, y, z) ((vec3s){{x, y, z}})
#define START entity("info_player_start", "'origin' '0 0 24'", "")
#define MAP_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)

static struct {
    SearchPath files;
    Log log;
    MapRequest request;
    Map *map; // the last one loaded
} fixture;

static inline int rig_set_up(void **state) {
    const int status = folder_set_up(state);
    search_path_add(&fixture.files, ".", "", &fixture.log);
    fixture.request =
        (MapRequest){.files = &fixture.files, .log = &fixture.log, .with_entities = true};
    for (size_t i = 0; i < sizeof fixture.request.palette; i++)
        fixture.request.palette[i] = (uint8_t)(i / 3); // a palette of grays
    save_square("textures/white.png", WHITE);
    return status;
}

static inline int rig_tear_down(void **state) {
    map_destroy(fixture.map);
    cache_close(fixture.request.cache);
    search_path_free(&fixture.files);
    log_clear(&fixture.log);
    source_texts_free();
    memset(&fixture, 0, sizeof fixture);
    return folder_tear_down(state);
}

// Returns null if the map is refused.
static inline Map *try_map(const char *name) {
    map_destroy(fixture.map);
    log_clear(&fixture.log);
    return fixture.map = map_load(&fixture.request, name, SEARCH_PATH_FIRST);
}

// Everything that the last load logged.
static inline const char *logged(void) {
    const char *text = "";
    for (size_t age = 0; log_line(&fixture.log, age); age++)
        text = JOIN(log_line(&fixture.log, age)->text, "\n", text);
    return text;
}

static inline Map *load_map(const char *name) {
    require(try_map(name), "%s", logged());
    return fixture.map;
}

static inline Map *load_source(const char *text) {
    save_text("maps/a.map", text);
    return load_map("a.map");
}

static inline Map *load_bsp(BspPlan plan) {
    save_file("maps/a.bsp", build_bsp(plan));
    return load_map("a.bsp");
}

// A corner of one of the surface's triangles. `index` counts three for each triangle.
static inline const wisp_vertex *corner_of(const wisp_surface *surface, uint32_t index) {
    return &fixture.map->mesh.vertices
                .items[fixture.map->mesh.indices.items[surface->first_index + index]];
}

static inline vec3s position_of(const wisp_surface *surface, uint32_t index) {
    const float *position = corner_of(surface, index)->position;
    return AT(position[0], position[1], position[2]);
}

// The total area of the triangles that are drawn.
static inline double drawn_area(void) {
    double area = 0;
    for (size_t i = 0; i < fixture.map->mesh.surfaces.count; i++) {
        const wisp_surface *surface = &fixture.map->mesh.surfaces.items[i];
        for (uint32_t k = 0; k < surface->index_count; k += 3)
            area += glms_vec3_norm(glms_vec3_cross(
                        glms_vec3_sub(position_of(surface, k + 1), position_of(surface, k)),
                        glms_vec3_sub(position_of(surface, k + 2), position_of(surface, k)))) /
                    2;
    }
    return area;
}

// The first surface whose corners all have that value on that axis.
static inline const wisp_surface *surface_at(int axis, float value) {
    for (size_t i = 0; i < fixture.map->mesh.surfaces.count; i++) {
        const wisp_surface *surface = &fixture.map->mesh.surfaces.items[i];
        bool is_there = surface->index_count > 0;
        for (uint32_t k = 0; k < surface->index_count; k++)
            is_there &= position_of(surface, k).raw[axis] == value;
        if (is_there)
            return surface;
    }
    fail_msg("no surface is at %g on axis %d", value, axis);
    abort();
}

static inline const wisp_material *material_at(int axis, float value) {
    return &fixture.map->mesh.materials.items[surface_at(axis, value)->material];
}

#endif
