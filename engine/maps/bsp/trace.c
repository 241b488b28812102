#include "engine/maps/bsp/trace.h"

enum { MAX_STEPS = 1 << 18 };
static const float TRACE_GAP = 1.0F / 32; // the units that a trace stops short of a wall

typedef struct TraceState {
    const Bsp *bsp;
    Hull hull;
    vec3s from, to;
    // A file may share branches between nodes, so that without a limit one trace could take
    // minutes.
    int32_t steps_left;
    bool has_left_solid;
    Trace trace; // describes the last plane that the trace crossed
} TraceState;

// Interpolates a distance from a plane. The result is exact at both ends, so that the next trace
// starts on the side of the plane where this one ended.
static float distance_at(float from, float to, float fraction) {
    return from == to ? from : from * (1 - fraction) + to * fraction;
}

// Visits the leaves between two fractions of the trace, in order. Returns true on a hit.
static bool trace_branch(TraceState *state, int32_t index, float start, float end) {
    const Bsp *bsp = state->bsp;
    if (state->steps_left-- <= 0)
        return false;
    if (index < 0) {
        const int32_t contents =
            state->hull == HULL_PLAYER ? index : bsp->leaves.items[-1 - index].contents;
        const bool blocks = contents_are_opaque(contents);
        state->trace.starts_solid |= blocks && !state->has_left_solid;
        state->has_left_solid |= !blocks;
        state->trace.is_sky = contents == CONTENTS_SKY;
        return blocks && state->has_left_solid;
    }
    const BspNode *node = &(state->hull == HULL_PLAYER ? bsp->clip_nodes : bsp->nodes).items[index];
    const float from = bsp_plane_distance(bsp, node->plane, state->from);
    const float to = bsp_plane_distance(bsp, node->plane, state->to);
    const bool starts_behind = distance_at(from, to, start) < 0;
    if (starts_behind == (distance_at(from, to, end) < 0))
        return trace_branch(state, node->children[starts_behind], start, end);
    const float crossing = CLAMP(from / (from - to), start, end);
    if (trace_branch(state, node->children[starts_behind], start, crossing))
        return true;
    const vec3s normal = bsp->planes.items[node->plane].normal;
    state->trace.fraction = MAX(crossing - TRACE_GAP / fabsf(from - to), 0);
    state->trace.normal = starts_behind ? glms_vec3_negate(normal) : normal;
    return trace_branch(state, node->children[!starts_behind], crossing, end);
}

// Records a hit if the trace enters the brush before the fraction `*nearest`.
static void trace_brush(TraceState *state, const CollisionBrush *brush, float *nearest) {
    float enters = -1, leaves = 1;
    Trace hit = state->trace;
    for (uint32_t plane = brush->planes.first; plane < brush->planes.first + brush->planes.count;
         plane++) {
        const float from = bsp_plane_distance(state->bsp, plane, state->from);
        const float to = bsp_plane_distance(state->bsp, plane, state->to);
        if (from >= 0 && to >= 0)
            return;
        if (from < 0) {
            leaves = to < 0 ? leaves : fminf(leaves, from / (from - to));
        } else if (from / (from - to) > enters) {
            enters = from / (from - to);
            hit.fraction = fmaxf((from - TRACE_GAP) / (from - to), 0);
            hit.normal = state->bsp->planes.items[plane].normal;
        }
    }
    if (enters < 0) {
        state->trace.starts_solid = true;
    } else if (enters <= leaves && enters < *nearest) {
        *nearest = enters;
        state->trace = hit;
    }
}

static Trace trace_brushes(TraceState *state, BspRange range) {
    const Extent span = extent_with((Extent){state->from, state->from}, state->to);
    float nearest = INFINITY;
    state->trace.fraction = 1;
    for (uint32_t i = range.first; i < range.first + range.count; i++)
        if (extents_overlap(state->bsp->collision_brushes.items[i].extent, span, 1))
            trace_brush(state, &state->bsp->collision_brushes.items[i], &nearest);
    return state->trace;
}

static Trace trace_model(TraceState *state, const BspModel *model, vec3s from, vec3s to) {
    const bool is_player = state->hull == HULL_PLAYER;
    vec3s offset = model->offset;
    offset.z -= is_player && state->bsp->format == BSP_HALF_LIFE ? HALF_LIFE_ORIGIN_OFFSET : 0;
    *state = (TraceState){state->bsp, state->hull, glms_vec3_sub(from, offset),
                          glms_vec3_sub(to, offset), .steps_left = state->steps_left};
    if (is_player && state->bsp->format == BSP_SOURCE)
        return trace_brushes(state, model->collision_brushes);
    if (trace_branch(state, is_player ? model->head_clip_node : model->head_node, 0, 1))
        return state->trace;
    return (Trace){.fraction = 1, .starts_solid = state->trace.starts_solid};
}

Trace bsp_trace_model(const Bsp *bsp, const BspModel *model, vec3s from, vec3s to) {
    return trace_model(&(TraceState){bsp, HULL_POINT, .steps_left = MAX_STEPS}, model, from, to);
}

static Trace trace_models(const Bsp *bsp, Hull hull, vec3s from, vec3s to) {
    TraceState state = {bsp, hull, .steps_left = MAX_STEPS};
    Trace nearest = {.fraction = 1};
    for (size_t i = 0; i < bsp->models.count && state.steps_left > 0; i++) {
        if (!bsp->models.items[i].stops[hull] || bsp->models.items[i].is_open)
            continue;
        const Trace trace = trace_model(&state, &bsp->models.items[i], from, to);
        const bool starts_solid = nearest.starts_solid || trace.starts_solid;
        nearest = trace.fraction < nearest.fraction ? trace : nearest;
        nearest.starts_solid = starts_solid;
    }
    return nearest;
}

// A start that only touches a wall, or is inside it through rounding, is moved just outside it.
Trace bsp_trace(const Map *map, Hull hull, vec3s from, vec3s to) {
    const Trace trace = trace_models(map->data, hull, from, to);
    for (int corner = 0; trace.starts_solid && corner < 8; corner++) {
        const vec3s direction = {{corner & 1 ? -1 : 1, corner & 2 ? -1 : 1, corner & 4 ? -1 : 1}};
        const Trace nudged =
            trace_models(map->data, hull, glms_vec3_muladds(direction, TRACE_GAP / 2, from),
                         glms_vec3_muladds(direction, TRACE_GAP / 2, to));
        if (!nudged.starts_solid)
            return nudged;
    }
    return trace;
}

bool bsp_is_in_liquid(const Map *map, vec3s point) {
    const Bsp *bsp = map->data;
    const int32_t contents = bsp_leaf_at(bsp, point)->contents;
    // Contents below CONTENTS_SKY are water with a current.
    bool is_in_liquid = contents <= CONTENTS_WATER && contents != CONTENTS_SKY;
    for (size_t i = 1; !is_in_liquid && i < bsp->models.count; i++) {
        const BspModel *model = &bsp->models.items[i];
        is_in_liquid = model->is_liquid &&
                       bsp_leaf_in(bsp, model, glms_vec3_sub(point, model->offset))->contents !=
                           CONTENTS_EMPTY;
    }
    return is_in_liquid;
}
