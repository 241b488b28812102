#include "engine/maps/compile/faces.h"

#include "engine/maps/bsp/face.h"

enum { FEW_VERTICES = 16 };
static const float MIN_WELD_DISTANCE = 1.0F / 1024;

typedef struct SortedVertex {
    double key;
    uint32_t index;
    int axis; // in the k-d tree, the axis that the key is a coordinate on
} SortedVertex;

typedef ARRAY(SortedVertex) SortedVertices;

typedef struct FaceBuilder {
    MapCompiler *compiler;
    // Points this close are welded. It grows with the model's distance from the origin, where
    // floats are coarser.
    float weld_distance;
    uint32_t *vertex_of;    // the vertex of each corner of each polygon, in order
    SortedVertices tree;    // the model's vertices, as a k-d tree
    SortedVertices on_edge; // the vertices on the current edge
} FaceBuilder;

static int compare_keys(const void *first, const void *second) {
    const SortedVertex *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->index > b->index) - (a->index < b->index);
}

static void sort_by_key(SortedVertices *list) {
    if (list->count > 1)
        qsort(list->items, list->count, sizeof(SortedVertex), compare_keys);
}

// The corners are sorted along an axis that no wall is likely to follow, so that corners which
// nearly coincide become neighbours and few others do.
static void weld_corners(FaceBuilder *builder) {
    static const Vec3d SORT_AXIS = {{0.5377, 0.6113, 0.5807}};
    MapCompiler *compiler = builder->compiler;
    Bsp *bsp = compiler->load->bsp;
    ARRAY(vec3s) corners = {0};
    SortedVertices order = {0};
    for (size_t i = 0; i < compiler->face_polygons.count; i++) {
        const ConvexPolygon *polygon = &compiler->face_polygons.items[i].polygon;
        for (size_t k = 0; k < polygon->count; k++) {
            MUST_PUSH(order, (SortedVertex){.key = vec3d_dot(polygon->items[k], SORT_AXIS),
                                            .index = (uint32_t)corners.count});
            MUST_PUSH(corners, vec3d_to_floats(polygon->items[k]));
        }
    }
    sort_by_key(&order);
    builder->vertex_of = must(calloc(corners.count + 1, sizeof(uint32_t)));
    for (size_t i = 0; i < order.count; i++) {
        const vec3s corner = corners.items[order.items[i].index];
        uint32_t vertex = (uint32_t)bsp->vertices.count;
        for (size_t k = i; k-- > 0 &&
                           order.items[i].key - order.items[k].key <= builder->weld_distance &&
                           compiler_count_steps(compiler, 1);) {
            const uint32_t other = builder->vertex_of[order.items[k].index];
            if (glms_vec3_distance2(bsp->vertices.items[other], corner) <=
                glm_pow2(builder->weld_distance)) {
                vertex = other;
                break;
            }
        }
        builder->vertex_of[order.items[i].index] = vertex;
        if (vertex < bsp->vertices.count)
            continue;
        MUST_PUSH(bsp->vertices, corner);
        MUST_PUSH(builder->tree, (SortedVertex){.index = vertex});
    }
    free(corners.items);
    free(order.items);
}

// Arranges the vertices as a k-d tree: the middle item splits the rest along its axis, and each
// half is arranged in the same way.
static void sort_into_tree(const vec3s *vertices, SortedVertex *items, size_t count) {
    if (count <= FEW_VERTICES)
        return;
    Extent extent = EMPTY_EXTENT;
    for (size_t i = 0; i < count; i++)
        extent = extent_with(extent, vertices[items[i].index]);
    const int axis = dominant_axis(glms_vec3_sub(extent.max, extent.min));
    for (size_t i = 0; i < count; i++)
        items[i] = (SortedVertex){vertices[items[i].index].raw[axis], items[i].index, axis};
    qsort(items, count, sizeof *items, compare_keys);
    sort_into_tree(vertices, items, count / 2);
    sort_into_tree(vertices, items + count / 2 + 1, count - count / 2 - 1);
}

