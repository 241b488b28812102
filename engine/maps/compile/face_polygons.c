#include "engine/maps/compile/face_polygons.h"

#include "engine/maps/bsp/face.h"
#include "engine/maps/compile/portals.h"

enum { MAX_FACES = 500000 };
// No face is longer than this on any axis, so that its lightmap stays within MAX_LUXELS_ACROSS.
static const float MAX_FACE_LENGTH = 1000;

static uint32_t leaf_of(const MapCompiler *compiler, const Dictionary *entity) {
    const Bsp *bsp = compiler->load->bsp;
    const vec3s above = glms_vec3_add(entity_origin(entity), (vec3s){{0, 0, 1}});
    return (uint32_t)(bsp_leaf_at(bsp, above) - bsp->leaves.items);
}

// Makes every leaf solid that no entity can reach, which in a sealed map is the whole outside. A
// map without a player start is left alone, as the eye could be anywhere.
static void fill_unreached(MapCompiler *compiler) {
    const EntityList *entities = &compiler->load->map->entities;
    const Dictionary *start = entity_list_find_start(entities);
    if (!start || leaf_contents(compiler->leaves.items[leaf_of(compiler, start)]) >= BRUSH_SKY)
        return;
    bool *is_reached = must(calloc(compiler->leaves.count, sizeof *is_reached));
    for (size_t i = 0; i < entities->count; i++) {
        const Dictionary *entity = &entities->items[i];
        if (entity == start ||
            (*entity_text(entity, "origin") && *entity_text(entity, "model") != '*'))
            is_reached[portals_region(compiler, leaf_of(compiler, entity))] = true;
    }
    for (uint32_t i = 0; i < compiler->leaves.count; i++)
        if (leaf_contents(compiler->leaves.items[i]) < BRUSH_SKY &&
            !is_reached[portals_region(compiler, i)])
            compiler->load->bsp->leaves.items[i].contents = CONTENTS_SOLID;
    free(is_reached);
}

// The texinfo of the brush's side whose normal is closest to `normal`.
static uint32_t texinfo_facing(const MapCompiler *compiler, const MapBrush *brush, Vec3d normal) {
    const BrushSide *sides = &compiler->sides.items[brush->sides.first], *best = NULL;
    for (uint32_t i = 0; i < brush->sides.count; i++)
        if (!best || best->polygon.count == 0 ||
            (sides[i].polygon.count > 0 &&
             vec3d_dot(sides[i].plane.normal, normal) > vec3d_dot(best->plane.normal, normal)))
            best = &sides[i];
    return best ? best->texinfo : 0;
}

static Vec3d normal_of(const Bsp *bsp, const BspFace *face) {
    const vec3s normal = bsp_face_normal(bsp, face);
    return (Vec3d){{normal.x, normal.y, normal.z}};
}

static bool look_alike(const Bsp *bsp, const BspFace *a, const BspFace *b) {
    const BspTexinfo *first = &bsp->texinfos.items[a->texinfo],
                     *second = &bsp->texinfos.items[b->texinfo];
    bool is_alike = a->faces_back == b->faces_back && first->texture == second->texture;
    for (int i = 0; is_alike && i < 8; i++)
        is_alike = first->axes[i / 4][i % 4] == second->axes[i / 4][i % 4];
    return is_alike;
}

// Adds a polygon to those of one node, after merging into it as many of them as it can.
static void merge_in(MapCompiler *compiler, FacePolygons *face_polygons, FacePolygon face_polygon) {
    const Bsp *bsp = compiler->load->bsp;
    const Vec3d normal = normal_of(bsp, &face_polygon.face);
    face_polygon.extent = polygon_extent(&face_polygon.polygon);
    for (size_t i = face_polygons->count; i-- > 0 && compiler_count_steps(compiler, 1);) {
        FacePolygon *other = &face_polygons->items[i];
        if (extents_overlap(face_polygon.extent, other->extent, 1) &&
            look_alike(bsp, &face_polygon.face, &other->face) &&
            compiler_count_steps(compiler, face_polygon.polygon.count * other->polygon.count) &&
            polygon_merge(&face_polygon.polygon, &other->polygon, normal)) {
            face_polygon.extent = extent_union(face_polygon.extent, other->extent);
            polygon_free(&other->polygon);
            *other = face_polygons->items[--face_polygons->count];
            i = face_polygons->count;
        }
    }
    MUST_PUSH(*face_polygons, face_polygon);
}

