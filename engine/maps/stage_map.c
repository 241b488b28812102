#include "engine/maps/stage_map.h"

enum { TILE_TEXELS = 64, LIGHT_TEXELS = 64 };

static const float TILE_UNITS = 32;

static const MapKind STAGE_KIND = {0};

static void add_tile_material(Mesh *mesh) {
    Rgba *texels = must(calloc((size_t)TILE_TEXELS * TILE_TEXELS, sizeof *texels));
    for (int32_t i = 0; i < TILE_TEXELS * TILE_TEXELS; i++) {
        const bool is_line = i % TILE_TEXELS == 0 || i / TILE_TEXELS == 0;
        texels[i] = is_line ? (Rgba){104, 110, 126, 0} : (Rgba){76, 81, 96, 0};
    }
    MUST_PUSH(mesh->materials, (wisp_material){.width = TILE_TEXELS,
                                               .height = TILE_TEXELS,
                                               .pixels = (const uint8_t *)texels});
}

// The light is brightest in the middle, and fades to black before the edges.
static void add_lightmap(Mesh *mesh) {
    mesh->lightmap_width = mesh->lightmap_height = LIGHT_TEXELS;
    mesh->lightmap = must(calloc((size_t)LIGHT_TEXELS * LIGHT_TEXELS, sizeof(Rgba)));
    for (int32_t y = 0; y < LIGHT_TEXELS; y++) {
        for (int32_t x = 0; x < LIGHT_TEXELS; x++) {
            const float radius = hypotf((float)x / (LIGHT_TEXELS - 1) * 2 - 1,
                                        (float)y / (LIGHT_TEXELS - 1) * 2 - 1);
            const uint8_t light = (uint8_t)(FULL_LIGHT * (1 - glm_smoothstep(0.15F, 1, radius)));
            mesh->lightmap[y * LIGHT_TEXELS + x] = (Rgba){light, light, light, 255};
        }
    }
}

// Adds a quad of the floor or of the wall. The two are one sheet that is folded upwards at x =
// `fold`. `from` and `to` are distances along that sheet, away from the eye, with the sprites at 0.
static void add_panel(Mesh *mesh, float half_size, float fold, float from, float to) {
    const float corners[][2] = {
        {from, half_size}, {from, -half_size}, {to, -half_size}, {to, half_size}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const float along = corners[i][0], y = corners[i][1];
        MUST_PUSH(
            mesh->vertices,
            (wisp_vertex){.position = {MIN(along, fold), y, MAX(along - fold, 0)},
                          .uv = {y / TILE_UNITS, along / TILE_UNITS},
                          .light_uv = {0.5F + y / half_size / 2, 0.5F + along / half_size / 2}});
    }
    if (!mesh_close_polygon(mesh, COUNT_OF(corners), 0))
        out_of_memory();
}

Map *stage_map_create(float width, float height) {
    Map *map = map_create("stage");
    map->kind = &STAGE_KIND;
    // At the default fov, a 4:3 window shows 2 units across and 1.5 up for each unit away.
    const float distance = fmaxf(fmaxf(width / 2, height / 1.5F * 1.25F) * 1.1F, 12);
    const float half_size = 3 * distance, fold = distance / 2;
    add_tile_material(&map->mesh);
    add_lightmap(&map->mesh);
    add_panel(&map->mesh, half_size, fold, -half_size, fold);
    add_panel(&map->mesh, half_size, fold, fold, half_size);
    map->start = (vec3s){{-distance, 0, fmaxf(height / 2, distance / 8)}};
    return map;
}

bool is_stage_map(const Map *map) {
    return map->kind == &STAGE_KIND;
}

Trace stage_map_trace(const Map *map, vec3s from, vec3s to) {
    const float fold = -map->start.x / 2;
    Trace trace = {.fraction = 1, .starts_solid = from.z < 0 || from.x > fold};
    if (from.z >= 0 && to.z < 0)
        trace = (Trace){from.z / (from.z - to.z), .normal = {{0, 0, 1}}};
    if (from.x <= fold && to.x > fold && (fold - from.x) / (to.x - from.x) < trace.fraction)
        trace = (Trace){(fold - from.x) / (to.x - from.x), .normal = {{-1, 0, 0}}};
    return trace;
}
