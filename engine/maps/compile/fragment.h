// The part of a brush that lies inside a node of the tree, and how a plane splits it.
#ifndef ENGINE_MAPS_COMPILE_FRAGMENT_H
#define ENGINE_MAPS_COMPILE_FRAGMENT_H

#include "engine/maps/compile/compiler.h"

typedef struct FragmentSide {
    Plane3d plane;
    ConvexPolygon polygon; // owned
    bool is_on_node;       // the side lies in the plane of a node further up the tree
} FragmentSide;

typedef struct BrushFragment {
    const MapBrush *brush;
    ARRAY(FragmentSide) sides;
    Extent extent;
} BrushFragment;

typedef ARRAY(BrushFragment) BrushFragments;

// Returns a fragment that is the whole brush.
BrushFragment fragment_from_brush(const MapCompiler *compiler, const MapBrush *brush);
// Returns the part of the fragment that is behind the plane, closed by a new side in that plane.
BrushFragment fragment_behind(const BrushFragment *fragment, Plane3d plane);
void fragment_free(BrushFragment *fragment);

PlaneSides fragment_classify(const BrushFragment *fragment, Plane3d plane);
// Classifies only the fragment's extent, which is quicker, and is exact for an axial plane except
// for rounding. The extent counts as on one side if it is more than `margin` units away.
PlaneSides fragment_classify_extent(const BrushFragment *fragment, Plane3d plane, double margin);

#endif
