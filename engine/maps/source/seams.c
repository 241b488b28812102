// Where a tree's leaves meet, and which can be reached from which.
#include "engine/maps/source/source.h"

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
static void find_seams(Source *source, Seam seam, int side, int32_t index) {
    const BspNode *nodes = source->load.bsp->nodes.items;
    const Point normal = source->planes.items[seam.node].normal;
    while (source_spend(source, seam.polygon.count)) {
        if (index < 0) {
            seam.leaves[side] = (uint32_t)(-1 - index);
            if (side++ == 1) {
                add_seam(source, seam);
                return;
            }
            index = nodes[seam.node].children[1];
            continue;
        }
        const Plane plane = source->planes.items[index];
        Reach reach = polygon_reach(&seam.polygon, plane);
        if (reach == REACH_NEITHER)
            reach = (point_dot(normal, plane.normal) > 0) == (side == 0) ? REACH_FRONT : REACH_BACK;
        if (reach == REACH_BOTH && source_spend(source, STEPS_A_CUT)) {
            Seam part = seam;
            part.polygon = polygon_behind(&seam.polygon, plane_flip(plane));
            polygon_clip(&seam.polygon, plane);
            find_seams(source, part, side, nodes[index].children[0]);
        }
        index = nodes[index].children[reach != REACH_FRONT];
    }
    polygon_free(&seam.polygon);
}

void source_find_seams(Source *source, uint32_t node, const Plane *walls, size_t wall_count) {
    Seam seam = {.polygon = polygon_on_plane(source->planes.items[node]), .node = node};
    while (wall_count > 0)
        polygon_clip(&seam.polygon, walls[--wall_count]);
    if (seam.polygon.count > 0)
        find_seams(source, seam, 0, source->load.bsp->nodes.items[node].children[0]);
}
