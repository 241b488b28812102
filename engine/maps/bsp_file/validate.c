#include "engine/maps/bsp_file/validate.h"

#include "engine/maps/bsp_file/lumps.h"

static const char OUT_OF_RANGE[] = "points outside another lump";

static bool fits(BspRange range, size_t count) {
    return range.count == 0 || (uint64_t)range.first + range.count <= count;
}

// Ranges may overlap, but their total length is limited so that walking all of them stays quick.
static bool fits_with_total(BspRange range, size_t count, uint64_t *total) {
    *total += range.count;
    return fits(range, count) && *total <= 4 * (uint64_t)count;
}

static bool check_indexes(const BspLoad *load) {
    const Bsp *bsp = load->bsp;
    uint64_t edges = 0, leaf_faces = 0, faces = 0;
    for (size_t i = 0; i < bsp->face_edges.count; i++) {
        const size_t index = (size_t)llabs(bsp->face_edges.items[i]);
        if (index >= bsp->edges.count)
            return bsp_fail_record(load, LUMP_FACE_EDGES, i, OUT_OF_RANGE);
        const BspEdge *edge = &bsp->edges.items[index];
        if (MAX(edge->ends[0], edge->ends[1]) >= bsp->vertices.count)
            return bsp_fail_record(load, LUMP_EDGES, index, OUT_OF_RANGE);
    }
    for (size_t i = 0; i < bsp->faces.count; i++) {
        const BspFace *face = &bsp->faces.items[i];
        if (face->plane >= bsp->planes.count || face->texinfo >= bsp->texinfos.count ||
            !fits_with_total(face->edges, bsp->face_edges.count, &edges))
            return bsp_fail_record(load, LUMP_FACES, i, OUT_OF_RANGE);
    }
    for (size_t i = 0; i < bsp->leaf_faces.count; i++)
        if (bsp->leaf_faces.items[i] >= bsp->faces.count)
            return bsp_fail_record(load, LUMP_LEAF_FACES, i, OUT_OF_RANGE);
    for (size_t i = 0; i < bsp->leaves.count; i++)
        if (!fits_with_total(bsp->leaves.items[i].leaf_faces, bsp->leaf_faces.count, &leaf_faces))
            return bsp_fail_record(load, LUMP_LEAVES, i, OUT_OF_RANGE);
    for (size_t i = 0; i < bsp->models.count; i++)
        if (!fits_with_total(bsp->models.items[i].faces, bsp->faces.count, &faces))
            return bsp_fail_record(load, LUMP_MODELS, i, OUT_OF_RANGE);
    return true;
}

// The state of checking all the trees in one lump. They may share branches, as some compilers do
// that to save room.
typedef struct TreeCheck {
    const BspLoad *load;
    LumpId lump;
    BspNodes *nodes;
    size_t leaves;
    uint16_t *heights; // the height of each node's branch, or 0 until it is known
} TreeCheck;

// Returns the height of the branch. On a fault it logs the cause and returns -1.
static int check_branch(const TreeCheck *check, int32_t index, int depth) {
    const Bsp *bsp = check->load->bsp;
    if (index < 0 ? (size_t)(-1 - index) >= check->leaves : (size_t)index >= check->nodes->count) {
        bsp_load_fail(check->load, "the %s lump points to a node or leaf that is not there",
                      LUMP_NAMES[check->lump]);
        return -1;
    }
    if (index < 0)
        return 0;
    BspNode *node = &check->nodes->items[index];
    if (depth + MAX(check->heights[index], 1) > MAX_TREE_DEPTH ||
        node->plane >= bsp->planes.count) {
        bsp_fail_record(check->load, check->lump, (size_t)index,
                        node->plane >= bsp->planes.count ? OUT_OF_RANGE
                                                         : "is in a loop, or nested too deep");
        return -1;
    }
    int height = check->heights[index];
    for (int side = 0; side < 2 && check->heights[index] == 0; side++) {
        // Large maps use all 16 bits: nodes count up from 0, and leaves down from 65535.
        if (bsp->format != BSP_2 && node->children[side] >= (int64_t)check->nodes->count)
            node->children[side] -= 65536;
        const int below = check_branch(check, node->children[side], depth + 1);
        if (below < 0)
            return -1;
        height = MAX(height, below + 1);
    }
    check->heights[index] = (uint16_t)height;
    return height;
}

static bool check_trees(const BspLoad *load, LumpId lump, BspNodes *nodes, size_t leaves) {
    const TreeCheck check = {load, lump, nodes, leaves,
                             must(calloc(nodes->count + 1, sizeof(uint16_t)))};
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < load->bsp->models.count; i++) {
        BspModel *model = &load->bsp->models.items[i];
        // A model that was compiled without clipping has a root just past the end of the lump.
        if (model->head_clip_node == (int64_t)load->bsp->clip_nodes.count)
            model->head_clip_node = CONTENTS_EMPTY;
        is_valid =
            check_branch(&check, lump == LUMP_NODES ? model->head_node : model->head_clip_node,
                         0) >= 0;
    }
    free(check.heights);
    return is_valid;
}

// Drawing walks the world's whole tree, so that tree may not reach a node twice. The nodes'
// is_potentially_visible flags serve as visited marks here.
static bool check_world(const BspLoad *load, int32_t index, uint64_t *faces) {
    if (index < 0)
        return true;
    BspNode *node = &load->bsp->nodes.items[index];
    if (node->is_potentially_visible)
        return bsp_fail_record(load, LUMP_NODES, (size_t)index, "is reached twice");
    if (!fits_with_total(node->faces, load->bsp->faces.count, faces))
        return bsp_fail_record(load, LUMP_NODES, (size_t)index, OUT_OF_RANGE);
    node->is_potentially_visible = true;
    return check_world(load, node->children[0], faces) &&
           check_world(load, node->children[1], faces);
}

bool bsp_validate(const BspLoad *load) {
    Bsp *bsp = load->bsp;
    uint64_t faces = 0;
    return check_indexes(load) && check_trees(load, LUMP_NODES, &bsp->nodes, bsp->leaves.count) &&
           check_trees(load, LUMP_CLIPNODES, &bsp->clip_nodes, SIZE_MAX) &&
           check_world(load, bsp->models.items[0].head_node, &faces);
}
