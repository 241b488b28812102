// From seams to the polygons that are drawn: only those that can be seen, and as few as may be.
#include "engine/maps/source/source.h"

static uint32_t leaf_of(const Source *source, const Dictionary *entity) {
    const Bsp *bsp = source->load.bsp;
    const vec3s above = glms_vec3_add(entity_origin(entity), (vec3s){{0, 0, 1}});
    return (uint32_t)(bsp_leaf_at(bsp, above) - bsp->leaves.items);
}

// Makes solid all that no entity can reach, which in a sealed map is the whole outside. Without
// a player start there is no telling where the eye will be.
static void fill_unreached(Source *source) {
    const EntityList *entities = &source->load.map->entities;
    const Dictionary *start = entity_list_find_start(entities);
    if (!start || cell_stuff(source->cells.items[leaf_of(source, start)]) >= STUFF_SKY)
        return;
    bool *is_reached = must(calloc(source->cells.count, sizeof *is_reached));
    for (size_t i = 0; i < entities->count; i++) {
        const Dictionary *entity = &entities->items[i];
        if (entity == start ||
            (*entity_text(entity, "origin") && *entity_text(entity, "model") != '*'))
            is_reached[source_region(source, leaf_of(source, entity))] = true;
    }
    for (uint32_t i = 0; i < source->cells.count; i++)
        if (cell_stuff(source->cells.items[i]) < STUFF_SKY && !is_reached[source_region(source, i)])
            source->load.bsp->leaves.items[i].contents = CONTENTS_SOLID;
    free(is_reached);
}

static uint32_t texinfo_facing(const Source *source, const Brush *brush, Point normal) {
    const Side *sides = &source->sides.items[brush->sides.first], *best = NULL;
    for (uint32_t i = 0; i < brush->sides.count; i++)
        if (!best || best->polygon.count == 0 ||
            (sides[i].polygon.count > 0 &&
             point_dot(sides[i].plane.normal, normal) > point_dot(best->plane.normal, normal)))
            best = &sides[i];
    return best ? best->texinfo : 0;
}

static Point normal_of(const Bsp *bsp, const BspFace *face) {
    const vec3s normal = bsp_face_normal(bsp, face);
    return (Point){{normal.x, normal.y, normal.z}};
}

static bool look_alike(const Bsp *bsp, const BspFace *a, const BspFace *b) {
    const BspTexinfo *first = &bsp->texinfos.items[a->texinfo],
                     *second = &bsp->texinfos.items[b->texinfo];
    bool is_alike = a->faces_back == b->faces_back && first->texture == second->texture;
    for (int i = 0; is_alike && i < 8; i++)
        is_alike = first->axes[i / 4][i % 4] == second->axes[i / 4][i % 4];
    return is_alike;
}

// Adds it to a node's facings, after it has swallowed all those that it can.
static void merge_in(Source *source, Facings *facings, Facing facing) {
    const Bsp *bsp = source->load.bsp;
    const Point normal = normal_of(bsp, &facing.face);
    facing.extent = polygon_extent(&facing.polygon);
    for (size_t i = facings->count; i-- > 0 && source_spend(source, 1);) {
        Facing *other = &facings->items[i];
        if (extents_meet(facing.extent, other->extent, 1) &&
            look_alike(bsp, &facing.face, &other->face) &&
            source_spend(source, facing.polygon.count * other->polygon.count) &&
            polygon_merge(&facing.polygon, &other->polygon, normal)) {
            facing.extent = extent_join(facing.extent, other->extent);
            polygon_free(&other->polygon);
            *other = facings->items[--facings->count];
            i = facings->count;
        }
    }
    MUST_PUSH(*facings, facing);
}

// The stronger stuff shows its side to the weaker, and a liquid is seen from below as well.
static void face_seam(Source *source, const Seam *seam, Facings *facings) {
    const Bsp *bsp = source->load.bsp;
    const Cell front = source->cells.items[seam->leaves[0]],
               back = source->cells.items[seam->leaves[1]];
    BspFace face = {.plane = bsp->nodes.items[seam->node].plane,
                    .faces_back = cell_stuff(front) > cell_stuff(back)};
    const Brush *brush = face.faces_back ? front.brush : back.brush;
    face.texinfo = texinfo_facing(source, brush, normal_of(bsp, &face));
    if (bsp->leaves.items[seam->leaves[face.faces_back]].contents == CONTENTS_SOLID ||
        bsp_face_texture(bsp, &face)->is_hidden)
        return;
    for (int side = 0; side < (brush->stuff < STUFF_FENCE ? 2 : 1); side++) {
        Facing facing = {.polygon = polygon_copy(&seam->polygon), .face = face};
        if (face.faces_back)
            polygon_reverse(&facing.polygon);
        merge_in(source, facings, facing);
        face.faces_back = !face.faces_back;
    }
}

// Takes it, and halves it until it is small enough.
static void add_facing(Source *source, Facing facing) {
    facing.extent = polygon_extent(&facing.polygon);
    const vec3s size = glms_vec3_sub(facing.extent.most, facing.extent.least);
    if (source->facings.count + source->load.bsp->faces.count >= MOST_FACES && !source->has_failed)
        source->has_failed =
            !bsp_fail(&source->load, "it is over the limit of %d faces", MOST_FACES);
    if (source->has_failed || glms_vec3_max(size) <= LONGEST_FACE) {
        MUST_PUSH(source->facings, facing);
        return;
    }
    const int axis = widest_axis(size);
    Plane middle = {.distance =
                        64 * roundf((facing.extent.least.raw[axis] + size.raw[axis] / 2) / 64)};
    middle.normal.at[axis] = 1;
    Facing half = facing;
    half.polygon = polygon_behind(&facing.polygon, plane_flip(middle));
    polygon_clip(&facing.polygon, middle);
    add_facing(source, facing);
    add_facing(source, half);
}

void source_make_facings(Source *source) {
    Bsp *bsp = source->load.bsp;
    if (bsp->models.count == 1)
        fill_unreached(source);
    Facings merged = {0};
    for (size_t i = 0; i < source->seams.count; i++) {
        Seam *seam = &source->seams.items[i];
        if (!source->has_failed)
            face_seam(source, seam, &merged);
        polygon_free(&seam->polygon);
        if (i + 1 < source->seams.count && seam[1].node == seam->node)
            continue;
        const size_t before = source->facings.count;
        while (merged.count > 0)
            add_facing(source, merged.items[--merged.count]);
        bsp->nodes.items[seam->node].faces = (Run){(uint32_t)(bsp->faces.count + before),
                                                   (uint32_t)(source->facings.count - before)};
    }
    source->seams.count = 0;
    free(merged.items);
}
