// What is in the way of a point or of the player.
#include "engine/maps/bsp.h"

enum { MOST_STEPS = 1 << 18 };
static const float HAIR = 1.0F / 32; // the gap that a trace leaves before a wall

typedef struct Ray {
    const Bsp *bsp;
    Hull hull;
    vec3s from, to;
    int32_t steps_left; // shared branches could otherwise make one trace take minutes
    bool has_been_free;
    Trace trace; // where it entered the part now being walked
} Ray;

// Exact at both ends, so that the next trace starts on the side where this one ended.
static float height_at(float from, float to, float fraction) {
    return from == to ? from : from * (1 - fraction) + to * fraction;
}

// Walks the leaves between two fractions of the way, in order. True on a hit.
static bool trace_branch(Ray *ray, int32_t index, float start, float end) {
    const Bsp *bsp = ray->bsp;
    if (ray->steps_left-- <= 0)
        return false;
    if (index < 0) {
        const int32_t contents =
            ray->hull == HULL_PLAYER ? index : bsp->leaves.items[-1 - index].contents;
        const bool blocks = is_opaque(contents);
        ray->trace.starts_solid |= blocks && !ray->has_been_free;
        ray->has_been_free |= !blocks;
        ray->trace.is_sky = contents == CONTENTS_SKY;
        return blocks && ray->has_been_free;
    }
    const BspNode *node = &(ray->hull == HULL_PLAYER ? bsp->clip_nodes : bsp->nodes).items[index];
    const float from = bsp_height_over(bsp, node->plane, ray->from);
    const float to = bsp_height_over(bsp, node->plane, ray->to);
    const bool starts_behind = height_at(from, to, start) < 0;
    if (starts_behind == (height_at(from, to, end) < 0))
        return trace_branch(ray, node->children[starts_behind], start, end);
    const float crossing = CLAMP(from / (from - to), start, end);
    if (trace_branch(ray, node->children[starts_behind], start, crossing))
        return true;
    const vec3s normal = bsp->planes.items[node->plane].normal;
    ray->trace.fraction = MAX(crossing - HAIR / fabsf(from - to), 0);
    ray->trace.normal = starts_behind ? glms_vec3_negate(normal) : normal;
    return trace_branch(ray, node->children[!starts_behind], crossing, end);
}

// Notes the hit if the ray enters the solid before `*nearest` of its way.
static void trace_solid(Ray *ray, const Solid *solid, float *nearest) {
    float enters = -1, leaves = 1;
    Trace hit = ray->trace;
    for (uint32_t plane = solid->planes.first; plane < solid->planes.first + solid->planes.count;
         plane++) {
        const float from = bsp_height_over(ray->bsp, plane, ray->from);
        const float to = bsp_height_over(ray->bsp, plane, ray->to);
        if (from >= 0 && to >= 0)
            return;
        if (from < 0) {
            leaves = to < 0 ? leaves : fminf(leaves, from / (from - to));
        } else if (from / (from - to) > enters) {
            enters = from / (from - to);
            hit.fraction = fmaxf((from - HAIR) / (from - to), 0);
            hit.normal = ray->bsp->planes.items[plane].normal;
        }
    }
    if (enters < 0) {
        ray->trace.starts_solid = true;
    } else if (enters <= leaves && enters < *nearest) {
        *nearest = enters;
        ray->trace = hit;
    }
}

static Trace trace_solids(Ray *ray, Run solids) {
    const Extent span = extent_with((Extent){ray->from, ray->from}, ray->to);
    float nearest = INFINITY;
    ray->trace.fraction = 1;
    for (uint32_t i = solids.first; i < solids.first + solids.count; i++)
        if (extents_meet(ray->bsp->solids.items[i].extent, span, 1))
            trace_solid(ray, &ray->bsp->solids.items[i], &nearest);
    return ray->trace;
}

static Trace trace_model(Ray *ray, const BspModel *model, vec3s from, vec3s to) {
    const bool is_player = ray->hull == HULL_PLAYER;
    vec3s offset = model->offset;
    offset.z -= is_player && ray->bsp->format == BSP_HALF_LIFE ? HALF_LIFE_LIFT : 0;
    *ray = (Ray){ray->bsp, ray->hull, glms_vec3_sub(from, offset), glms_vec3_sub(to, offset),
                 .steps_left = ray->steps_left};
    if (is_player && ray->bsp->format == BSP_SOURCE)
        return trace_solids(ray, model->solids);
    if (trace_branch(ray, is_player ? model->head_clip_node : model->head_node, 0, 1))
        return ray->trace;
    return (Trace){.fraction = 1, .starts_solid = ray->trace.starts_solid};
}

Trace bsp_trace_model(const Bsp *bsp, const BspModel *model, vec3s from, vec3s to) {
    return trace_model(&(Ray){bsp, HULL_POINT, .steps_left = MOST_STEPS}, model, from, to);
}

static Trace trace_models(const Bsp *bsp, Hull hull, vec3s from, vec3s to) {
    Ray ray = {bsp, hull, .steps_left = MOST_STEPS};
    Trace nearest = {.fraction = 1};
    for (size_t i = 0; i < bsp->models.count && ray.steps_left > 0; i++) {
        if (!bsp->models.items[i].stops[hull])
            continue;
        const Trace trace = trace_model(&ray, &bsp->models.items[i], from, to);
        const bool starts_solid = nearest.starts_solid || trace.starts_solid;
        nearest = trace.fraction < nearest.fraction ? trace : nearest;
        nearest.starts_solid = starts_solid;
    }
    return nearest;
}

// A start that only touches a wall, or is in it by rounding, is taken from just outside it.
Trace bsp_trace(const Map *map, Hull hull, vec3s from, vec3s to) {
    const Trace trace = trace_models(map->data, hull, from, to);
    for (int corner = 0; trace.starts_solid && corner < 8; corner++) {
        const vec3s way = {{corner & 1 ? -1 : 1, corner & 2 ? -1 : 1, corner & 4 ? -1 : 1}};
        const Trace nudged = trace_models(map->data, hull, glms_vec3_muladds(way, HAIR / 2, from),
                                          glms_vec3_muladds(way, HAIR / 2, to));
        if (!nudged.starts_solid)
            return nudged;
    }
    return trace;
}

bool bsp_is_in_liquid(const Map *map, vec3s point) {
    const Bsp *bsp = map->data;
    const int32_t contents = bsp_leaf_at(bsp, point)->contents;
    bool is_wet = contents <= CONTENTS_WATER && contents != CONTENTS_SKY; // currents too
    for (size_t i = 1; !is_wet && i < bsp->models.count; i++) {
        const BspModel *model = &bsp->models.items[i];
        is_wet = model->is_liquid &&
                 bsp_leaf_in(bsp, model, glms_vec3_sub(point, model->offset))->contents !=
                     CONTENTS_EMPTY;
    }
    return is_wet;
}
