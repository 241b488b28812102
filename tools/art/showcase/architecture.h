// The walls, arches, pillars and lights that the rooms are put together from.
#ifndef TOOLS_ART_SHOWCASE_ARCHITECTURE_H
#define TOOLS_ART_SHOWCASE_ARCHITECTURE_H

#include "tools/art/showcase/brushes.h"

enum { THICKNESS = 32 }; // of walls and floors

typedef struct Arch {
    float half_width;
    float sill, spring; // the heights at which its opening and its curve begin
    float point;        // 0 gives a round arch, and more gives a more pointed one
    float rim;          // the width of the dressed stone around it
} Arch;

// The arch between the hall and the rooms at its sides.
extern const Arch DOOR;

// A stretch of wall. It is centred on y = 0, and its face is at x = 0.
typedef struct Wall {
    BrushMaterial material;
    float width, height, thickness;
} Wall;

void build_wall(LocalSpace space, Wall wall);
void build_wall_with_arch(LocalSpace space, Wall wall, Arch arch);
void build_niche(LocalSpace space, Wall wall, Arch arch, BrushMaterial back);
// The window is barred, and has the sky behind it.
void build_window(LocalSpace space, Wall wall, Arch arch);
// Fills the space from an arch's curve up to `top`, from x = 0 to `length`.
void build_vault(LocalSpace space, BrushMaterial material, Arch arch, float length, float top);
// Builds the dressed stone around an arch, from x = `near` to `far`.
void build_rim(LocalSpace space, Arch arch, float near, float far);
// Builds a corridor with the outline of DOOR. It has steps down if `drop` is above 0.
void build_passage(LocalSpace space, float length, float drop);
// Builds a carved band, 16 units high, along a wall.
void build_band(LocalSpace space, float width, float z);
void build_pillar(LocalSpace space, float radius, float height);
// Returns the space whose origin is the middle of the pedestal's top.
LocalSpace build_pedestal(LocalSpace space, float height);

// `color` is "r g b" from 0 to 1. `light` and `wait` are the light entity's keys of those names.
void place_light(LocalSpace space, const char *color, int light, float wait);
// The torch hangs on a wall whose face is at x = 0.
void place_torch(LocalSpace space);
void place_brazier(LocalSpace space);
void place_wisp(LocalSpace space);

#endif
