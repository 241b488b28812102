// Cutting space along the brushes' sides until one brush, or air, fills each leaf.
#include "engine/maps/source/source.h"

enum { PLANES_TRIED = 24, FEW_PIECES = 8, DEEPEST_CLEARING = 64 };

typedef struct Facet {
    Plane plane;
    Polygon polygon;
    bool is_cut; // it lies in the plane of a node above
} Facet;

// The part of a brush that is inside a node.
typedef struct Piece {
    const Brush *brush;
    ARRAY(Facet) facets;
    Extent extent;
} Piece;

typedef ARRAY(Piece) Pieces;

typedef struct Grower {
    Source *source;
    ARRAY(Plane) walls; // of the node in hand, facing out
} Grower;

static void free_piece(Piece *piece) {
    for (size_t i = 0; i < piece->facets.count; i++)
        polygon_free(&piece->facets.items[i].polygon);
    free(piece->facets.items);
}

static void add_facet(Piece *piece, Facet facet) {
    if (facet.polygon.count == 0)
        return;
    MUST_PUSH(piece->facets, facet);
    piece->extent = extent_join(piece->extent, polygon_extent(&facet.polygon));
}

// Exact for a plane along the grid, but for the rounding of the extent, which `margin` allows for.
static Reach extent_reach(const Piece *piece, Plane plane, double margin) {
    double least = -plane.distance, most = -plane.distance;
    for (int i = 0; i < 3; i++) {
        const double a = plane.normal.at[i] * piece->extent.least.raw[i];
        const double b = plane.normal.at[i] * piece->extent.most.raw[i];
        least += MIN(a, b);
        most += MAX(a, b);
    }
    return least > margin ? REACH_FRONT : most < -margin ? REACH_BACK : REACH_BOTH;
}

static Reach piece_reach(const Piece *piece, Plane plane) {
    if (extent_reach(piece, plane, 1) != REACH_BOTH)
        return extent_reach(piece, plane, 1);
    Reach reach = REACH_NEITHER;
    for (size_t i = 0; i < piece->facets.count && reach != REACH_BOTH; i++)
        reach |= polygon_reach(&piece->facets.items[i].polygon, plane);
    return reach;
}

static bool lies_in(const Facet *facet, Plane plane) {
    return fabs(point_dot(facet->plane.normal, plane.normal)) > 0.9999 &&
           polygon_reach(&facet->polygon, plane) == REACH_NEITHER;
}

static Piece piece_behind(const Piece *piece, Plane plane) {
    Piece part = {.brush = piece->brush, .extent = NO_EXTENT};
    Facet cap = {plane, polygon_on_plane(plane), true};
    for (size_t i = 0; i < piece->facets.count; i++) {
        Facet facet = piece->facets.items[i];
        const Reach reach = polygon_reach(&facet.polygon, plane);
        polygon_clip(&cap.polygon, facet.plane);
        if (reach == REACH_FRONT)
            continue;
        facet.polygon = reach == REACH_BOTH ? polygon_behind(&facet.polygon, plane)
                                            : polygon_copy(&facet.polygon);
        add_facet(&part, facet);
    }
    add_facet(&part, cap);
    return part;
}

// Takes the piece. One too thin to be on either side is dropped.
static void sort_piece(Source *source, Piece piece, Plane plane, Pieces halves[2]) {
    const Reach reach = piece_reach(&piece, plane);
    if (reach == REACH_FRONT || reach == REACH_BACK) {
        for (size_t i = 0; i < piece.facets.count; i++)
            piece.facets.items[i].is_cut |= lies_in(&piece.facets.items[i], plane);
        MUST_PUSH(halves[reach == REACH_BACK], piece);
        return;
    }
    if (reach == REACH_BOTH && source_spend(source, piece.facets.count * STEPS_A_CUT)) {
        MUST_PUSH(halves[0], piece_behind(&piece, plane_flip(plane)));
        MUST_PUSH(halves[1], piece_behind(&piece, plane));
    }
    free_piece(&piece);
}

static bool fills_node(const Piece *piece) {
    for (size_t i = 0; i < piece->facets.count; i++)
        if (!piece->facets.items[i].is_cut)
            return false;
    return true;
}

