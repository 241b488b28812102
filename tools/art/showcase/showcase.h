// The showcase map: a hall with the gallery ahead, a crypt to the left and a courtyard to the
// right.
#ifndef TOOLS_ART_SHOWCASE_SHOWCASE_H
#define TOOLS_ART_SHOWCASE_SHOWCASE_H

#include "tools/art/showcase/brushes.h"

enum { THICKNESS = 32 }; // of walls and floors

// Each is built from the middle of the threshold that leads to it, facing in.
void build_gallery(Site site);
void build_crypt(Site site);
void build_courtyard(Site site);
// From the middle of its back wall. It builds the other three.
void build_hall(Site site);

typedef struct Arch {
    float half_width;
    float sill, spring; // the heights at which its opening and its curve begin
    float point;        // 0 is round, and more is steeper
    float rim;          // the width of the dressed stone around it
} Arch;

// Between the hall and the rooms at its sides.
extern const Arch DOOR;

// A stretch of wall, centred on the site, with its face at x = 0.
typedef struct Wall {
    Look look;
    float width, height, thickness;
} Wall;

void build_wall(Site site, Wall wall);
void build_pierced_wall(Site site, Wall wall, Arch arch);
void build_niche(Site site, Wall wall, Arch arch, Look back);
// Barred, with the sky behind it.
void build_window(Site site, Wall wall, Arch arch);
// What lies over an arch's curve up to `top`, from x = 0 to `length`.
void build_vault(Site site, Look look, Arch arch, float length, float top);
void build_rim(Site site, Arch arch, float near, float far);
// A DOOR's walls, floor and vault, with steps down if `drop` is above 0.
void build_passage(Site site, float length, float drop);
// A carved band 16 high along a wall.
void build_band(Site site, float width, float z);
void build_pillar(Site site, float radius, float height);
// Returns the middle of its top.
Site build_pedestal(Site site, float height);

// `color` is "r g b" from 0 to 1.
void place_light(Site site, const char *color, int light, float wait);
// On the wall ahead.
void place_torch(Site site);
void place_brazier(Site site);
void place_wisp(Site site);

#endif
