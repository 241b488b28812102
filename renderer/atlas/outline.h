// An outline is an octagon around an image's visible texels. Drawing it in place of a rectangle
// saves shading the transparent corners.
#ifndef RENDERER_ATLAS_OUTLINE_H
#define RENDERER_ATLAS_OUTLINE_H

#include "sprites/data/sprite.h"

typedef struct Box2 {
    float left, top, right, bottom;
} Box2;

// Bit 0 of a corner's number is set on the right, and bit 1 at the bottom.
enum { CORNERS = 4 };

// A box with a right triangle cut off each corner. `cuts` holds the length of each triangle's two
// equal sides.
typedef struct Outline {
    Box2 box;
    union {
        uint16_t cuts[CORNERS];
        uint64_t all_cuts; // 0 for a plain box
    };
} Outline;

// The range of a set of texels along x, y, x + y and x - y. A zeroed one is empty.
typedef struct TexelBounds {
    int32_t min[4], max[4];
} TexelBounds;

// Extends the bounds over the visible texels of a row. The row starts at (x, y), and each texel is
// a square `side` units wide.
void texel_bounds_add_row(TexelBounds *bounds, const Rgba *texels, int32_t count, int32_t x,
                          int32_t y, int32_t side);

// Returns the bounds as an outline: grown by `margin`, scaled, and then clipped to `limits`.
Outline outline_of(const TexelBounds *bounds, float margin, float scale, Box2 limits);

// Returns the largest cut that a corner of `box` can have without losing any of the outline.
float outline_max_cut(const Outline *outline, Box2 box, int corner);
// Returns the box with these cuts. A cut is shortened if it would meet its neighbour, and dropped
// if it is too small to be worth a triangle.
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

// Mirrors the outline about x = 0.
static inline Outline outline_flipped(Outline outline) {
    const Box2 box = outline.box;
    return (Outline){{-box.right, box.top, -box.left, box.bottom},
                     .cuts = {outline.cuts[1], outline.cuts[0], outline.cuts[3], outline.cuts[2]}};
}

#endif
