// The light at a point of a BSP: that of the lightmap below it.
#include "engine/maps/bsp.h"

static const float ABOVE = 1;         // the probe starts this far up, to find a floor that it is on
static const float EDGE_UNITS = 0.1F; // so that no point falls between two faces
static const float FARTHEST_DROP = 65536;
static const float NUDGES[] = {2, 6, 12, 24}; // tried in turn for a point inside a wall

typedef struct Probe {
    const Map *map;
    vec3s from;
    float floor;         // the height of the best face so far
    const BspFace *face; // null until one is found
    vec3s point;         // on that face, in its model's space
} Probe;

static bool is_over(const Bsp *bsp, const BspFace *face, vec3s point) {
    for (uint32_t i = 0; i < face->edges.count; i++) {
        const vec3s a = bsp_face_corner(bsp, face, i);
        const vec3s b = bsp_face_corner(bsp, face, i + 1 < face->edges.count ? i + 1 : 0);
        const float left = (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
        if (left > 0 && left > EDGE_UNITS * hypotf(b.x - a.x, b.y - a.y))
            return false;
    }
    return face->edges.count >= 3;
}

// Takes the highest of these faces that is under the probe, looks up and is no liquid or sky.
static bool try_faces(Probe *probe, Run faces, vec3s offset) {
    const Bsp *bsp = probe->map->data;
    const BspFace *before = probe->face;
    for (uint32_t i = faces.first; i < faces.first + faces.count; i++) {
        const BspFace *face = &bsp->faces.items[i];
        const float up = bsp->planes.items[face->plane].normal.z;
        if ((face->faces_back ? -up : up) < 0.01F)
            continue;
        vec3s point = glms_vec3_sub(probe->from, offset);
        point.z -= bsp_height_over(bsp, face->plane, point) / up;
        const float height = point.z + offset.z;
        if (height > probe->from.z || height <= probe->floor || !is_over(bsp, face, point))
            continue;
        if (bsp_face_texture(bsp, face)->role <= ROLE_FENCE)
            *probe = (Probe){probe->map, probe->from, height, face, point};
    }
    return probe->face != before;
}

// Follows the line from `top` down to `bottom` through the tree, and stops at the first face.
static bool drop_through(Probe *probe, int32_t index, float top, float bottom) {
    const Bsp *bsp = probe->map->data;
    while (index >= 0) {
        const BspNode *node = &bsp->nodes.items[index];
        const float up = bsp->planes.items[node->plane].normal.z;
        const float at_top =
            bsp_height_over(bsp, node->plane, probe->from) + (top - probe->from.z) * up;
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

static bool find_floor(Probe *probe, vec3s from) {
    const Bsp *bsp = probe->map->data;
    if (bsp_leaf_at(bsp, from)->contents == CONTENTS_SOLID)
        return false;
    *probe = (Probe){.map = probe->map, .from = from, .floor = from.z - FARTHEST_DROP};
    drop_through(probe, bsp->models.items[0].head_node, from.z, probe->floor);
    for (size_t i = 1; i < bsp->models.count; i++) {
        const BspModel *model = &bsp->models.items[i];
        const vec3s local = glms_vec3_sub(from, model->offset);
        if (model->is_shown && local.x >= model->extent.least.x &&
            local.x <= model->extent.most.x && local.y >= model->extent.least.y &&
            local.y <= model->extent.most.y)
            try_faces(probe, model->faces, model->offset);
    }
    return probe->face != NULL;
}

// Blends the four luxels around the point, as the world's shader does.
static vec3s light_on_face(const Map *map, const BspFace *face, vec3s point) {
    float luxel[2] = {0};
    for (int axis = 0; axis < 2 && face->light_offset >= 0; axis++) {
        const double along = bsp_luxel_at(map->data, face, axis, point);
        luxel[axis] = (float)CLAMP(along - face->first_luxel[axis], 0, face->luxels[axis] - 1);
    }
    vec3s sum = glms_vec3_zero();
    for (int i = 0; i < 4; i++) {
        const int32_t x = (int32_t)luxel[0] + i % 2, y = (int32_t)luxel[1] + i / 2;
        if (x == face->luxels[0] || y == face->luxels[1])
            continue;
        const float weight = (1 - fabsf(luxel[0] - (float)x)) * (1 - fabsf(luxel[1] - (float)y));
        const Rgba light =
            map->mesh.lightmap[(size_t)(face->light_place[1] + y) * map->mesh.lightmap_width +
                               face->light_place[0] + x];
        sum = glms_vec3_muladds((vec3s){{light.r, light.g, light.b}}, weight / FULL_LIGHT, sum);
    }
    return sum;
}

vec3s bsp_light_at(const Map *map, vec3s point) {
    static const vec3s ways[] = {{{0, 0, 1}},  {{1, 0, 0}},  {{-1, 0, 0}}, {{0, 1, 0}},
                                 {{0, -1, 0}}, {{0, 0, -1}}, {{1, 1, 1}},  {{-1, 1, 1}},
                                 {{1, -1, 1}}, {{-1, -1, 1}}};
    Probe probe = {.map = map};
    point.z += ABOVE;
    bool found = find_floor(&probe, point);
    for (size_t i = 0; !found && i < COUNT_OF(NUDGES) * COUNT_OF(ways); i++)
        found = find_floor(
            &probe, glms_vec3_muladds(ways[i % COUNT_OF(ways)], NUDGES[i / COUNT_OF(ways)], point));
    return found ? light_on_face(map, probe.face, probe.point) : glms_vec3_one();
}
