// Checking that every index in a BSP leads somewhere.
#include "engine/maps/bsp_file.h"

static const char STRAY[] = "points outside another lump";

static bool fits(Run run, size_t count) {
    return run.count == 0 || (uint64_t)run.first + run.count <= count;
}

// Runs that overlap are allowed, but not so much that walking them all takes long.
static bool fits_in_all(Run run, size_t count, uint64_t *total) {
    *total += run.count;
    return fits(run, count) && *total <= 4 * (uint64_t)count;
}

static bool check_indexes(const BspLoad *load) {
    const Bsp *bsp = load->bsp;
    uint64_t edges = 0, marks = 0, faces = 0;
    for (size_t i = 0; i < bsp->face_edges.count; i++) {
        const size_t index = (size_t)llabs(bsp->face_edges.items[i]);
        if (index >= bsp->edges.count)
            return bsp_fail_record(load, LUMP_FACE_EDGES, i, STRAY);
        const BspEdge *edge = &bsp->edges.items[index];
        if (MAX(edge->ends[0], edge->ends[1]) >= bsp->vertices.count)
            return bsp_fail_record(load, LUMP_EDGES, index, STRAY);
    }
    for (size_t i = 0; i < bsp->faces.count; i++) {
        const BspFace *face = &bsp->faces.items[i];
        if (face->plane >= bsp->planes.count || face->texinfo >= bsp->texinfos.count ||
            !fits_in_all(face->edges, bsp->face_edges.count, &edges))
            return bsp_fail_record(load, LUMP_FACES, i, STRAY);
    }
    for (size_t i = 0; i < bsp->marks.count; i++)
        if (bsp->marks.items[i] >= bsp->faces.count)
            return bsp_fail_record(load, LUMP_MARKS, i, STRAY);
    for (size_t i = 0; i < bsp->leaves.count; i++)
        if (!fits_in_all(bsp->leaves.items[i].marks, bsp->marks.count, &marks))
            return bsp_fail_record(load, LUMP_LEAVES, i, STRAY);
    for (size_t i = 0; i < bsp->models.count; i++)
        if (!fits_in_all(bsp->models.items[i].faces, bsp->faces.count, &faces))
            return bsp_fail_record(load, LUMP_MODELS, i, STRAY);
    return true;
}

// Branches may be shared, as some compilers do to save room.
typedef struct Forest {
    const BspLoad *load;
    LumpId lump;
    BspNodes *nodes;
    size_t leaves;
    uint16_t *heights; // of each node's branch; 0 until it is known
} Forest;

// The height of the branch, or -1 with the fault logged.
static int check_branch(const Forest *forest, int32_t index, int depth) {
    const Bsp *bsp = forest->load->bsp;
    if (index < 0 ? (size_t)(-1 - index) >= forest->leaves
                  : (size_t)index >= forest->nodes->count) {
        bsp_fail(forest->load, "the %s lump points to a node or leaf that is not there",
                 forest->lump == LUMP_NODES ? "nodes" : "clipnodes");
        return -1;
    }
    if (index < 0)
        return 0;
    BspNode *node = &forest->nodes->items[index];
    if (depth + MAX(forest->heights[index], 1) > DEEPEST_TREE || node->plane >= bsp->planes.count) {
        bsp_fail_record(forest->load, forest->lump, (size_t)index,
                        node->plane >= bsp->planes.count ? STRAY
                                                         : "is in a loop, or nested too deep");
        return -1;
    }
    int height = forest->heights[index];
    for (int side = 0; side < 2 && forest->heights[index] == 0; side++) {
        // Large maps use all 16 bits: nodes count up from 0, and leaves down from 65535.
        if (bsp->format != BSP_2 && node->children[side] >= (int64_t)forest->nodes->count)
            node->children[side] -= 65536;
        const int below = check_branch(forest, node->children[side], depth + 1);
        if (below < 0)
            return -1;
        height = MAX(height, below + 1);
    }
    forest->heights[index] = (uint16_t)height;
    return height;
}

static bool check_forest(const BspLoad *load, LumpId lump, BspNodes *nodes, size_t leaves) {
    const Forest forest = {load, lump, nodes, leaves,
                           must(calloc(nodes->count + 1, sizeof(uint16_t)))};
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < load->bsp->models.count; i++) {
        BspModel *model = &load->bsp->models.items[i];
        // A model compiled without clipping has a head that is just past the lump.
        if (model->head_clip_node == (int64_t)load->bsp->clip_nodes.count)
            model->head_clip_node = CONTENTS_EMPTY;
        is_sound =
            check_branch(&forest, lump == LUMP_NODES ? model->head_node : model->head_clip_node,
                         0) >= 0;
    }
    free(forest.heights);
    return is_sound;
}

// The world is walked whole, so it may share nothing. Borrows is_potentially_visible.
static bool check_world(const BspLoad *load, int32_t index, uint64_t *faces) {
    if (index < 0)
        return true;
    BspNode *node = &load->bsp->nodes.items[index];
    if (node->is_potentially_visible)
        return bsp_fail_record(load, LUMP_NODES, (size_t)index, "is reached twice");
    if (!fits_in_all(node->faces, load->bsp->faces.count, faces))
        return bsp_fail_record(load, LUMP_NODES, (size_t)index, STRAY);
    node->is_potentially_visible = true;
    return check_world(load, node->children[0], faces) &&
           check_world(load, node->children[1], faces);
}

bool bsp_check_lumps(const BspLoad *load) {
    Bsp *bsp = load->bsp;
    uint64_t faces = 0;
    return check_indexes(load) && check_forest(load, LUMP_NODES, &bsp->nodes, bsp->leaves.count) &&
           check_forest(load, LUMP_CLIPNODES, &bsp->clip_nodes, SIZE_MAX) &&
           check_world(load, bsp->models.items[0].head_node, &faces);
}
