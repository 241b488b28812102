#include "engine/maps/bsp/visibility.h"

#include "common/reader.h"
#include "engine/maps/bsp/face.h"

// Returns a flag for each leaf, which the caller frees, or null if every leaf may be visible. The
// file has a bit for each leaf but the first, and stores a run of zero bytes as a zero and a count.
static bool *leaves_seen_from(const Bsp *bsp, int32_t leaf) {
    const int32_t offset = bsp->leaves.items[leaf].visibility_offset;
    if (leaf == 0 || offset < 0 || (size_t)offset >= bsp->visibility.size)
        return NULL;
    Reader row = reader_over(bsp->visibility.data + offset, bsp->visibility.size - (size_t)offset);
    const size_t end = MIN((size_t)bsp->models.items[0].visible_leaves + 1, bsp->leaves.count);
    bool *seen = calloc(bsp->leaves.count + 8, sizeof *seen);
    for (size_t next = 1; seen && next < end && !row.failed;) {
        const uint8_t bits = read_u8(&row);
        for (int bit = 0; bit < 8; bit++)
            seen[next + bit] = bits >> bit & 1;
        next += bits ? 8 : (size_t)8 * read_u8(&row);
    }
    return seen;
}

// Marks the nodes and faces that touch a leaf in `seen`, and returns whether the branch has any.
static bool mark_branch(Bsp *bsp, int32_t index, const bool *seen) {
    if (index >= 0) {
        BspNode *node = &bsp->nodes.items[index];
        const bool front = mark_branch(bsp, node->children[0], seen);
        const bool back = mark_branch(bsp, node->children[1], seen);
        node->is_potentially_visible = front || back;
        return front || back;
    }
    if (!seen || !seen[-1 - index])
        return !seen;
    const BspRange range = bsp->leaves.items[-1 - index].leaf_faces;
    for (uint32_t i = range.first; i < range.first + range.count; i++)
        bsp->faces.items[bsp->leaf_faces.items[i]].is_potentially_visible = true;
    return true;
}

// A leaf sees its neighbour through a liquid only if the map was compiled for translucent liquids.
void bsp_find_visibility_blockers(const Map *map) {
    // After decompressing this many flags, assume that the remaining faces block, to bound the
    // time.
    enum { MAX_FLAGS = 1 << 30 };
    Bsp *bsp = map->data;
    bool *seen = NULL;
    const BspLeaf *seen_from = NULL;
    uint64_t flags_made = 0;
    for (size_t i = 0; i < bsp->faces.count && bsp->visibility.size > 0; i++) {
        BspFace *face = &bsp->faces.items[i];
        if (map->mesh.materials.items[bsp_face_material(bsp, face)].clearness == 0 ||
            face->edges.count == 0)
            continue;
        const vec3s center = bsp_face_center(bsp, face), normal = bsp_face_normal(bsp, face);
        const BspLeaf *front = bsp_leaf_at(bsp, glms_vec3_muladds(normal, 0.5F, center));
        const BspLeaf *back = bsp_leaf_at(bsp, glms_vec3_muladds(normal, -0.5F, center));
        if (front != seen_from && (flags_made += bsp->leaves.count) > MAX_FLAGS) {
            face->blocks_visibility = true;
            continue;
        }
        if (front != seen_from) {
            free(seen);
            seen = leaves_seen_from(bsp, (int32_t)((seen_from = front) - bsp->leaves.items));
        }
        face->blocks_visibility =
            seen && back->contents != CONTENTS_SOLID && !seen[back - bsp->leaves.items];
    }
    free(seen);
}

static void mark_seen(Bsp *bsp, const bool *seen) {
    for (size_t i = 0; i < bsp->faces.count; i++)
        bsp->faces.items[i].is_potentially_visible = !seen;
    mark_branch(bsp, bsp->models.items[0].head_node, seen);
}