// Adds to `on_edge` the vertices of this branch of the k-d tree that lie between the edge's ends.
static void find_on_edge(FaceBuilder *builder, BspEdge edge, const SortedVertex *items,
                         size_t count) {
    const vec3s *vertices = builder->compiler->load->bsp->vertices.items;
    const vec3s from = vertices[edge.ends[0]], to = vertices[edge.ends[1]],
                direction = glms_vec3_sub(to, from);
    if (count > FEW_VERTICES) {
        const SortedVertex *middle = items + count / 2;
        const float a = from.raw[middle->axis], b = to.raw[middle->axis];
        const bool goes_below = MIN(a, b) - builder->weld_distance <= middle->key;
        const bool goes_above = MAX(a, b) + builder->weld_distance >= middle->key;
        if (goes_below)
            find_on_edge(builder, edge, items, count / 2);
        if (goes_above)
            find_on_edge(builder, edge, middle + 1, count - count / 2 - 1);
        items = middle;
        count = goes_below && goes_above;
    }
    count = compiler_count_steps(builder->compiler, count) ? count : 0;
    for (size_t i = 0; i < count; i++) {
        const vec3s offset = glms_vec3_sub(vertices[items[i].index], from);
        const float part = glms_vec3_dot(offset, direction) / glms_vec3_norm2(direction);
        if (part > 0 && part < 1 && items[i].index != edge.ends[1] &&
            glms_vec3_distance2(offset, glms_vec3_scale(direction, part)) <=
                glm_pow2(builder->weld_distance))
            MUST_PUSH(builder->on_edge, (SortedVertex){.key = part, .index = items[i].index});
    }
}

// A polygon runs counterclockwise and a face clockwise, so the corners are reversed. Faces do not
// share edges.
static void add_face(FaceBuilder *builder, BspFace face, const uint32_t *vertices, size_t count) {
    Bsp *bsp = builder->compiler->load->bsp;
    face.edges.first = (uint32_t)bsp->face_edges.count;
    for (size_t i = count; i-- > 0;) {
        const uint32_t from = vertices[(i + 1) % count], to = vertices[i];
        if (from == to)
            continue;
        builder->on_edge.count = 0;
        MUST_PUSH(builder->on_edge, (SortedVertex){.index = from});
        find_on_edge(builder, (BspEdge){{from, to}}, builder->tree.items, builder->tree.count);
        sort_by_key(&builder->on_edge);
        for (size_t k = 0; k < builder->on_edge.count; k++) {
            const uint32_t next =
                k + 1 < builder->on_edge.count ? builder->on_edge.items[k + 1].index : to;
            MUST_PUSH(bsp->face_edges, (int32_t)bsp->edges.count);
            MUST_PUSH(bsp->edges, (BspEdge){{builder->on_edge.items[k].index, next}});
        }
    }
    face.edges.count = (uint32_t)bsp->face_edges.count - face.edges.first;
    face.light_offset = -1;
    MUST_PUSH(bsp->faces, face);
}

static Extent set_node_extents(Bsp *bsp, int32_t index) {
    if (index < 0)
        return EMPTY_EXTENT;
    BspNode *node = &bsp->nodes.items[index];
    node->extent = extent_union(set_node_extents(bsp, node->children[0]),
                                set_node_extents(bsp, node->children[1]));
    for (uint32_t i = 0; i < node->faces.count; i++)
        node->extent = extent_union(node->extent,
                                    bsp_face_extent(bsp, &bsp->faces.items[node->faces.first + i]));
    return node->extent;
}

void faces_add(MapCompiler *compiler) {
    BspModel *model = compiler_model(compiler);
    const float largest_coordinate =
        fmaxf(glms_vec3_max(model->extent.max), -glms_vec3_min(model->extent.min));
    FaceBuilder builder = {.compiler = compiler,
                           .weld_distance =
                               MIN_WELD_DISTANCE + 2 * FLT_EPSILON * largest_coordinate};
    model->faces = (BspRange){(uint32_t)compiler->load->bsp->faces.count,
                              (uint32_t)compiler->face_polygons.count};
    weld_corners(&builder);
    sort_into_tree(compiler->load->bsp->vertices.items, builder.tree.items, builder.tree.count);
    const uint32_t *vertices = builder.vertex_of;
    for (size_t i = 0; i < compiler->face_polygons.count; i++) {
        FacePolygon *face_polygon = &compiler->face_polygons.items[i];
        add_face(&builder, face_polygon->face, vertices, face_polygon->polygon.count);
        vertices += face_polygon->polygon.count;
        polygon_free(&face_polygon->polygon);
    }
    compiler->face_polygons.count = 0;
    set_node_extents(compiler->load->bsp, model->head_node);
    free(builder.tree.items);
    free(builder.on_edge.items);
    free(builder.vertex_of);
}
