#include "engine/maps/light/ray_packet.h"

#include "engine/maps/bsp/trace.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// The result of comparing two RayLanes: all bits of a lane are set, or none.
typedef int32_t RayMask __attribute__((vector_size(sizeof(RayLanes))));

// The part of each ray that lies inside a node, as fractions of the ray. A ray that misses the node
// has an end of -1, which is below any start.
typedef struct RaySpans {
    RayLanes start[PACKET_GROUPS], end[PACKET_GROUPS];
    uint32_t groups; // a bit for each group that has a ray in the node; the others are not set
} RaySpans;

// Gathers a mask into one bit for each lane.
static uint32_t mask_bits(RayMask mask) {
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_ps((RayLanes)mask);
#else
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

static RayLanes select_lanes(RayMask mask, RayLanes if_set, RayLanes if_clear) {
    return (RayLanes)((mask & (RayMask)if_set) | (~mask & (RayMask)if_clear));
}

// The axis that the plane's normal runs along, or -1 if it is slanted. Most planes are axial.
static int plane_axis(BspPlane plane) {
    const int x = plane.normal.x != 0, y = plane.normal.y != 0, z = plane.normal.z != 0;
    return x + y + z == 1 ? y + 2 * z : -1;
}

// The distances from a plane to a group of points. `axis` is the plane's, from plane_axis.
static inline RayLanes plane_distances(const PacketFloats points[3], int group,
                                       const BspPlane *plane, int axis) {
    if (axis >= 0)
        return points[axis].groups[group] * plane->normal.raw[axis] - plane->distance;
    return points[0].groups[group] * plane->normal.x + points[1].groups[group] * plane->normal.y +
           points[2].groups[group] * plane->normal.z - plane->distance;
}

// Records a hit for each ray that enters an opaque leaf before its nearest hit so far.
static void hit_leaf(RayPacket *packet, const RaySpans *spans, bool is_sky) {
    // A ray that reaches the leaf only at its very end has still hit it, so it must not get 1.
    const RayLanes almost_one = (RayLanes){0} + (1 - FLT_EPSILON);
    for (uint32_t left = spans->groups; left; left &= left - 1) {
        const int g = __builtin_ctz(left);
        RayLanes *fraction = &packet->fraction.groups[g];
        const RayLanes entry = select_lanes(spans->start[g] < 1, spans->start[g], almost_one);
        const RayMask hits = (spans->start[g] <= spans->end[g]) & (entry < *fraction);
        *fraction = select_lanes(hits, entry, *fraction);
        const uint64_t bits = (uint64_t)mask_bits(hits) << RAY_LANES * g;
        packet->is_sky = is_sky ? packet->is_sky | bits : packet->is_sky & ~bits;
    }
}

// Drops the rays that have hit something before they reach these spans.
static void drop_blocked(const RayPacket *packet, RaySpans *spans) {
    for (uint32_t left = spans->groups; left; left &= left - 1) {
        const int g = __builtin_ctz(left);
        const RayLanes start = spans->start[g], fraction = packet->fraction.groups[g];
        const RayMask is_live = (start <= spans->end[g]) & ((start < fraction) | (fraction == 1));
        spans->end[g] = select_lanes(is_live, spans->end[g], (RayLanes){-1, -1, -1, -1});
        spans->groups &= ~((uint32_t)(mask_bits(is_live) == 0) << g);
    }
}

// Where the rays' spans lie relative to one plane.
typedef struct PlaneTest {
    RayLanes distance[PACKET_GROUPS]; // from the plane to the start of the whole ray
    RayLanes change[PACKET_GROUPS];   // in that distance over the whole ray
    uint32_t starts[2], ends[2]; // not 0 if any span starts, or ends, in front of it and behind it
} PlaneTest;

static void test_plane(const RayPacket *packet, const RaySpans *spans, BspPlane plane,
                       PlaneTest *test) {
    const int axis = plane_axis(plane);
    RayMask starts_front = {0}, starts_back = {0}, ends_front = {0}, ends_back = {0};
    for (uint32_t left = spans->groups; left; left &= left - 1) {
        const int g = __builtin_ctz(left);
        const RayLanes distance = plane_distances(packet->from, g, &plane, axis);
        const RayLanes change = plane_distances(packet->to, g, &plane, axis) - distance;
        const RayMask is_live = spans->start[g] <= spans->end[g];
        const RayMask starts_behind = distance + change * spans->start[g] < 0;
        const RayMask ends_behind = distance + change * spans->end[g] < 0;
        starts_front |= is_live & ~starts_behind;
        starts_back |= is_live & starts_behind;
        ends_front |= is_live & ~ends_behind;
        ends_back |= is_live & ends_behind;
        test->distance[g] = distance;
        test->change[g] = change;
    }
    test->starts[0] = mask_bits(starts_front);
    test->starts[1] = mask_bits(starts_back);
    test->ends[0] = mask_bits(ends_front);
    test->ends[1] = mask_bits(ends_back);
}

// Cuts the spans at the plane. The parts on side `first` go to `parts`, and the rest stay in
// `spans`.
static void split_spans(RaySpans *spans, const PlaneTest *test, int first, RaySpans *parts) {
    const RayLanes miss = {-1, -1, -1, -1};
    const RayMask flip = (RayMask){0} - (first == 0);
    parts->groups = 0;
    for (uint32_t left = spans->groups; left; left &= left - 1) {
        const int g = __builtin_ctz(left);
        const RayLanes start = spans->start[g], end = spans->end[g];
        const RayLanes distance = test->distance[g], change = test->change[g];
        const RayMask is_live = start <= end;
        const RayMask starts_first = (distance + change * start < 0) ^ flip;
        const RayMask ends_first = (distance + change * end < 0) ^ flip;
        // Clamping absorbs rounding, and the NaN of a ray that is parallel to the plane. The start
        // is applied last, so that no span ever starts below 0.
        RayLanes crossing = -distance / change;
        crossing = select_lanes(crossing < end, crossing, end);
        crossing = select_lanes(crossing > start, crossing, start);
        const RayMask in_first = is_live & (starts_first | ends_first);
        const RayMask in_second = is_live & ~(starts_first & ends_first);
        parts->start[g] = select_lanes(starts_first, start, crossing);
        parts->end[g] = select_lanes(in_first, select_lanes(ends_first, end, crossing), miss);
        spans->start[g] = select_lanes(starts_first, crossing, start);
        spans->end[g] = select_lanes(in_second, select_lanes(ends_first, crossing, end), miss);
        parts->groups |= (uint32_t)(mask_bits(in_first) != 0) << g;
    }
}

// Visits the leaves that the spans touch, and uses the spans up. The side of a node on which the
// rays start comes first, so that a hit there saves the work on the other side.
static void walk_branch(const Bsp *bsp, RayPacket *packet, int32_t index, RaySpans *spans) {
    while (index >= 0) {
        const BspNode *node = &bsp->nodes.items[index];
        PlaneTest test;
        test_plane(packet, spans, bsp->planes.items[node->plane], &test);
        const int first = test.starts[0] == 0;
        if ((test.starts[!first] | test.ends[!first]) == 0) {
            index = node->children[first];
            continue;
        }
        RaySpans parts;
        split_spans(spans, &test, first, &parts);
        walk_branch(bsp, packet, node->children[first], &parts);
        drop_blocked(packet, spans);
        if (spans->groups == 0)
            return;
        index = node->children[!first];
    }
    const int32_t contents = bsp->leaves.items[-1 - index].contents;
    if (contents_are_opaque(contents))
        hit_leaf(packet, spans, contents == CONTENTS_SKY);
}

static vec3s ray_point(const PacketFloats points[3], uint32_t ray) {
    return (vec3s){{points[0].rays[ray], points[1].rays[ray], points[2].rays[ray]}};
}

// A ray that starts inside a wall hits nothing until it has left that wall. That depends on the
// order of the leaves along each ray, so such a ray is traced again by itself.
static void trace_alone(const LightBaker *baker, RayPacket *packet, uint32_t ray) {
    const vec3s from = ray_point(packet->from, ray), to = ray_point(packet->to, ray);
    const uint64_t bit = (uint64_t)1 << ray;
    packet->fraction.rays[ray] = 1;
    packet->is_sky &= ~bit;
    for (size_t i = 0; i < baker->casters.count; i++) {
        const BspModel *model = &baker->bsp->models.items[baker->casters.items[i]];
        if (i > 0 && !extents_overlap(model->extent, extent_with((Extent){from, from}, to), 0))
            continue;
        const Trace trace = bsp_trace_model(baker->bsp, model, from, to);
        packet->starts_solid |= trace.starts_solid ? bit : 0;
        if (trace.fraction < packet->fraction.rays[ray]) {
            packet->fraction.rays[ray] = trace.fraction;
            packet->is_sky = trace.is_sky ? packet->is_sky | bit : packet->is_sky & ~bit;
        }
    }
}

static Extent packet_extent(const RayPacket *packet) {
    Extent extent = EMPTY_EXTENT;
    for (uint32_t ray = 0; ray < packet->count; ray++)
        extent = extent_with(extent_with(extent, ray_point(packet->from, ray)),
                             ray_point(packet->to, ray));
    return extent;
}

// The fraction at which each ray of a group has left the extent for good, or else has its nearest
// hit. The tree's planes run on for ever, so without this a ray to the sun would cross many of them
// high above an open map.
static RayLanes find_ends(const RayPacket *packet, uint32_t group, Extent extent) {
    const RayLanes zero = {0};
    RayLanes end = packet->fraction.groups[group];
    for (int axis = 0; axis < 3; axis++) {
        const RayLanes delta = packet->to[axis].groups[group] - packet->from[axis].groups[group];
        const RayLanes bound = select_lanes(delta > 0, zero + extent.max.raw[axis] + 1,
                                            zero + extent.min.raw[axis] - 1);
        const RayLanes leaves_at = (bound - packet->from[axis].groups[group]) / delta;
        end = select_lanes((delta != 0) & (leaves_at < end), leaves_at, end);
    }
    return select_lanes(end > 0, end, zero);
}

static void walk_model(const Bsp *bsp, const BspModel *model, RayPacket *packet, uint32_t groups) {
    RaySpans spans;
    spans.groups = (1U << groups) - 1;
    for (uint32_t g = 0; g < groups; g++) {
        spans.start[g] = (RayLanes){0};
        spans.end[g] = find_ends(packet, g, model->extent);
    }
    walk_branch(bsp, packet, model->head_node, &spans);
}

void ray_packet_trace(const LightBaker *baker, RayPacket *packet) {
    const uint32_t count = packet->count, groups = (count + RAY_LANES - 1) / RAY_LANES;
    packet->is_sky = packet->starts_solid = 0;
    if (count == 0)
        return;
    while (packet->count % RAY_LANES != 0) // copies of the last ray fill up its group
        for (int axis = 0, ray = (int)packet->count++; axis < 3; axis++) {
            packet->from[axis].rays[ray] = packet->from[axis].rays[ray - 1];
            packet->to[axis].rays[ray] = packet->to[axis].rays[ray - 1];
        }
    packet->count = count;
    for (uint32_t g = 0; g < groups; g++)
        packet->fraction.groups[g] = (RayLanes){1, 1, 1, 1};

    const BspModel *models = baker->bsp->models.items;
    walk_model(baker->bsp, &models[0], packet, groups);
    const Extent extent = baker->casters.count > 1 ? packet_extent(packet) : EMPTY_EXTENT;
    for (size_t i = 1; i < baker->casters.count; i++)
        if (extents_overlap(models[baker->casters.items[i]].extent, extent, 0))
            walk_model(baker->bsp, &models[baker->casters.items[i]], packet, groups);

    uint64_t hit_at_start = 0;
    for (uint32_t g = 0; g < groups; g++)
        hit_at_start |= (uint64_t)mask_bits(packet->fraction.groups[g] == 0) << RAY_LANES * g;
    for (uint32_t ray = 0; hit_at_start && ray < count; ray++)
        if (hit_at_start >> ray & 1)
            trace_alone(baker, packet, ray);
}
