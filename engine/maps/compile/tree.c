#include "engine/maps/compile/tree.h"

#include "engine/maps/compile/fragment.h"
#include "engine/maps/compile/portals.h"

#include <assert.h>

enum { PLANES_TRIED = 24 }; // the most candidates that choose_plane compares
// choose_culling_plane is tried for a node with more fragments than this, down to this depth.
enum { FEW_FRAGMENTS = 8, MAX_CULLING_DEPTH = 64 };

typedef struct TreeBuilder {
    MapCompiler *compiler;
    ARRAY(Plane3d) node_planes; // the planes that bound the current node, facing outwards
} TreeBuilder;

static bool lies_in(const FragmentSide *side, Plane3d plane) {
    return fabs(vec3d_dot(side->plane.normal, plane.normal)) > 0.9999 &&
           polygon_classify(&side->polygon, plane) == SIDES_NONE;
}

// Moves the fragment to the half that it is in, or splits it between the two. A fragment that is
// too thin to be on either side is freed.
static void distribute_fragment(MapCompiler *compiler, BrushFragment fragment, Plane3d plane,
                                BrushFragments halves[2]) {
    const PlaneSides found = fragment_classify(&fragment, plane);
    if (found == SIDES_FRONT || found == SIDES_BACK) {
        for (size_t i = 0; i < fragment.sides.count; i++)
            fragment.sides.items[i].is_on_node |= lies_in(&fragment.sides.items[i], plane);
        MUST_PUSH(halves[found == SIDES_BACK], fragment);
        return;
    }
    if (found == SIDES_BOTH &&
        compiler_count_steps(compiler, fragment.sides.count * STEPS_PER_SPLIT)) {
        MUST_PUSH(halves[0], fragment_behind(&fragment, plane_flip(plane)));
        MUST_PUSH(halves[1], fragment_behind(&fragment, plane));
    }
    fragment_free(&fragment);
}

static bool fills_node(const BrushFragment *fragment) {
    for (size_t i = 0; i < fragment->sides.count; i++)
        if (!fragment->sides.items[i].is_on_node)
            return false;
    return true;
}

// Whether `a` shows where it overlaps `b`. With equal contents the later brush in the file wins.
static bool outranks(const MapBrush *a, const MapBrush *b) {
    return !b || a->contents > b->contents || (a->contents == b->contents && a > b);
}

// Finds the highest-ranking brush that fills the whole node, and returns it. The fragments that it
// hides are dropped.
static const MapBrush *drop_hidden(BrushFragments *fragments, const MapBrush *filler) {
    for (size_t i = 0; i < fragments->count; i++)
        if (outranks(fragments->items[i].brush, filler) && fills_node(&fragments->items[i]))
            filler = fragments->items[i].brush;
    size_t kept = 0;
    for (size_t i = 0; i < fragments->count; i++) {
        if (outranks(fragments->items[i].brush, filler))
            fragments->items[kept++] = fragments->items[i];
        else
            fragment_free(&fragments->items[i]);
    }
    fragments->count = kept;
    return filler;
}

typedef struct SideCounts {
    double of[SIDES_BOTH + 1]; // how many fragments there are of each PlaneSides
} SideCounts;

static SideCounts count_sides(MapCompiler *compiler, const BrushFragments *fragments,
                              Plane3d plane) {
    SideCounts counts = {{0}};
    size_t steps = 0;
    const bool is_exact = !plane_is_slanted(plane);
    for (size_t i = 0; i < fragments->count; i++) {
        counts.of[is_exact ? fragment_classify_extent(&fragments->items[i], plane, -0.01)
                           : fragment_classify(&fragments->items[i], plane)]++;
        steps += fragments->items[i].sides.count;
    }
    compiler_count_steps(compiler, steps);
    return counts;
}

// The cost is low for a plane that splits few fragments, divides them evenly and is axial.
static double cost_of(MapCompiler *compiler, const BrushFragments *fragments, Plane3d plane) {
    const SideCounts counts = count_sides(compiler, fragments, plane);
    return 8 * counts.of[SIDES_BOTH] + fabs(counts.of[SIDES_FRONT] - counts.of[SIDES_BACK]) +
           4 * plane_is_slanted(plane);
}

static Plane3d choose_plane(MapCompiler *compiler, BrushFragments *fragments) {
    ARRAY(void *) candidates = {0}; // each points to a FragmentSide
    for (size_t i = 0; i < fragments->count; i++)
        for (size_t k = 0; k < fragments->items[i].sides.count; k++)
            if (!fragments->items[i].sides.items[k].is_on_node)
                MUST_PUSH(candidates, &fragments->items[i].sides.items[k]);
    FragmentSide *best = NULL;
    double lowest = INFINITY;
    for (size_t i = 0; i < MIN(candidates.count, MIN(2 + fragments->count, PLANES_TRIED)); i++) {
        // The stride is a prime, or in a row of boxes every try would pick the same side of a box.
        FragmentSide *side = candidates.items[i * 1000003 % candidates.count];
        const double cost = cost_of(compiler, fragments, side->plane);
        best = cost < lowest ? side : best;
        lowest = fmin(cost, lowest);
    }
    free(candidates.items);
    assert(best); // drop_hidden leaves no fragment whose sides are all on nodes
    best->is_on_node = true;
    return best->plane;
}

