// Sewing a model's polygons into faces that leave no cracks: near corners become one vertex, and
// an edge takes in every vertex that lies along it.
#include "engine/maps/source/source.h"

static const float STITCH = 1.0F / 50; // points this near are one

typedef struct Ranked {
    double rank;
    uint32_t index;
} Ranked;

typedef ARRAY(Ranked) Ranking;

typedef struct Sewing {
    Source *source;
    uint32_t *vertex_of; // each corner of each facing, in turn
    Ranking by_axis[3];  // the model's vertices
    Ranking along;       // those on the edge in hand
} Sewing;

static int compare_ranks(const void *first, const void *second) {
    const Ranked *a = first, *b = second;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank)
                              : (a->index > b->index) - (a->index < b->index);
}

static void sort_ranking(Ranking *ranking) {
    if (ranking->count > 1)
        qsort(ranking->items, ranking->count, sizeof(Ranked), compare_ranks);
}

static size_t first_from(const Ranking *ranking, double rank) {
    size_t low = 0, high = ranking->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (ranking->items[middle].rank < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Ranked along a slant that no wall follows, near corners are neighbours and few others are.
static void weld(Sewing *sewing) {
    static const Point SLANT = {{0.5377, 0.6113, 0.5807}};
    Source *source = sewing->source;
    Bsp *bsp = source->load.bsp;
    ARRAY(vec3s) corners = {0};
    Ranking order = {0};
    for (size_t i = 0; i < source->facings.count; i++) {
        const Polygon *polygon = &source->facings.items[i].polygon;
        for (size_t k = 0; k < polygon->count; k++) {
            MUST_PUSH(order,
                      (Ranked){point_dot(polygon->items[k], SLANT), (uint32_t)corners.count});
            MUST_PUSH(corners, point_narrow(polygon->items[k]));
        }
    }
    sort_ranking(&order);
    sewing->vertex_of = must(calloc(corners.count + 1, sizeof(uint32_t)));
    for (size_t i = 0; i < order.count; i++) {
        const vec3s corner = corners.items[order.items[i].index];
        uint32_t vertex = (uint32_t)bsp->vertices.count;
        for (size_t k = i; k-- > 0 && order.items[i].rank - order.items[k].rank <= STITCH &&
                           source_spend(source, 1);) {
            const uint32_t other = sewing->vertex_of[order.items[k].index];
            if (glms_vec3_distance2(bsp->vertices.items[other], corner) <= STITCH * STITCH) {
                vertex = other;
                break;
            }
        }
        sewing->vertex_of[order.items[i].index] = vertex;
        if (vertex < bsp->vertices.count)
            continue;
        MUST_PUSH(bsp->vertices, corner);
        for (int axis = 0; axis < 3; axis++)
            MUST_PUSH(sewing->by_axis[axis], (Ranked){corner.raw[axis], vertex});
    }
    free(corners.items);
    free(order.items);
}

// Fills `along` with the edge's first vertex and those that lie on it, in order.
static void find_along(Sewing *sewing, uint32_t from, uint32_t to) {
    const vec3s *vertices = sewing->source->load.bsp->vertices.items;
    const vec3s a = vertices[from], b = vertices[to], way = glms_vec3_sub(b, a);
    const Ranked *near = NULL;
    size_t count = SIZE_MAX;
    for (int axis = 0; axis < 3; axis++) {
        const Ranking *ranking = &sewing->by_axis[axis];
        const size_t first = first_from(ranking, fminf(a.raw[axis], b.raw[axis]) - STITCH);
        const size_t end = first_from(ranking, fmaxf(a.raw[axis], b.raw[axis]) + STITCH);
        near = end - first < count ? ranking->items + first : near;
        count = MIN(count, end - first);
    }
    sewing->along.count = 0;
    MUST_PUSH(sewing->along, (Ranked){0, from});
    count = source_spend(sewing->source, count) ? count : 0;
    for (size_t i = 0; i < count; i++) {
        const vec3s offset = glms_vec3_sub(vertices[near[i].index], a);
        const float part = glms_vec3_dot(offset, way) / glms_vec3_norm2(way);
        if (part > 0 && part < 1 && near[i].index != to &&
            glms_vec3_distance2(offset, glms_vec3_scale(way, part)) <= STITCH * STITCH / 4)
            MUST_PUSH(sewing->along, (Ranked){part, near[i].index});
    }
    sort_ranking(&sewing->along);
}

// A face's corners run clockwise, and each is the start of an edge of its own.
static void add_face(Sewing *sewing, BspFace face, const uint32_t *vertices, size_t count) {
    Bsp *bsp = sewing->source->load.bsp;
    face.edges.first = (uint32_t)bsp->face_edges.count;
    for (size_t i = count; i-- > 0;) {
        const uint32_t from = vertices[(i + 1) % count], to = vertices[i];
        if (from == to)
            continue;
        find_along(sewing, from, to);
        for (size_t k = 0; k < sewing->along.count; k++) {
            const uint32_t next =
                k + 1 < sewing->along.count ? sewing->along.items[k + 1].index : to;
            MUST_PUSH(bsp->face_edges, (int32_t)bsp->edges.count);
            MUST_PUSH(bsp->edges, (BspEdge){{sewing->along.items[k].index, next}});
        }
    }
    face.edges.count = (uint32_t)bsp->face_edges.count - face.edges.first;
    face.light_offset = -1;
    MUST_PUSH(bsp->faces, face);
}

static Extent bound_branch(Bsp *bsp, int32_t index) {
    if (index < 0)
        return NO_EXTENT;
    BspNode *node = &bsp->nodes.items[index];
    node->extent =
        extent_join(bound_branch(bsp, node->children[0]), bound_branch(bsp, node->children[1]));
    for (uint32_t i = 0; i < node->faces.count; i++)
        node->extent = extent_join(node->extent,
                                   bsp_face_extent(bsp, &bsp->faces.items[node->faces.first + i]));
    return node->extent;
}

void source_add_faces(Source *source) {
    Sewing sewing = {.source = source};
    BspModel *model = source_model(source);
    model->faces = (Run){(uint32_t)source->load.bsp->faces.count, (uint32_t)source->facings.count};
    weld(&sewing);
    for (int axis = 0; axis < 3; axis++)
        sort_ranking(&sewing.by_axis[axis]);
    const uint32_t *vertices = sewing.vertex_of;
    for (size_t i = 0; i < source->facings.count; i++) {
        Facing *facing = &source->facings.items[i];
        add_face(&sewing, facing->face, vertices, facing->polygon.count);
        vertices += facing->polygon.count;
        polygon_free(&facing->polygon);
    }
    source->facings.count = 0;
    bound_branch(source->load.bsp, model->head_node);
    for (int axis = 0; axis < 3; axis++)
        free(sewing.by_axis[axis].items);
    free(sewing.along.items);
    free(sewing.vertex_of);
}
