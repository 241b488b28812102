// Cutting space along the brushes' sides until one brush, or air, fills each leaf.
#include "engine/maps/source/source.h"

enum { PLANES_TRIED = 48, STEPS_A_FACET = 64 };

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
    ARRAY(Plane) walls;  // of the node in hand, facing out
    ARRAY(Plane) planes; // of this tree's nodes
    size_t first_node;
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

static Reach piece_reach(const Piece *piece, Plane plane) {
    double least = -plane.distance, most = -plane.distance;
    for (int i = 0; i < 3; i++) {
        const double a = plane.normal.at[i] * piece->extent.least.raw[i];
        const double b = plane.normal.at[i] * piece->extent.most.raw[i];
        least += MIN(a, b);
        most += MAX(a, b);
    }
    if (least > 1 || most < -1)
        return least > 1 ? REACH_FRONT : REACH_BACK;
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
    if (reach == REACH_BOTH && source_spend(source, piece.facets.count * STEPS_A_FACET)) {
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

// Low for a plane that cuts few pieces, parts them evenly and runs along the grid.
static double cost_of(Source *source, const Pieces *pieces, Plane plane) {
    double counts[REACH_BOTH + 1] = {0};
    size_t steps = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        counts[piece_reach(&pieces->items[i], plane)]++;
        steps += pieces->items[i].facets.count;
    }
    source_spend(source, steps / 2);
    const bool is_slanted = glms_vec3_norm_one(point_narrow(plane.normal)) > 1;
    return 8 * counts[REACH_BOTH] + fabs(counts[REACH_FRONT] - counts[REACH_BACK]) + 4 * is_slanted;
}

static Plane choose_plane(Source *source, Pieces *pieces) {
    ARRAY(Facet *) uncut = {0};
    for (size_t i = 0; i < pieces->count; i++)
        for (size_t k = 0; k < pieces->items[i].facets.count; k++)
            if (!pieces->items[i].facets.items[k].is_cut)
                MUST_PUSH(uncut, &pieces->items[i].facets.items[k]);
    Facet *best = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < MIN(uncut.count, PLANES_TRIED); i++) {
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

uint32_t source_region(Source *source, uint32_t leaf) {
    Cell *cells = source->cells.items;
    while (cells[leaf].joined != leaf)
        leaf = cells[leaf].joined = cells[cells[leaf].joined].joined;
    return leaf;
}

// Takes the polygon.
static void add_seam(Source *source, Seam seam) {
    const Stuff front = cell_stuff(source->cells.items[seam.leaves[0]]);
    const Stuff back = cell_stuff(source->cells.items[seam.leaves[1]]);
    if (MAX(front, back) < STUFF_SKY) {
        const uint32_t region = source_region(source, seam.leaves[0]);
        source->cells.items[source_region(source, seam.leaves[1])].joined = region;
    }
    if (front != back && MIN(front, back) < STUFF_SKY)
        MUST_PUSH(source->seams, seam);
    else
        polygon_free(&seam.polygon);
}

// Cuts a node's polygon by the leaves on its front, and each part by those behind. Takes it.
static void find_seams(Grower *grower, Seam seam, int side, int32_t index) {
    const BspNode *nodes = grower->source->load.bsp->nodes.items;
    const Point normal = grower->planes.items[seam.node - grower->first_node].normal;
    while (source_spend(grower->source, seam.polygon.count)) {
        if (index < 0) {
            seam.leaves[side] = (uint32_t)(-1 - index);
            if (side++ == 1) {
                add_seam(grower->source, seam);
                return;
            }
            index = nodes[seam.node].children[1];
            continue;
        }
        const Plane plane = grower->planes.items[(size_t)index - grower->first_node];
        Reach reach = polygon_reach(&seam.polygon, plane);
        if (reach == REACH_NEITHER)
            reach = (point_dot(normal, plane.normal) > 0) == (side == 0) ? REACH_FRONT : REACH_BACK;
        if (reach == REACH_BOTH && source_spend(grower->source, STEPS_A_FACET)) {
            Seam part = seam;
            part.polygon = polygon_behind(&seam.polygon, plane_flip(plane));
            polygon_clip(&seam.polygon, plane);
            find_seams(grower, part, side, nodes[index].children[0]);
        }
        index = nodes[index].children[reach != REACH_FRONT];
    }
    polygon_free(&seam.polygon);
}

static int32_t add_leaf(Source *source, const Brush *brush) {
    static const Contents CONTENTS[] = {CONTENTS_EMPTY, CONTENTS_EMPTY, CONTENTS_WATER,
                                        CONTENTS_SLIME, CONTENTS_LAVA,  CONTENTS_EMPTY,
                                        CONTENTS_SKY,   CONTENTS_SOLID};
    const Cell cell = {brush, (uint32_t)source->cells.count};
    MUST_PUSH(source->cells, cell);
    MUST_PUSH(source->load.bsp->leaves,
              (BspLeaf){.contents = CONTENTS[cell_stuff(cell)], .visibility_offset = -1});
    return -(int32_t)source->cells.count;
}

// Takes the pieces, and returns the node or leaf.
static int32_t grow(Grower *grower, Pieces pieces, const Brush *filler) {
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
    const Plane plane = choose_plane(source, &pieces);
    Pieces halves[2] = {{0}};
    for (size_t i = 0; i < pieces.count; i++)
        sort_piece(source, pieces.items[i], plane, halves);
    free(pieces.items);

    const uint32_t node = (uint32_t)bsp->nodes.count;
    MUST_PUSH(bsp->nodes, (BspNode){.plane = (uint32_t)bsp->planes.count});
    MUST_PUSH(bsp->planes, (BspPlane){point_narrow(plane.normal), (float)plane.distance});
    MUST_PUSH(grower->planes, plane);
    for (int side = 0; side < 2; side++) {
        MUST_PUSH(grower->walls, side == 0 ? plane_flip(plane) : plane);
        const int32_t child = grow(grower, halves[side], filler);
        bsp->nodes.items[node].children[side] = child;
        grower->walls.count--;
    }
    Seam seam = {.polygon = polygon_on_plane(plane), .node = node};
    for (size_t i = grower->walls.count; i-- > 0;)
        polygon_clip(&seam.polygon, grower->walls.items[i]);
    if (seam.polygon.count > 0)
        find_seams(grower, seam, 0, bsp->nodes.items[node].children[0]);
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
    Grower grower = {.source = source, .first_node = source->load.bsp->nodes.count};
    source_model(source)->head_node = grow(&grower, pieces, NULL);
    free(grower.walls.items);
    free(grower.planes.items);
}