static float area_of(Extent extent) {
    const vec3s size = glms_vec3_sub(extent.max, extent.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

// Looks for a plane that separates empty space from the fragments, so that rays cross that space in
// few steps. That is a side of their bounding box with a large gap beyond it, or else a wall that
// spans them all. Returns false if there is neither.
static bool choose_culling_plane(MapCompiler *compiler, BrushFragments *fragments, Extent bounds,
                                 Plane3d *plane) {
    Extent occupied = EMPTY_EXTENT;
    BrushFragment *largest = fragments->items;
    for (size_t i = 0; i < fragments->count; i++) {
        occupied = extent_union(occupied, fragments->items[i].extent);
        largest = area_of(fragments->items[i].extent) > area_of(largest->extent)
                      ? &fragments->items[i]
                      : largest;
    }
    for (int i = 0; i < 6; i++) {
        const int axis = i / 2;
        const float gap = i % 2 ? bounds.max.raw[axis] - occupied.max.raw[axis]
                                : occupied.min.raw[axis] - bounds.min.raw[axis];
        *plane = (Plane3d){.distance = i % 2 ? ceilf(occupied.max.raw[axis]) + 1
                                             : floorf(occupied.min.raw[axis]) - 1};
        plane->normal.raw[axis] = 1;
        if (gap > fmaxf((bounds.max.raw[axis] - bounds.min.raw[axis]) / 3, 32))
            return true;
    }
    for (size_t i = 0; i < largest->sides.count; i++) {
        FragmentSide *side = &largest->sides.items[i];
        Extent flat = occupied;
        const int axis = dominant_axis(vec3d_to_floats(side->plane.normal));
        flat.max.raw[axis] = flat.min.raw[axis];
        if (!side->is_on_node && area_of(polygon_extent(&side->polygon)) > 0.9F * area_of(flat) &&
            count_sides(compiler, fragments, side->plane).of[SIDES_BOTH] <= FEW_FRAGMENTS) {
            side->is_on_node = true;
            *plane = side->plane;
            return true;
        }
    }
    return false;
}

static int32_t add_leaf(MapCompiler *compiler, const MapBrush *brush) {
    static const Contents CONTENTS[] = {
        [BRUSH_EMPTY] = CONTENTS_EMPTY, [BRUSH_CLIP] = CONTENTS_EMPTY,
        [BRUSH_WATER] = CONTENTS_WATER, [BRUSH_SLIME] = CONTENTS_SLIME,
        [BRUSH_LAVA] = CONTENTS_LAVA,   [BRUSH_FENCE] = CONTENTS_EMPTY,
        [BRUSH_SKY] = CONTENTS_SKY,     [BRUSH_SOLID] = CONTENTS_SOLID};
    const CompilerLeaf leaf = {brush, (uint32_t)compiler->leaves.count};
    MUST_PUSH(compiler->leaves, leaf);
    MUST_PUSH(compiler->load->bsp->leaves,
              (BspLeaf){.contents = CONTENTS[leaf_contents(leaf)], .visibility_offset = -1});
    return -(int32_t)compiler->leaves.count;
}

static Extent bounds_behind(Extent bounds, Plane3d plane) {
    for (int axis = 0; axis < 3; axis++) {
        if (plane.normal.raw[axis] == 1)
            bounds.max.raw[axis] = (float)plane.distance;
        else if (plane.normal.raw[axis] == -1)
            bounds.min.raw[axis] = (float)-plane.distance;
    }
    return bounds;
}

// Builds a branch and frees the fragments. `filler` is the brush that fills the space between them,
// or null. Returns the node or the leaf, numbered as a node's child is.
static int32_t build_branch(TreeBuilder *builder, BrushFragments fragments, const MapBrush *filler,
                            Extent bounds) {
    MapCompiler *compiler = builder->compiler;
    Bsp *bsp = compiler->load->bsp;
    filler = drop_hidden(&fragments, filler);
    if (fragments.count == 0 ||
        !compiler_count_steps(compiler, builder->node_planes.count < MAX_TREE_DEPTH
                                            ? 8 * builder->node_planes.count
                                            : SIZE_MAX)) {
        for (size_t i = 0; i < fragments.count; i++)
            fragment_free(&fragments.items[i]);
        free(fragments.items);
        return add_leaf(compiler, filler);
    }
    Plane3d plane;
    if (fragments.count <= FEW_FRAGMENTS || builder->node_planes.count > MAX_CULLING_DEPTH ||
        !choose_culling_plane(compiler, &fragments, bounds, &plane))
        plane = choose_plane(compiler, &fragments);
    BrushFragments halves[2] = {{0}};
    for (size_t i = 0; i < fragments.count; i++)
        distribute_fragment(compiler, fragments.items[i], plane, halves);
    free(fragments.items);

    const uint32_t node = (uint32_t)bsp->nodes.count;
    MUST_PUSH(bsp->nodes, (BspNode){.plane = (uint32_t)bsp->planes.count});
    MUST_PUSH(bsp->planes, (BspPlane){vec3d_to_floats(plane.normal), (float)plane.distance});
    MUST_PUSH(compiler->planes, plane);
    for (int side = 0; side < 2; side++) {
        const Plane3d bounding_plane = side == 0 ? plane_flip(plane) : plane;
        MUST_PUSH(builder->node_planes, bounding_plane);
        const int32_t child =
            build_branch(builder, halves[side], filler, bounds_behind(bounds, bounding_plane));
        bsp->nodes.items[node].children[side] = child;
        builder->node_planes.count--;
    }
    portals_find(compiler, node, builder->node_planes.items, builder->node_planes.count);
    return (int32_t)node;
}

void tree_build(MapCompiler *compiler, const MapBrush *brushes, size_t count) {
    BrushFragments fragments = {0};
    for (size_t i = 0; i < count; i++)
        if (brushes[i].contents > BRUSH_CLIP)
            MUST_PUSH(fragments, fragment_from_brush(compiler, &brushes[i]));
    TreeBuilder builder = {.compiler = compiler};
    BspModel *model = compiler_model(compiler);
    model->head_node = build_branch(&builder, fragments, NULL, model->extent);
    free(builder.node_planes.items);
}
