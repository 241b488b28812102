#include "engine/maps/bsp/face_mesh.h"

#include "engine/maps/bsp/face.h"

static wisp_vertex make_vertex(const Map *map, const BspFace *face, vec3s corner) {
    const Mesh *mesh = &map->mesh;
    const uint32_t *texture_size = bsp_face_texture(map->data, face)->size;
    const int32_t lightmap_size[] = {mesh->lightmap_width, mesh->lightmap_height};
    wisp_vertex vertex = {.position = {corner.x, corner.y, corner.z}};
    for (int axis = 0; axis < 2; axis++) {
        const double texel = bsp_texel_at(map->data, face, axis, corner);
        const double luxel = face->light_offset < 0 ? 0
                                                    : bsp_luxel_at(map->data, face, axis, corner) -
                                                          face->first_luxel[axis];
        vertex.uv[axis] = (float)(texel / texture_size[axis]);
        vertex.light_uv[axis] =
            (float)((face->lightmap_corner[axis] + luxel + 0.5) / lightmap_size[axis]);
    }
    return vertex;
}

bool bsp_add_surfaces(const BspLoad *load) {
    const Bsp *bsp = load->bsp;
    Mesh *mesh = &load->map->mesh;
    for (size_t i = 0; i < bsp->faces.count; i++) {
        const BspFace *face = &bsp->faces.items[i];
        for (uint32_t corner = face->edges.count; corner-- > 0;)
            if (!ARRAY_PUSH(mesh->vertices,
                            make_vertex(load->map, face, bsp_face_corner(bsp, face, corner))))
                return bsp_load_fail(load, "out of memory");
        if (!mesh_close_polygon(mesh, face->edges.count, bsp_face_material(bsp, face)))
            return bsp_load_fail(load, "out of memory");
    }
    return true;
}

static void move_surface(Mesh *mesh, const wisp_surface *surface, vec3s offset) {
    if (surface->index_count == 0)
        return;
    wisp_vertex *corners = &mesh->vertices.items[mesh->indices.items[surface->first_index]];
    for (uint32_t i = 0; i < surface->index_count / 3 + 2; i++)
        glm_vec3_add(corners[i].position, offset.raw, corners[i].position);
}

void bsp_place_surfaces(const Bsp *bsp, Mesh *mesh) {
    for (size_t i = 1; i < bsp->models.count; i++) {
        const BspModel *model = &bsp->models.items[i];
        for (uint32_t k = 0; k < model->faces.count; k++) {
            wisp_surface *surface = &mesh->surfaces.items[model->faces.first + k];
            if (!model->is_shown || bsp->textures.items[surface->material].is_hidden)
                surface->index_count = 0;
            move_surface(mesh, surface, model->offset);
        }
    }
}
