// An octagon around an image's visible texels, so that clear corners are not shaded.
#ifndef RENDERER_ATLAS_OUTLINE_H
#define RENDERER_ATLAS_OUTLINE_H

#include "sprites/data/sprite.h"

typedef struct Box2 {
    float left, top, right, bottom;
} Box2;

// Bit 0 of a corner's number is set on the right, and bit 1 at the bottom.
enum { CORNERS = 4 };

// A box, less a triangle at each corner whose legs have this length.
typedef struct Outline {
    Box2 box;
    union {
        uint16_t cuts[CORNERS];
        uint64_t all_cuts; // 0 for a plain box
    };
} Outline;

// How far some texels reach along x, y, x + y and x - y. Zero is none.
typedef struct TexelBounds {
    int32_t min[4], max[4];
} TexelBounds;

// Takes in the visible ones of a row of texels, which are squares of this side from x, y on.
void texel_bounds_add_row(TexelBounds *bounds, const Rgba *texels, int32_t count, int32_t x,
                          int32_t y, int32_t side);

// The hull, grown by `margin` and then scaled, within `limits`.
Outline outline_of(const TexelBounds *bounds, float margin, float scale, Box2 limits);

// How much of a corner can be cut from another box without losing any of the outline.
float outline_max_cut(const Outline *outline, Box2 box, int corner);
// The box with as much of these cuts as leaves it an octagon, and as is worth a triangle.
Outline outline_cut(Box2 box, const float cuts[CORNERS]);

static inline Box2 box_translated(Box2 box, float x, float y) {
    return (Box2){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

static inline Box2 box_intersection(Box2 a, Box2 b) {
    return (Box2){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                  MIN(a.bottom, b.bottom)};
}

static inline bool box_is_empty(Box2 box) {
    return !(box.left < box.right && box.top < box.bottom);
}

// About x = 0.
static inline Outline outline_flipped(Outline outline) {
    const Box2 box = outline.box;
    return (Outline){{-box.right, box.top, -box.left, box.bottom},
                     .cuts = {outline.cuts[1], outline.cuts[0], outline.cuts[3], outline.cuts[2]}};
}

#endif
