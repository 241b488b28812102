#include "engine/maps/compile/portals.h"

uint32_t portals_region(MapCompiler *compiler, uint32_t leaf) {
    CompilerLeaf *leaves = compiler->leaves.items;
    while (leaves[leaf].region_parent != leaf)
        leaf = leaves[leaf].region_parent = leaves[leaves[leaf].region_parent].region_parent;
    return leaf;
}

// Joins the regions of the portal's leaves if both are open, and keeps the portal if it could be a
// face. Takes ownership of its polygon.
static void add_portal(MapCompiler *compiler, Portal portal) {
    const BrushContents front = leaf_contents(compiler->leaves.items[portal.leaves[0]]);
    const BrushContents back = leaf_contents(compiler->leaves.items[portal.leaves[1]]);
    if (MAX(front, back) < BRUSH_SKY) {
        const uint32_t region = portals_region(compiler, portal.leaves[0]);
        compiler->leaves.items[portals_region(compiler, portal.leaves[1])].region_parent = region;
    }
    if (front != back && MIN(front, back) < BRUSH_SKY)
        MUST_PUSH(compiler->portals, portal);
    else
        polygon_free(&portal.polygon);
}

// Splits a portal among the leaves of the branch at `index`. `side` is 0 for the branch in front of
// the portal's node, and each resulting part is then split again with `side` 1, by the branch
// behind. Takes ownership of the portal's polygon.
static void split_portal(MapCompiler *compiler, Portal portal, int side, int32_t index) {
    const BspNode *nodes = compiler->load->bsp->nodes.items;
    const Vec3d normal = compiler->planes.items[portal.node].normal;
    while (compiler_count_steps(compiler, portal.polygon.count)) {
        if (index < 0) {
            portal.leaves[side] = (uint32_t)(-1 - index);
            if (side++ == 1) {
                add_portal(compiler, portal);
                return;
            }
            index = nodes[portal.node].children[1];
            continue;
        }
        const Plane3d plane = compiler->planes.items[index];
        PlaneSides sides = polygon_classify(&portal.polygon, plane);
        if (sides == SIDES_NONE)
            sides = (vec3d_dot(normal, plane.normal) > 0) == (side == 0) ? SIDES_FRONT : SIDES_BACK;
        if (sides == SIDES_BOTH && compiler_count_steps(compiler, STEPS_PER_SPLIT)) {
            Portal part = portal;
            part.polygon = polygon_behind(&portal.polygon, plane_flip(plane));
            polygon_clip(&portal.polygon, plane);
            split_portal(compiler, part, side, nodes[index].children[0]);
        }
        index = nodes[index].children[sides != SIDES_FRONT];
    }
    polygon_free(&portal.polygon);
}

void portals_find(MapCompiler *compiler, uint32_t node, const Plane3d *bounds, size_t bound_count) {
    Portal portal = {.polygon = polygon_on_plane(compiler->planes.items[node]), .node = node};
    while (bound_count > 0)
        polygon_clip(&portal.polygon, bounds[--bound_count]);
    if (portal.polygon.count > 0)
        split_portal(compiler, portal, 0, compiler->load->bsp->nodes.items[node].children[0]);
}
