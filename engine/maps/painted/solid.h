// Which pixels of a painted level block, and how a body moves among them. Y runs down.
#ifndef ENGINE_MAPS_PAINTED_SOLID_H
#define ENGINE_MAPS_PAINTED_SOLID_H

#include "common/rgba.h"

#include <wisp/sprite.h>

enum { BLOCK_SIDE = 64 };

typedef struct SolidBlock {
    uint64_t rows[BLOCK_SIDE]; // a bit for each pixel, the lowest on the left
} SolidBlock;

typedef struct SolidPixels {
    int32_t width, height, columns, rows; // in pixels, and in blocks
    SolidBlock **blocks;                  // owned; null where nothing blocks
} SolidPixels;

// Every pixel that is not wholly clear blocks. False when memory runs out; free it either way.
bool solid_from_pixels(SolidPixels *solid, const Rgba *pixels, int32_t width, int32_t height);
void solid_free(SolidPixels *solid);
// Left and right of the level all is wall. Above and below it all is free.
bool solid_blocks(const SolidPixels *solid, wisp_rect box);

typedef struct Body {
    wisp_rect box;
    float speed[2]; // pixels a second
    float owed[2];  // the part of a pixel that it has yet to move
} Body;

// One pixel at a time, all of x and then y. It loses its speed on the axis that hits. Where x is
// blocked and the spot a pixel higher is free it steps up, so it climbs slopes of up to 45 degrees.
void body_move(Body *body, const SolidPixels *solid, float seconds);
// Whether it would be blocked this far from where it is.
bool body_is_blocked(const Body *body, const SolidPixels *solid, int32_t right, int32_t down);

#endif
