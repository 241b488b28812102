// A BSP as a Map: the steps of loading, and its mesh.
#include "engine/maps/textures.h"

static void destroy_bsp(void *data) {
    Bsp *bsp = data;
    free(bsp->planes.items);
    free(bsp->vertices.items);
    free(bsp->nodes.items);
    free(bsp->clip_nodes.items);
    free(bsp->solids.items);
    for (size_t i = 0; i < bsp->textures.count; i++)
        free(bsp->textures.items[i].name);
    free(bsp->textures.items);
    index_free(&bsp->texture_names);
    free(bsp->texinfos.items);
    free(bsp->faces.items);
    free(bsp->leaves.items);
    free(bsp->marks.items);
    free(bsp->edges.items);
    free(bsp->face_edges.items);
    free(bsp->models.items);
    writer_free(&bsp->lighting);
    writer_free(&bsp->visibility);
    free(bsp);
}

static const MapKind BSP_KIND = {.find_visible = bsp_find_visible,
                                 .trace = bsp_trace,
                                 .is_in_liquid = bsp_is_in_liquid,
                                 .light_at = bsp_light_at,
                                 .animate_light = bsp_animate_light,
                                 .destroy = destroy_bsp};

bool bsp_fail(const BspLoad *load, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *cause = must(text_format_list(format, arguments));
    va_end(arguments);
    log_write(load->request->log, LOG_ERROR, "%s: %s", load->map->name, cause);
    free(cause);
    return false;
}

bool bsp_report(const BspLoad *load, const char *step, float done) {
    return !load->request->progress || load->request->progress(load->request->user, step, done);
}

static bool read_entities(const BspLoad *load) {
    if (map_read_ent_file(load->map, load->request))
        return true;
    char *text = string_prefix((const char *)load->entity_lump.data, load->entity_lump.size);
    const EntityFault fault = entity_list_parse(&load->map->entities, text);
    free(text);
    return !fault.cause ||
           bsp_fail(load, "the entities lump is broken at line %zu: %s", fault.line, fault.cause);
}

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
            (float)((face->light_place[axis] + luxel + 0.5) / lightmap_size[axis]);
    }
    return vertex;
}

static bool add_faces(const BspLoad *load) {
    const Bsp *bsp = load->bsp;
    Mesh *mesh = &load->map->mesh;
    for (size_t i = 0; i < bsp->faces.count; i++) {
        const BspFace *face = &bsp->faces.items[i];
        for (uint32_t corner = face->edges.count; corner-- > 0;)
            if (!ARRAY_PUSH(mesh->vertices,
                            make_vertex(load->map, face, bsp_face_corner(bsp, face, corner))))
                return bsp_fail(load, "out of memory");
        if (!mesh_close_polygon(mesh, face->edges.count, bsp_face_material(bsp, face)))
            return bsp_fail(load, "out of memory");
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

// A brush that is not shown loses its triangles, or it would still block light.
static void settle_brush_entities(const Bsp *bsp, Mesh *mesh) {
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

BspLoad bsp_begin(Map *map, const MapRequest *request) {
    Bsp *bsp = must(calloc(1, sizeof *bsp));
    bsp->marked_leaf = -1;
    map->kind = &BSP_KIND;
    map->data = bsp;
    return (BspLoad){.map = map, .bsp = bsp, .request = request};
}

bool bsp_finish(BspLoad *load) {
    if (!bsp_make_lightmap(load) || !add_faces(load))
        return false;
    bsp_place_entities(load);
    bsp_place_start(load->map);
    settle_brush_entities(load->bsp, &load->map->mesh);
    textures_hang_sky_box(load);
    textures_warn_of_missing(load);
    return bsp_make_clear(load);
}

bool bsp_load(Map *map, Reader file, const MapRequest *request) {
    BspLoad load = bsp_begin(map, request);
    if (!bsp_read_lumps(&load, file) || !read_entities(&load) || !textures_find(&load))
        return false;
    bsp_read_lit(&load);
    return bsp_finish(&load);
}
