#include "engine/maps/painted/tiles.h"

#include "common/index.h"

enum { TILE_SIDE = 128, TILE_CORNERS = 4 };

typedef struct LevelTile {
    Rgba pixels[TILE_SIDE][TILE_SIDE]; // premultiplied
} LevelTile;

typedef struct TileCutter {
    Mesh *mesh;
    const Rgba *pixels;
    int32_t width, height;
    uint32_t first_material;
    Index contents; // finds a material by its pixels' hash, counting from first_material
} TileCutter;

// Copies a tile out of the picture. Returns false if the tile is wholly clear.
static bool cut_tile(const TileCutter *cutter, int32_t left, int32_t top, LevelTile *tile) {
    bool is_visible = false;
    memset(tile, 0, sizeof *tile);
    for (int32_t y = 0; y < MIN(TILE_SIDE, cutter->height - top); y++) {
        const Rgba *row = cutter->pixels + (size_t)(top + y) * cutter->width + left;
        for (int32_t x = 0; x < MIN(TILE_SIDE, cutter->width - left); x++) {
            const Rgba pixel = row[x];
            if (pixel.a == 0)
                continue;
            tile->pixels[y][x] = premultiplied(pixel);
            is_visible = true;
        }
    }
    return is_visible;
}

// Finds the material with the tile's pixels, or adds one. Returns false if memory runs out.
static bool find_material(TileCutter *cutter, const LevelTile *tile, uint32_t *material) {
    const Hash content = hash_bytes((Hash){0}, tile, sizeof *tile);
    const size_t duplicate = index_find(&cutter->contents, content);
    *material = duplicate == INDEX_NONE ? (uint32_t)cutter->mesh->materials.count
                                        : cutter->first_material + (uint32_t)duplicate;
    if (duplicate != INDEX_NONE)
        return true;
    LevelTile *kept = malloc(sizeof *kept);
    const wisp_material picture = {.kind = WISP_MATERIAL_PICTURE,
                                   .width = TILE_SIDE,
                                   .height = TILE_SIDE,
                                   .pixels = (const uint8_t *)kept};
    if (!kept || !ARRAY_PUSH(cutter->mesh->materials, picture)) {
        free(kept);
        return false;
    }
    *kept = *tile;
    MUST(index_push(&cutter->contents, content));
    return true;
}

static bool add_tile(TileCutter *cutter, int32_t left, int32_t top, float y) {
    static const float corners[TILE_CORNERS][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    LevelTile tile;
    uint32_t material;
    if (!cut_tile(cutter, left, top, &tile))
        return true;
    bool added = find_material(cutter, &tile, &material);
    for (int i = 0; added && i < TILE_CORNERS; i++) {
        const float u = corners[i][0], v = corners[i][1];
        const wisp_vertex corner = {.position = {(float)left + u * TILE_SIDE, y,
                                                 (float)(cutter->height - top) - v * TILE_SIDE},
                                    .uv = {u, v}};
        added = ARRAY_PUSH(cutter->mesh->vertices, corner);
    }
    return added && mesh_close_polygon(cutter->mesh, TILE_CORNERS, material);
}

bool tiles_add(Mesh *mesh, const Rgba *pixels, int32_t width, int32_t height, float y) {
    TileCutter cutter = {mesh, pixels, width, height,
                         .first_material = (uint32_t)mesh->materials.count};
    bool added = true;
    for (int32_t top = 0; added && top < height; top += TILE_SIDE)
        for (int32_t left = 0; added && left < width; left += TILE_SIDE)
            added = add_tile(&cutter, left, top, y);
    index_free(&cutter.contents);
    return added;
}

void tiles_find_visible(Map *map, const MapView *view, SurfaceList *surfaces) {
    for (uint32_t i = 0; i < map->mesh.surfaces.count; i++) {
        const wisp_vertex *corners = &map->mesh.vertices.items[(size_t)i * TILE_CORNERS];
        vec3s box[2];
        memcpy(box[0].raw, corners[0].position, sizeof box[0].raw);
        memcpy(box[1].raw, corners[2].position, sizeof box[1].raw);
        if (glms_aabb_frustum(box, (vec4s *)view->planes))
            MUST_PUSH(*surfaces, i);
    }
}
