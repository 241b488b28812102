// .map sources. One is compiled in memory to a Bsp, which is then drawn, lit and traced as any
// other:
//   text -> brushes -> a tree for each model -> seams between its leaves -> faces -> baked light
#ifndef ENGINE_MAPS_SOURCE_SOURCE_H
#define ENGINE_MAPS_SOURCE_SOURCE_H

#include "engine/maps/bsp.h"
#include "engine/maps/source/polygon.h"

enum { MOST_BRUSHES = 65536, MOST_SIDES = 256, MOST_SIDES_IN_ALL = 1000000, MOST_FACES = 500000 };
enum { STEPS_A_CUT = 64 };              // of one polygon in two
static const float LONGEST_FACE = 1000; // on any axis, so that its lightmap is never too large

// What a brush is made of. Where two overlap, the one that is later here wins.
typedef enum Stuff {
    STUFF_NOTHING,
    STUFF_CLIP, // stops the player and nothing else
    STUFF_WATER,
    STUFF_SLIME,
    STUFF_LAVA,
    STUFF_FENCE, // stops the player, and hides nothing
    STUFF_SKY,
    STUFF_SOLID,
} Stuff;

typedef struct Side {
    Plane plane; // facing out
    uint32_t texinfo;
    Polygon polygon; // owned; empty if the other sides leave nothing of it
} Side;

typedef struct Brush {
    Run sides;
    uint32_t entity;
    size_t line;
    int32_t model; // -1 if it is left out
    Stuff stuff;
    Extent extent;
} Brush;

// Where two leaves of different stuff meet.
typedef struct Seam {
    Polygon polygon;          // owned
    uint32_t node, leaves[2]; // in front and behind
} Seam;

typedef struct Cell {
    const Brush *brush; // that fills the leaf; null for air
    uint32_t joined;    // leads to the one leaf that stands for all that can be reached from this
} Cell;

typedef struct Facing {
    Polygon polygon; // owned
    Extent extent;
    BspFace face;
} Facing;

typedef ARRAY(Facing) Facings;

typedef struct Source {
    BspLoad load;
    ARRAY(Side) sides;
    ARRAY(Brush) brushes;
    ARRAY(Plane) planes; // one for each node
    ARRAY(Cell) cells;   // one for each leaf
    ARRAY(Seam) seams;   // of the model in hand, with each node's together
    Facings facings;     // of the model in hand
    uint64_t effort;
    bool has_failed;
} Source;

// Logs a failure; the caller destroys the map.
bool source_load(Map *map, Reader file, const MapRequest *request);

// Counts steps of work, so that no arrangement of brushes takes for ever. Once it gives false, the
// failure has been logged and every step should unwind.
bool source_spend(Source *source, size_t steps);

// The steps of loading, in order. Each logs its failure.
bool source_parse(Source *source, Reader file);
// Gives each brush its polygons, extent and stuff.
bool source_shape_brushes(Source *source);
// These four are for the last of the Bsp's models, which is made of `brushes`.
void source_add_solids(Source *source, const Brush *brushes, size_t count);
void source_grow_tree(Source *source, const Brush *brushes, size_t count);
void source_make_facings(Source *source);
void source_add_faces(Source *source);
bool source_bake(const BspLoad *load);

// For a node whose branches are grown. `walls` bound it, facing out.
void source_find_seams(Source *source, uint32_t node, const Plane *walls, size_t wall_count);
// The leaf that stands for all that can be reached from this one.
uint32_t source_region(Source *source, uint32_t leaf);

static inline Stuff cell_stuff(Cell cell) {
    return cell.brush ? cell.brush->stuff : STUFF_NOTHING;
}

static inline BspModel *source_model(const Source *source) {
    return &source->load.bsp->models.items[source->load.bsp->models.count - 1];
}

#endif
