#include "engine/maps/data/mesh.h"

#include <assert.h>
#include <stdlib.h>

void mesh_free(Mesh *mesh) {
    for (size_t i = 0; i < mesh->materials.count; i++)
        free((void *)mesh->materials.items[i].pixels);
    free(mesh->materials.items);
    free(mesh->vertices.items);
    free(mesh->indices.items);
    free(mesh->surfaces.items);
    free(mesh->lightmap);
}

bool mesh_close_polygon(Mesh *mesh, uint32_t count, uint32_t material) {
    assert(count <= mesh->vertices.count);
    const uint32_t first = (uint32_t)mesh->vertices.count - count;
    wisp_surface surface = {.first_index = (uint32_t)mesh->indices.count, .material = material};
    for (uint32_t i = 2; i < count; i++, surface.index_count += 3)
        if (!ARRAY_PUSH(mesh->indices, first) || !ARRAY_PUSH(mesh->indices, first + i - 1) ||
            !ARRAY_PUSH(mesh->indices, first + i))
            return false;
    return ARRAY_PUSH(mesh->surfaces, surface);
}

wisp_world_desc mesh_describe(const Mesh *mesh) {
    return (wisp_world_desc){
        .vertices = mesh->vertices.items,
        .indices = mesh->indices.items,
        .surfaces = mesh->surfaces.items,
        .materials = mesh->materials.items,
        .vertex_count = (uint32_t)mesh->vertices.count,
        .index_count = (uint32_t)mesh->indices.count,
        .surface_count = (uint32_t)mesh->surfaces.count,
        .material_count = (uint32_t)mesh->materials.count,
        .lightmap = (const uint8_t *)mesh->lightmap,
        .lightmap_width = mesh->lightmap_width,
        .lightmap_height = mesh->lightmap_height,
    };
}