// A portal shows the side of the brush with the higher contents. A liquid's surface gets a second
// face, to be seen from inside.
static void add_portal_faces(MapCompiler *compiler, const Portal *portal,
                             FacePolygons *face_polygons) {
    const Bsp *bsp = compiler->load->bsp;
    const CompilerLeaf front = compiler->leaves.items[portal->leaves[0]],
                       back = compiler->leaves.items[portal->leaves[1]];
    BspFace face = {.plane = bsp->nodes.items[portal->node].plane,
                    .faces_back = leaf_contents(front) > leaf_contents(back)};
    const MapBrush *brush = face.faces_back ? front.brush : back.brush;
    face.texinfo = texinfo_facing(compiler, brush, normal_of(bsp, &face));
    if (bsp->leaves.items[portal->leaves[face.faces_back]].contents == CONTENTS_SOLID ||
        bsp_face_texture(bsp, &face)->is_hidden)
        return;
    for (int side = 0; side < (brush->contents < BRUSH_FENCE ? 2 : 1); side++) {
        FacePolygon face_polygon = {.polygon = polygon_copy(&portal->polygon), .face = face};
        if (face.faces_back)
            polygon_reverse(&face_polygon.polygon);
        merge_in(compiler, face_polygons, face_polygon);
        face.faces_back = !face.faces_back;
    }
}

// Halves the polygon until its parts are within MAX_FACE_LENGTH, and adds them to the model. Takes
// ownership of the polygon.
static void add_subdivided(MapCompiler *compiler, FacePolygon face_polygon) {
    face_polygon.extent = polygon_extent(&face_polygon.polygon);
    const vec3s size = glms_vec3_sub(face_polygon.extent.max, face_polygon.extent.min);
    if (compiler->face_polygons.count + compiler->load->bsp->faces.count >= MAX_FACES &&
        !compiler->has_failed)
        compiler->has_failed =
            !bsp_load_fail(compiler->load, "it is over the limit of %d faces", MAX_FACES);
    if (compiler->has_failed || glms_vec3_max(size) <= MAX_FACE_LENGTH) {
        MUST_PUSH(compiler->face_polygons, face_polygon);
        return;
    }
    const int axis = dominant_axis(size);
    Plane3d middle = {
        .distance = 64 * roundf((face_polygon.extent.min.raw[axis] + size.raw[axis] / 2) / 64)};
    middle.normal.raw[axis] = 1;
    FacePolygon half = face_polygon;
    half.polygon = polygon_behind(&face_polygon.polygon, plane_flip(middle));
    polygon_clip(&face_polygon.polygon, middle);
    add_subdivided(compiler, face_polygon);
    add_subdivided(compiler, half);
}

void face_polygons_make(MapCompiler *compiler) {
    Bsp *bsp = compiler->load->bsp;
    if (bsp->models.count == 1)
        fill_unreached(compiler);
    FacePolygons merged = {0};
    for (size_t i = 0; i < compiler->portals.count; i++) {
        Portal *portal = &compiler->portals.items[i];
        if (!compiler->has_failed)
            add_portal_faces(compiler, portal, &merged);
        polygon_free(&portal->polygon);
        if (i + 1 < compiler->portals.count && portal[1].node == portal->node)
            continue;
        const size_t before = compiler->face_polygons.count;
        while (merged.count > 0)
            add_subdivided(compiler, merged.items[--merged.count]);
        bsp->nodes.items[portal->node].faces =
            (BspRange){(uint32_t)(bsp->faces.count + before),
                       (uint32_t)(compiler->face_polygons.count - before)};
    }
    compiler->portals.count = 0;
    free(merged.items);
}