// Of the same stuff, the brush that is later in the file shows.
static bool outranks(const Brush *a, const Brush *b) {
    return !b || a->stuff > b->stuff || (a->stuff == b->stuff && a > b);
}

// Drops the pieces that cannot show, and returns the brush that is behind the rest.
static const Brush *drop_buried(Pieces *pieces, const Brush *filler) {
    for (size_t i = 0; i < pieces->count; i++)
        if (outranks(pieces->items[i].brush, filler) && fills_node(&pieces->items[i]))
            filler = pieces->items[i].brush;
    size_t kept = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        if (outranks(pieces->items[i].brush, filler))
            pieces->items[kept++] = pieces->items[i];
        else
            free_piece(&pieces->items[i]);
    }
    pieces->count = kept;
    return filler;
}

typedef struct Reaches {
    double of[REACH_BOTH + 1]; // how many pieces have each
} Reaches;

static Reaches count_reaches(Source *source, const Pieces *pieces, Plane plane) {
    Reaches counts = {{0}};
    size_t steps = 0;
    const bool is_exact = !plane_is_slanted(plane);
    for (size_t i = 0; i < pieces->count; i++) {
        counts.of[is_exact ? extent_reach(&pieces->items[i], plane, -0.01)
                           : piece_reach(&pieces->items[i], plane)]++;
        steps += pieces->items[i].facets.count;
    }
    source_spend(source, steps);
    return counts;
}

// Low for a plane that cuts few pieces, parts them evenly and runs along the grid.
static double cost_of(Source *source, const Pieces *pieces, Plane plane) {
    const Reaches counts = count_reaches(source, pieces, plane);
    return 8 * counts.of[REACH_BOTH] + fabs(counts.of[REACH_FRONT] - counts.of[REACH_BACK]) +
           4 * plane_is_slanted(plane);
}

static Plane choose_plane(Source *source, Pieces *pieces) {
    ARRAY(void *) uncut = {0}; // facets
    for (size_t i = 0; i < pieces->count; i++)
        for (size_t k = 0; k < pieces->items[i].facets.count; k++)
            if (!pieces->items[i].facets.items[k].is_cut)
                MUST_PUSH(uncut, &pieces->items[i].facets.items[k]);
    Facet *best = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < MIN(uncut.count, MIN(2 + pieces->count, PLANES_TRIED)); i++) {
        // A prime stride, or in a row of boxes every try would be the same side of one.
        Facet *facet = uncut.items[i * 1000003 % uncut.count];
        const double cost = cost_of(source, pieces, facet->plane);
        best = cost < least ? facet : best;
        least = fmin(cost, least);
    }
    free(uncut.items);
    must(best);
    best->is_cut = true;
    return best->plane;
}

