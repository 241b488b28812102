// The quads of 2D pictures, in drawing order. They are one draw call.
#ifndef RENDERER_FRONT_QUADS_H
#define RENDERER_FRONT_QUADS_H

#include "renderer/front/features.h"
#include "renderer/front/image_quad.h"

// Where a quad finds one of its two images.
typedef struct QuadSource {
    float to_page[4];     // texture coordinates = position * to_page[0, 1] + to_page[2, 3]
    Box2 bounds, samples; // as in ImageQuad, in texture coordinates
    float layer;
} QuadSource;

// One instance of shaders/screen_quad.vert. Positions are in the image's pixels.
typedef struct Quad {
    Float4 color;       // see premultiplied_tint
    float to_screen[4]; // the screen's pixels = position * to_screen[0, 1] + to_screen[2, 3]
    Box2 box;
    float fade;       // the weight of the next image
    float level;      // the mip level to sample
    uint32_t shading; // SHADING_*
    QuadSource current, next;
} Quad;

typedef struct QuadList {
    ARRAY(Quad) quads;
    BatchNeeds needs;
} QuadList;

// Adds a picture, as one quad or as one for each tile of a large image. `base` has all but the box
// and the sources. `next` is the image that it fades into, and may be null. Returns false if memory
// runs out.
bool quad_list_add(QuadList *list, const ImageStore *store, const Quad *base,
                   const ImageQuad *current, const ImageQuad *next);

#endif
