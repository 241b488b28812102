// Sewing a model's polygons into faces that leave no cracks: near corners become one vertex, and
// an edge takes in every vertex that lies along it.
#include "engine/maps/source/source.h"

enum { FEW_VERTICES = 16 };
static const float FINEST_STITCH = 1.0F / 1024;

typedef struct Ranked {
    double rank;
    uint32_t index;
    int axis; // that the rank is along, in the tree
} Ranked;

typedef ARRAY(Ranked) Ranking;

typedef struct Sewing {
    Source *source;
    float stitch;        // points this near are one; more far out, where floats are coarse
    uint32_t *vertex_of; // each corner of each facing, in turn
    Ranking tree;        // the model's vertices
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
            MUST_PUSH(order, (Ranked){.rank = point_dot(polygon->items[k], SLANT),
                                      .index = (uint32_t)corners.count});
            MUST_PUSH(corners, point_narrow(polygon->items[k]));
        }
    }
    sort_ranking(&order);
    sewing->vertex_of = must(calloc(corners.count + 1, sizeof(uint32_t)));
    for (size_t i = 0; i < order.count; i++) {
        const vec3s corner = corners.items[order.items[i].index];
        uint32_t vertex = (uint32_t)bsp->vertices.count;
        for (size_t k = i; k-- > 0 && order.items[i].rank - order.items[k].rank <= sewing->stitch &&
                           source_spend(source, 1);) {
            const uint32_t other = sewing->vertex_of[order.items[k].index];
            if (glms_vec3_distance2(bsp->vertices.items[other], corner) <=
                glm_pow2(sewing->stitch)) {
                vertex = other;
                break;
            }
        }
        sewing->vertex_of[order.items[i].index] = vertex;
        if (vertex < bsp->vertices.count)
            continue;
        MUST_PUSH(bsp->vertices, corner);
        MUST_PUSH(sewing->tree, (Ranked){.index = vertex});
    }
    free(corners.items);
    free(order.items);
}

// Sorts them into a k-d tree: the middle one parts the rest along its axis, and so on in each half.
static void sort_into_tree(const vec3s *vertices, Ranked *items, size_t count) {
    if (count <= FEW_VERTICES)
        return;
    Extent extent = NO_EXTENT;
    for (size_t i = 0; i < count; i++)
        extent = extent_with(extent, vertices[items[i].index]);
    const int axis = widest_axis(glms_vec3_sub(extent.most, extent.least));
    for (size_t i = 0; i < count; i++)
        items[i] = (Ranked){vertices[items[i].index].raw[axis], items[i].index, axis};
    qsort(items, count, sizeof *items, compare_ranks);
    sort_into_tree(vertices, items, count / 2);
    sort_into_tree(vertices, items + count / 2 + 1, count - count / 2 - 1);
}

// Adds to `along` the vertices of that branch that lie on the edge, between its ends.
static void find_along(Sewing *sewing, BspEdge edge, const Ranked *items, size_t count) {
    const vec3s *vertices = sewing->source->load.bsp->vertices.items;
    const vec3s from = vertices[edge.ends[0]], to = vertices[edge.ends[1]],
                way = glms_vec3_sub(to, from);
    if (count > FEW_VERTICES) {
        const Ranked *middle = items + count / 2;
        const float a = from.raw[middle->axis], b = to.raw[middle->axis];
        const bool goes_below = MIN(a, b) - sewing->stitch <= middle->rank;
        const bool goes_above = MAX(a, b) + sewing->stitch >= middle->rank;
        if (goes_below)
            find_along(sewing, edge, items, count / 2);
        if (goes_above)
            find_along(sewing, edge, middle + 1, count - count / 2 - 1);
        items = middle;
        count = goes_below && goes_above;
    }
    count = source_spend(sewing->source, count) ? count : 0;
    for (size_t i = 0; i < count; i++) {
        const vec3s offset = glms_vec3_sub(vertices[items[i].index], from);
        const float part = glms_vec3_dot(offset, way) / glms_vec3_norm2(way);
        if (part > 0 && part < 1 && items[i].index != edge.ends[1] &&
            glms_vec3_distance2(offset, glms_vec3_scale(way, part)) <= glm_pow2(sewing->stitch))
            MUST_PUSH(sewing->along, (Ranked){.rank = part, .index = items[i].index});
    }
}

// A face's corners run clockwise, and each is the start of an edge of its own.
static void add_face(Sewing *sewing, BspFace face, const uint32_t *vertices, size_t count) {
    Bsp *bsp = sewing->source->load.bsp;
    face.edges.first = (uint32_t)bsp->face_edges.count;
    for (size_t i = count; i-- > 0;) {
        const uint32_t from = vertices[(i + 1) % count], to = vertices[i];
        if (from == to)
            continue;
        sewing->along.count = 0;
        MUST_PUSH(sewing->along, (Ranked){.index = from});
        find_along(sewing, (BspEdge){{from, to}}, sewing->tree.items, sewing->tree.count);
        sort_ranking(&sewing->along);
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
    BspModel *model = source_model(source);
    const float reach =
        fmaxf(glms_vec3_max(model->extent.most), -glms_vec3_min(model->extent.least));
    Sewing sewing = {.source = source, .stitch = FINEST_STITCH + 2 * FLT_EPSILON * reach};
    model->faces = (Run){(uint32_t)source->load.bsp->faces.count, (uint32_t)source->facings.count};
    weld(&sewing);
    sort_into_tree(source->load.bsp->vertices.items, sewing.tree.items, sewing.tree.count);
    const uint32_t *vertices = sewing.vertex_of;
    for (size_t i = 0; i < source->facings.count; i++) {
        Facing *facing = &source->facings.items[i];
        add_face(&sewing, facing->face, vertices, facing->polygon.count);
        vertices += facing->polygon.count;
        polygon_free(&facing->polygon);
    }
    source->facings.count = 0;
    bound_branch(source->load.bsp, model->head_node);
    free(sewing.tree.items);
    free(sewing.along.items);
    free(sewing.vertex_of);
}
