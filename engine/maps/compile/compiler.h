// The state that the steps of compiling a .map share, and the limit on their work.
#ifndef ENGINE_MAPS_COMPILE_COMPILER_H
#define ENGINE_MAPS_COMPILE_COMPILER_H

#include "engine/maps/bsp/bsp_load.h"
#include "engine/maps/compile/polygon.h"

// What splitting one polygon in two counts as, for compiler_count_steps.
enum { STEPS_PER_SPLIT = 64 };

// What a brush is made of. Where two brushes overlap, the contents that are later here win.
typedef enum BrushContents {
    BRUSH_EMPTY,
    BRUSH_CLIP, // stops the player and nothing else
    BRUSH_WATER,
    BRUSH_SLIME,
    BRUSH_LAVA,
    BRUSH_FENCE, // stops the player, but not light or sight
    BRUSH_SKY,
    BRUSH_SOLID,
} BrushContents;

typedef struct BrushSide {
    Plane3d plane; // its normal points out of the brush
    uint32_t texinfo;
    ConvexPolygon polygon; // owned; empty if the other sides clip all of it away
} BrushSide;

typedef struct MapBrush {
    BspRange sides; // in MapCompiler.sides
    uint32_t entity;
    size_t line;   // where the brush starts in the file
    int32_t model; // -1 if the brush is left out
    BrushContents contents;
    Extent extent;
} MapBrush;

// A polygon in a node's plane, where two leaves meet.
typedef struct Portal {
    ConvexPolygon polygon; // owned
    uint32_t node;
    uint32_t leaves[2]; // the leaves in front of it and behind it
} Portal;

// What the compiler knows about a leaf, beyond its BspLeaf.
typedef struct CompilerLeaf {
    const MapBrush *brush;  // the brush that fills the leaf, or null for air
    uint32_t region_parent; // its parent in a union-find forest of connected leaves
} CompilerLeaf;

// A face whose corners are not yet vertices of the Bsp.
typedef struct FacePolygon {
    ConvexPolygon polygon; // owned
    Extent extent;
    BspFace face;
} FacePolygon;

typedef ARRAY(FacePolygon) FacePolygons;

typedef struct MapCompiler {
    BspLoad *load;
    ARRAY(BrushSide) sides;
    ARRAY(MapBrush) brushes;
    ARRAY(Plane3d) planes;      // the plane of each node, in full precision
    ARRAY(CompilerLeaf) leaves; // one for each leaf of the Bsp
    ARRAY(Portal) portals;      // the current model's, grouped by node
    FacePolygons face_polygons; // the current model's
    uint64_t steps_taken;
    bool has_failed;
} MapCompiler;

// Counts work against a limit, so that no arrangement of brushes can take for ever, and reports
// progress. Once it returns false, the load has failed or been cancelled, and the caller should
// free what it holds and return.
bool compiler_count_steps(MapCompiler *compiler, size_t steps);
void compiler_free(MapCompiler *compiler);

static inline BrushContents leaf_contents(CompilerLeaf leaf) {
    return leaf.brush ? leaf.brush->contents : BRUSH_EMPTY;
}

// The current model, which is the last one of the Bsp.
static inline BspModel *compiler_model(const MapCompiler *compiler) {
    return &compiler->load->bsp->models.items[compiler->load->bsp->models.count - 1];
}

#endif
