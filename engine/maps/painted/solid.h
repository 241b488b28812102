// The collision mask of a painted level, and how a body moves against it. Coordinates are in pixels
// from the top left corner, so y runs down.
#ifndef ENGINE_MAPS_PAINTED_SOLID_H
#define ENGINE_MAPS_PAINTED_SOLID_H

#include "common/rgba.h"

#include <wisp/sprite.h>

enum { BLOCK_SIDE = 64 };

typedef struct SolidBlock {
    uint64_t rows[BLOCK_SIDE]; // a bit for each pixel, the lowest on the left
} SolidBlock;

// The mask is kept in square blocks, so that empty areas take no memory.
typedef struct CollisionMask {
    int32_t width, height, columns, rows; // the size in pixels, and in blocks
    SolidBlock **blocks;                  // owned; an entry is null if its block is empty
} CollisionMask;

// Every pixel that is not wholly clear becomes solid. Returns false if memory runs out; the caller
// frees the mask either way.
bool solid_from_pixels(CollisionMask *solid, const Rgba *pixels, int32_t width, int32_t height);
void solid_free(CollisionMask *solid);
// Whether the box touches a solid pixel. Everything to the left and right of the level is solid,
// and everything above and below it is free.
bool solid_blocks(const CollisionMask *solid, wisp_rect box);

typedef struct Body {
    wisp_rect box;
    float speed[2];     // pixels a second
    float remainder[2]; // the fraction of a pixel that is carried over to the next move
} Body;

// Moves the body one pixel at a time, first along x and then along y. A hit zeroes its speed on
// that axis. If a step along x is blocked but the pixel above is free, the body steps up, so it
// climbs slopes of up to 45 degrees.
void body_move(Body *body, const CollisionMask *solid, float seconds);
// Whether the body would touch a solid pixel if it were moved by this many pixels.
bool body_is_blocked(const Body *body, const CollisionMask *solid, int32_t right, int32_t down);

#endif