static void mark_potentially_visible(Bsp *bsp, int32_t leaf) {
    if (leaf == bsp->marked_leaf)
        return;
    bool *seen = leaves_seen_from(bsp, leaf), has_blocker = false;
    mark_seen(bsp, seen);
    for (size_t i = 0; seen && i < bsp->faces.count; i++)
        has_blocker |=
            bsp->faces.items[i].blocks_visibility && bsp->faces.items[i].is_potentially_visible;
    if (has_blocker)
        mark_seen(bsp, NULL);
    bsp->marked_leaf = leaf;
    free(seen);
}

enum { ALL_PLANES = (1 << 6) - 1, OUTSIDE = -1 };

// `planes` has a bit for each plane of the frustum to test. Returns the bits of those that cut
// through the box, as only they can cull what lies inside it, or OUTSIDE.
static inline int planes_crossing(const MapView *view, int planes, Extent box) {
    const vec3s center = glms_vec3_center(box.min, box.max), half = glms_vec3_sub(box.max, center);
    for (int i = 0; planes >> i; i++) {
        if (!(planes >> i & 1))
            continue;
        const vec3s normal = glms_vec3(view->planes[i]);
        const float distance = glms_vec3_dot(normal, center) + view->planes[i].w;
        const float reach = glms_vec3_dot(glms_vec3_abs(normal), half);
        if (distance < -reach)
            return OUTSIDE;
        planes &= ~((distance >= reach) << i);
    }
    return planes;
}

// A branch on each face would often be mispredicted, so every number is written, and only those of
// the visible faces are kept.
static void collect_faces(const Bsp *bsp, BspRange faces, bool is_behind, SurfaceList *surfaces) {
    MUST(ARRAY_RESERVE(*surfaces, surfaces->count + faces.count));
    size_t count = surfaces->count;
    for (uint32_t i = faces.first; i < faces.first + faces.count; i++) {
        const BspFace *face = &bsp->faces.items[i];
        surfaces->items[count] = i;
        count += face->is_potentially_visible & (face->faces_back == is_behind);
    }
    surfaces->count = count;
}

static bool may_be_visible(const Bsp *bsp, int32_t child) {
    return child >= 0 && bsp->nodes.items[child].is_potentially_visible;
}

static void collect_branch(const Bsp *bsp, int32_t index, const MapView *view, int planes,
                           SurfaceList *surfaces) {
    while (may_be_visible(bsp, index)) {
        const BspNode *node = &bsp->nodes.items[index];
        if (planes && (planes = planes_crossing(view, planes, node->extent)) == OUTSIDE)
            return;
        const bool is_behind = bsp_plane_distance(bsp, node->plane, view->eye) < 0;
        if (may_be_visible(bsp, node->children[is_behind]))
            collect_branch(bsp, node->children[is_behind], view, planes, surfaces);
        collect_faces(bsp, node->faces, is_behind, surfaces);
        index = node->children[!is_behind];
    }
}

void bsp_find_visible(Map *map, const MapView *view, SurfaceList *surfaces) {
    Bsp *bsp = map->data;
    const int32_t leaf = (int32_t)(bsp_leaf_at(bsp, view->eye) - bsp->leaves.items);
    mark_potentially_visible(bsp, view->ignores_visibility ? 0 : leaf);
    collect_branch(bsp, bsp->models.items[0].head_node, view, ALL_PLANES, surfaces);
    for (size_t i = 1; i < bsp->models.count; i++) {
        const BspModel *model = &bsp->models.items[i];
        const Extent box = {glms_vec3_add(model->extent.min, model->offset),
                            glms_vec3_add(model->extent.max, model->offset)};
        if (model->is_shown && !model->is_open && planes_crossing(view, ALL_PLANES, box) != OUTSIDE)
            for (uint32_t k = 0; k < model->faces.count; k++)
                MUST_PUSH(*surfaces, model->faces.first + k);
    }
}