static float area_of(Extent extent) {
    const vec3s size = glms_vec3_sub(extent.most, extent.least);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

// Rays cross a node quickly if the air in it is cut off from its clutter first: by a wall that
// spans it all, and then by the clutter's own bounds. False if there is neither.
static bool find_clearing(Source *source, Pieces *pieces, Extent bounds, Plane *plane) {
    Extent clutter = NO_EXTENT;
    Piece *largest = pieces->items;
    for (size_t i = 0; i < pieces->count; i++) {
        clutter = extent_join(clutter, pieces->items[i].extent);
        largest = area_of(pieces->items[i].extent) > area_of(largest->extent) ? &pieces->items[i]
                                                                              : largest;
    }
    for (int i = 0; i < 6; i++) {
        const int axis = i / 2;
        const float gap = i % 2 ? bounds.most.raw[axis] - clutter.most.raw[axis]
                                : clutter.least.raw[axis] - bounds.least.raw[axis];
        *plane = (Plane){.distance = i % 2 ? ceilf(clutter.most.raw[axis]) + 1
                                           : floorf(clutter.least.raw[axis]) - 1};
        plane->normal.at[axis] = 1;
        if (gap > fmaxf((bounds.most.raw[axis] - bounds.least.raw[axis]) / 3, 32))
            return true;
    }
    for (size_t i = 0; i < largest->facets.count; i++) {
        Facet *facet = &largest->facets.items[i];
        Extent flat = clutter;
        const int axis = widest_axis(point_narrow(facet->plane.normal));
        flat.most.raw[axis] = flat.least.raw[axis];
        if (!facet->is_cut && area_of(polygon_extent(&facet->polygon)) > 0.9F * area_of(flat) &&
            count_reaches(source, pieces, facet->plane).of[REACH_BOTH] <= FEW_PIECES) {
            facet->is_cut = true;
            *plane = facet->plane;
            return true;
        }
    }
    return false;
}

static int32_t add_leaf(Source *source, const Brush *brush) {
    static const Contents CONTENTS[] = {
        [STUFF_NOTHING] = CONTENTS_EMPTY, [STUFF_CLIP] = CONTENTS_EMPTY,
        [STUFF_WATER] = CONTENTS_WATER,   [STUFF_SLIME] = CONTENTS_SLIME,
        [STUFF_LAVA] = CONTENTS_LAVA,     [STUFF_FENCE] = CONTENTS_EMPTY,
        [STUFF_SKY] = CONTENTS_SKY,       [STUFF_SOLID] = CONTENTS_SOLID};
    const Cell cell = {brush, (uint32_t)source->cells.count};
    MUST_PUSH(source->cells, cell);
    MUST_PUSH(source->load.bsp->leaves,
              (BspLeaf){.contents = CONTENTS[cell_stuff(cell)], .visibility_offset = -1});
    return -(int32_t)source->cells.count;
}

static Extent bounds_behind(Extent bounds, Plane plane) {
    for (int axis = 0; axis < 3; axis++) {
        if (plane.normal.at[axis] == 1)
            bounds.most.raw[axis] = (float)plane.distance;
        else if (plane.normal.at[axis] == -1)
            bounds.least.raw[axis] = (float)-plane.distance;
    }
    return bounds;
}

// Takes the pieces, and returns the node or leaf.
static int32_t grow(Grower *grower, Pieces pieces, const Brush *filler, Extent bounds) {
    Source *source = grower->source;
    Bsp *bsp = source->load.bsp;
    filler = drop_buried(&pieces, filler);
    if (pieces.count == 0 ||
        !source_spend(source,
                      grower->walls.count < DEEPEST_TREE ? 8 * grower->walls.count : SIZE_MAX)) {
        for (size_t i = 0; i < pieces.count; i++)
            free_piece(&pieces.items[i]);
        free(pieces.items);
        return add_leaf(source, filler);
    }
    Plane plane;
    if (pieces.count <= FEW_PIECES || grower->walls.count > DEEPEST_CLEARING ||
        !find_clearing(source, &pieces, bounds, &plane))
        plane = choose_plane(source, &pieces);
    Pieces halves[2] = {{0}};
    for (size_t i = 0; i < pieces.count; i++)
        sort_piece(source, pieces.items[i], plane, halves);
    free(pieces.items);

    const uint32_t node = (uint32_t)bsp->nodes.count;
    MUST_PUSH(bsp->nodes, (BspNode){.plane = (uint32_t)bsp->planes.count});
    MUST_PUSH(bsp->planes, (BspPlane){point_narrow(plane.normal), (float)plane.distance});
    MUST_PUSH(source->planes, plane);
    for (int side = 0; side < 2; side++) {
        const Plane wall = side == 0 ? plane_flip(plane) : plane;
        MUST_PUSH(grower->walls, wall);
        const int32_t child = grow(grower, halves[side], filler, bounds_behind(bounds, wall));
        bsp->nodes.items[node].children[side] = child;
        grower->walls.count--;
    }
    source_find_seams(source, node, grower->walls.items, grower->walls.count);
    return (int32_t)node;
}

void source_grow_tree(Source *source, const Brush *brushes, size_t count) {
    Pieces pieces = {0};
    for (size_t i = 0; i < count; i++) {
        if (brushes[i].stuff <= STUFF_CLIP)
            continue;
        Piece piece = {.brush = &brushes[i], .extent = NO_EXTENT};
        const Side *sides = &source->sides.items[brushes[i].sides.first];
        for (uint32_t k = 0; k < brushes[i].sides.count; k++)
            if (sides[k].polygon.count > 0)
                add_facet(&piece, (Facet){sides[k].plane, polygon_copy(&sides[k].polygon), false});
        MUST_PUSH(pieces, piece);
    }
    Grower grower = {.source = source};
    source_model(source)->head_node = grow(&grower, pieces, NULL, source_model(source)->extent);
    free(grower.walls.items);
}
