#include "engine/maps/bsp/light_probe.h"

#include "engine/maps/bsp/face.h"

// The probe starts this far above the point, so that it finds a floor that the point lies on.
static const float START_HEIGHT = 1;
// Faces count as this much wider than they are, so that no point falls between two of them.
static const float EDGE_TOLERANCE = 0.1F;
static const float MAX_DROP = 65536;
// A point that has no floor, as inside a wall, is moved by each of these distances in turn.
static const float NUDGES[] = {2, 6, 12, 24};

typedef struct FloorProbe {
    const Map *map;
    vec3s from;
    float floor;         // the height of the best face so far
    const BspFace *face; // null until one is found
    vec3s point;         // on that face, in its model's space
} FloorProbe;

static bool is_above_face(const Bsp *bsp, const BspFace *face, vec3s point) {
    for (uint32_t i = 0; i < face->edges.count; i++) {
        const vec3s a = bsp_face_corner(bsp, face, i);
        const vec3s b = bsp_face_corner(bsp, face, i + 1 < face->edges.count ? i + 1 : 0);
        const float left = (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
        if (left > 0 && left > EDGE_TOLERANCE * hypotf(b.x - a.x, b.y - a.y))
            return false;
    }
    return face->edges.count >= 3;
}

// Keeps the highest of these faces that is under the probe, faces upwards and is lit. Returns
// whether one was higher than the best so far.
static bool try_faces(FloorProbe *probe, BspRange faces, vec3s offset) {
    const Bsp *bsp = probe->map->data;
    const BspFace *before = probe->face;
    for (uint32_t i = faces.first; i < faces.first + faces.count; i++) {
        const BspFace *face = &bsp->faces.items[i];
        const float up = bsp->planes.items[face->plane].normal.z;
        if ((face->faces_back ? -up : up) < 0.01F)
            continue;
        vec3s point = glms_vec3_sub(probe->from, offset);
        point.z -= bsp_plane_distance(bsp, face->plane, point) / up;
        const float height = point.z + offset.z;
        if (height > probe->from.z || height <= probe->floor || !is_above_face(bsp, face, point))
            continue;
        if (bsp_face_texture(bsp, face)->role <= ROLE_FENCE)
            *probe = (FloorProbe){probe->map, probe->from, height, face, point};
    }
    return probe->face != before;
}

// Follows the line from `top` down to `bottom` through the tree, and stops at the first face.
static bool drop_through(FloorProbe *probe, int32_t index, float top, float bottom) {
    const Bsp *bsp = probe->map->data;
    while (index >= 0) {
        const BspNode *node = &bsp->nodes.items[index];
        const float up = bsp->planes.items[node->plane].normal.z;
        const float at_top =
            bsp_plane_distance(bsp, node->plane, probe->from) + (top - probe->from.z) * up;
        const bool starts_behind = at_top < 0;
        if (starts_behind == (at_top + (bottom - top) * up < 0)) {
            index = node->children[starts_behind];
            continue;
        }
        const float crossing = top - at_top / up;
        if (drop_through(probe, node->children[starts_behind], top, crossing) ||
            try_faces(probe, node->faces, glms_vec3_zero()))
            return true;
        index = node->children[!starts_behind];
        top = crossing;
    }
    return false;
}

static bool find_floor(FloorProbe *probe, vec3s from) {
    const Bsp *bsp = probe->map->data;
    if (bsp_leaf_at(bsp, from)->contents == CONTENTS_SOLID)
        return false;
    *probe = (FloorProbe){.map = probe->map, .from = from, .floor = from.z - MAX_DROP};
    drop_through(probe, bsp->models.items[0].head_node, from.z, probe->floor);
    for (size_t i = 1; i < bsp->models.count; i++) {
        const BspModel *model = &bsp->models.items[i];
        const vec3s local = glms_vec3_sub(from, model->offset);
        if (model->is_shown && local.x >= model->extent.min.x && local.x <= model->extent.max.x &&
            local.y >= model->extent.min.y && local.y <= model->extent.max.y)
            try_faces(probe, model->faces, model->offset);
    }
    return probe->face != NULL;
}

// Blends the four luxels around the point in one of the face's lightmaps, as the world's shader
// does.
static wisp_light_part part_on_face(const Bsp *bsp, const BspFace *face, size_t lightmap,
                                    vec3s point) {
    float luxel[2];
    for (int axis = 0; axis < 2; axis++) {
        const double along = bsp_luxel_at(bsp, face, axis, point);
        luxel[axis] = (float)CLAMP(along - face->first_luxel[axis], 0, face->luxels[axis] - 1);
    }
    const size_t first = (size_t)face->light_offset + lightmap * face->luxels[0] * face->luxels[1];
    wisp_light_part part = {.style = face->styles[lightmap]};
    for (int i = 0; i < 4; i++) {
        const int32_t x = (int32_t)luxel[0] + i % 2, y = (int32_t)luxel[1] + i / 2;
        if (x == face->luxels[0] || y == face->luxels[1])
            continue;
        const float weight = (1 - fabsf(luxel[0] - (float)x)) * (1 - fabsf(luxel[1] - (float)y));
        const uint8_t *light = &bsp->lighting.data[3 * (first + (size_t)y * face->luxels[0] + x)];
        glm_vec3_muladds((vec3){light[0], light[1], light[2]}, weight / FULL_LIGHT, part.color);
    }
    return part;
}

// A face without a lightmap has one even luxel in the mesh's.
static uint32_t parts_on_face(const Map *map, const BspFace *face, vec3s point,
                              wisp_light_part *parts) {
    _Static_assert((int)FACE_STYLES <= WISP_MAX_LIGHT_PARTS, "a part for each style");
    const size_t count = bsp_face_style_count(face);
    for (size_t i = 0; i < count; i++)
        parts[i] = part_on_face(map->data, face, i, point);
    if (count > 0)
        return (uint32_t)count;
    const Rgba even =
        map->mesh.lightmap[(size_t)face->lightmap_corner[1] * map->mesh.lightmap_width +
                           face->lightmap_corner[0]];
    parts[0] = steady_light((float)even.r / FULL_LIGHT);
    return 1;
}

uint32_t bsp_light_parts_at(const Map *map, vec3s point, wisp_light_part *parts) {
    static const vec3s directions[] = {{{0, 0, 1}},  {{1, 0, 0}},  {{-1, 0, 0}}, {{0, 1, 0}},
                                       {{0, -1, 0}}, {{0, 0, -1}}, {{1, 1, 1}},  {{-1, 1, 1}},
                                       {{1, -1, 1}}, {{-1, -1, 1}}};
    FloorProbe probe = {.map = map};
    point.z += START_HEIGHT;
    bool found = find_floor(&probe, point);
    for (size_t i = 0; !found && i < COUNT_OF(NUDGES) * COUNT_OF(directions); i++)
        found = find_floor(&probe, glms_vec3_muladds(directions[i % COUNT_OF(directions)],
                                                     NUDGES[i / COUNT_OF(directions)], point));
    parts[0] = steady_light(1);
    return found ? parts_on_face(map, probe.face, probe.point, parts) : 1;
}
