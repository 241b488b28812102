#include "engine/maps/painted/tiles.h"

#include "engine/base/index_list.h"

enum { TILE_SIDE = 128, TILE_CORNERS = 4 };

typedef struct Tile {
    Rgba pixels[TILE_SIDE][TILE_SIDE]; // premultiplied
} Tile;

typedef struct Cutting {
    Mesh *mesh;
    const Rgba *pixels;
    int32_t width, height;
    uint32_t first_material;
    Index contents; // of the materials from that one on
} Cutting;

// False if it is wholly clear.
static bool cut_tile(const Cutting *cutting, int32_t left, int32_t top, Tile *tile) {
    bool shows = false;
    memset(tile, 0, sizeof *tile);
    for (int32_t y = 0; y < MIN(TILE_SIDE, cutting->height - top); y++) {
        const Rgba *row = cutting->pixels + (size_t)(top + y) * cutting->width + left;
        for (int32_t x = 0; x < MIN(TILE_SIDE, cutting->width - left); x++) {
            const Rgba pixel = row[x];
            if (pixel.a == 0)
                continue;
            tile->pixels[y][x] = premultiplied(pixel);
            shows = true;
        }
    }
    return shows;
}

static bool find_material(Cutting *cutting, const Tile *tile, uint32_t *material) {
    const Hash content = hash_bytes((Hash){0}, tile, sizeof *tile);
    const size_t twin = index_find(&cutting->contents, content);
    *material = twin == INDEX_NONE ? (uint32_t)cutting->mesh->materials.count
                                   : cutting->first_material + (uint32_t)twin;
    if (twin != INDEX_NONE)
        return true;
    Tile *kept = malloc(sizeof *kept);
    const wisp_material picture = {.kind = WISP_MATERIAL_PICTURE,
                                   .width = TILE_SIDE,
                                   .height = TILE_SIDE,
                                   .pixels = (const uint8_t *)kept};
    if (!kept || !ARRAY_PUSH(cutting->mesh->materials, picture)) {
        free(kept);
        return false;
    }
    *kept = *tile;
    MUST(index_push(&cutting->contents, content));
    return true;
}

static bool add_tile(Cutting *cutting, int32_t left, int32_t top, float y) {
    static const float corners[TILE_CORNERS][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    Tile tile;
    uint32_t material;
    if (!cut_tile(cutting, left, top, &tile))
        return true;
    bool added = find_material(cutting, &tile, &material);
    for (int i = 0; added && i < TILE_CORNERS; i++) {
        const float u = corners[i][0], v = corners[i][1];
        const wisp_vertex corner = {.position = {(float)left + u * TILE_SIDE, y,
                                                 (float)(cutting->height - top) - v * TILE_SIDE},
                                    .uv = {u, v}};
        added = ARRAY_PUSH(cutting->mesh->vertices, corner);
    }
    return added && mesh_close_polygon(cutting->mesh, TILE_CORNERS, material);
}

bool tiles_add(Mesh *mesh, const Rgba *pixels, int32_t width, int32_t height, float y) {
    Cutting cutting = {mesh, pixels, width, height,
                       .first_material = (uint32_t)mesh->materials.count};
    bool added = true;
    for (int32_t top = 0; added && top < height; top += TILE_SIDE)
        for (int32_t left = 0; added && left < width; left += TILE_SIDE)
            added = add_tile(&cutting, left, top, y);
    index_free(&cutting.contents);
    return added;
}

void tiles_find_visible(Map *map, const Sight *sight, SurfaceList *surfaces) {
    for (uint32_t i = 0; i < map->mesh.surfaces.count; i++) {
        const wisp_vertex *corners = &map->mesh.vertices.items[(size_t)i * TILE_CORNERS];
        vec3s box[2];
        memcpy(box[0].raw, corners[0].position, sizeof box[0].raw);
        memcpy(box[1].raw, corners[2].position, sizeof box[1].raw);
        if (glms_aabb_frustum(box, (vec4s *)sight->planes))
            MUST_PUSH(*surfaces, i);
    }
}
