// A BSP as a Map: its entities, its mesh and where the eye starts.
#include "engine/maps/bsp.h"

#include "engine/base/numbers.h"

static const float EYE_HEIGHT = 22; // above a player's origin

static void destroy_bsp(void *data) {
    Bsp *bsp = data;
    free(bsp->planes.items);
    free(bsp->vertices.items);
    free(bsp->nodes.items);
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
                                 .light_at = bsp_light_at,
                                 .animate_light = bsp_animate_light,
                                 .destroy = destroy_bsp};

bool bsp_fail(const BspLoad *load, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *cause = must(text_format_list(format, arguments));
    va_end(arguments);
    log_write(load->log, TONE_ERROR, "%s: %s", load->map->name, cause);
    free(cause);
    return false;
}

// maps/NAME.ent stands in for the entities lump. A broken or empty one warns, and is passed over.
static bool read_ent_file(const BspLoad *load, const SearchPath *files) {
    enum { MAX_ENT_BYTES = 64 << 20 };
    const char *base = text_base_name(load->map->name);
    char *name = string_format("maps/%.*s.ent", (int)(strrchr(base, '.') - base), base);
    wisp_file file = {0};
    const wisp_status status = search_path_read(files, name, MAX_ENT_BYTES, &file);
    char *text = must(text_from_file(file.data, file.size));
    EntityList entities = {0};
    const size_t broken_line = entity_list_parse(&entities, text);
    const bool is_whole = status == WISP_OK && broken_line == 0 && entities.count > 0;
    if (broken_line > 0)
        log_warning(load->log, "%s: broken at line %zu; using the map's own entities", name,
                    broken_line);
    else if (status == WISP_OK && entities.count == 0)
        log_warning(load->log, "%s: it has no entities; using the map's own", name);
    else if (status != WISP_OK && status != WISP_ERROR_NOT_FOUND)
        log_warning(load->log, "%s: %s", name,
                    file.cause ? file.cause : "it is over the limit of 64 MiB");
    if (is_whole)
        load->map->entities = entities;
    else
        entity_list_free(&entities);
    free(text);
    free((void *)file.data);
    free(name);
    return is_whole;
}

static bool read_entities(const BspLoad *load, const SearchPath *files) {
    if (read_ent_file(load, files))
        return true;
    char *text = string_prefix((const char *)load->entity_lump.data, load->entity_lump.size);
    const size_t broken_line = entity_list_parse(&load->map->entities, text);
    free(text);
    return broken_line == 0 ||
           bsp_fail(load, "the entities lump is broken at line %zu", broken_line);
}

// Doors, lifts and walls stand where the editor left them. Triggers are not meant to be seen.
static void place_brush_entities(const BspLoad *load) {
    const EntityList *entities = &load->map->entities;
    for (size_t i = 0; i < entities->count; i++) {
        const char *model = entity_text(&entities->items[i], "model");
        double number;
        if (*model != '*' || !parse_number(model + 1, &number) || number < 1 ||
            number >= (double)load->bsp->models.count ||
            text_starts_with(entity_text(&entities->items[i], "classname"), "trigger_"))
            continue;
        BspModel *brush = &load->bsp->models.items[(size_t)number];
        brush->is_shown = true;
        parse_floats(entity_text(&entities->items[i], "origin"), 3, brush->offset.raw);
    }
}

static wisp_vertex make_vertex(const Map *map, const BspFace *face, vec3s corner) {
    const Mesh *mesh = &map->mesh;
    const wisp_material *material = &mesh->materials.items[bsp_face_material(map, face)];
    const int32_t texture_size[] = {material->width, material->height};
    const int32_t lightmap_size[] = {mesh->lightmap_width, mesh->lightmap_height};
    wisp_vertex vertex = {.position = {corner.x, corner.y, corner.z}};
    for (int axis = 0; axis < 2; axis++) {
        const double texel = bsp_texel_at(map->data, face, axis, corner);
        const double luxel =
            face->light_offset < 0 ? 0 : texel / LUXEL_UNITS - face->first_luxel[axis];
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
        if (!mesh_close_polygon(mesh, face->edges.count, bsp_face_material(load->map, face)))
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
            surface->index_count = model->is_shown ? surface->index_count : 0;
            move_surface(mesh, surface, model->offset);
        }
    }
}

// Lacking a player start: the middle of a room, or a look at a lone brush model from outside.
static void place_eye(Map *map, const Bsp *bsp) {
    static const char *const starts[] = {"info_player_start", "info_player_deathmatch",
                                         "info_player_coop"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const Dictionary *start = entity_list_find(&map->entities, starts[i]);
        if (start) {
            parse_floats(entity_text(start, "origin"), 3, map->start.raw);
            map->start.z += EYE_HEIGHT;
            map->starts_on_foot = true;
            map->start_angles.y = (float)entity_number(start, "angle");
            return;
        }
    }
    const Extent extent = bsp->models.items[0].extent;
    map->start = glms_vec3_center(extent.least, extent.most);
    if (bsp_leaf_at(bsp, map->start)->contents == CONTENTS_SOLID) {
        const float size = glms_vec3_distance(extent.least, extent.most);
        map->start = glms_vec3_add(map->start, (vec3s){{-size, -size, size * 0.8F}});
        map->start_angles = (vec3s){{30, 45, 0}};
    }
}

bool bsp_load(Map *map, Reader file, const MapRequest *request) {
    Bsp *bsp = must(calloc(1, sizeof *bsp));
    bsp->marked_leaf = -1;
    map->kind = &BSP_KIND;
    map->data = bsp;
    BspLoad load = {.map = map, .bsp = bsp, .log = request->log};

    if (!bsp_read_lumps(&load, file) || !read_entities(&load, request->files))
        return false;
    bsp_read_lit(&load, request->files);
    if (!bsp_make_materials(&load, request->palette) || !bsp_make_lightmap(&load) ||
        !add_faces(&load))
        return false;
    if (request->with_entities)
        place_brush_entities(&load);
    settle_brush_entities(bsp, &map->mesh);
    place_eye(map, bsp);
    return true;
}
