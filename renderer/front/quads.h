// What the front end hands to the back end: quads in drawing order, cut into batches.
#ifndef RENDERER_FRONT_QUADS_H
#define RENDERER_FRONT_QUADS_H

#include "sprites/atlas/atlas.h"

#include <cglm/struct.h>
#include <wisp/renderer.h>

// One instance, laid out as shaders/sprite.vert reads it. Its plane is measured in the image's
// pixels from the origin, x to the right and y down.
typedef struct Quad {
    vec3s origin, right, down; // `right` and `down` are one pixel long
    uint32_t flags;
    Box rect;
    float to_page[4]; // texture coordinates are the place in the plane * [0, 1] + [2, 3]
    float color[4];   // premultiplied; alpha 0 is additive
} Quad;

// Goes with each quad of a batch that fades or clamps.
typedef struct QuadExtra {
    Box bounds, next_bounds; // of each image, in texture coordinates
    float next_to_page[4];
    float fade; // the next image's share
} QuadExtra;

// Quad.flags; shaders/sprite.vert has the same numbers.
enum {
    QUAD_NEXT_LAYER_SHIFT = 12, // the layer itself is in the lowest bits
    QUAD_FILTER_SHIFT = 24,
    QUAD_CUT = 1 << 26,
};

// What a batch's shader must be able to do. sprite_pass.c names them for the shaders.
enum {
    FEATURE_CUTOUT = 1 << 0,  // every quad is cut, and opaque
    FEATURE_CUT = 1 << 1,     // some blended quads are cut
    FEATURE_FADE = 1 << 2,    // two images
    FEATURE_CLAMP = 1 << 3,   // samples stay inside QuadExtra.bounds
    FEATURE_FILTERS = 1 << 4, // the quads differ in filter
    FEATURE_FOG = 1 << 5,
    FEATURES_WITH_EXTRA = FEATURE_FADE | FEATURE_CLAMP,
};

typedef struct Batch {
    uint32_t features;
    wisp_filter filter; // of every quad, unless FEATURE_FILTERS is set
    size_t first_quad, first_extra, count;
} Batch;

typedef struct QuadList {
    ARRAY(Quad) quads;
    ARRAY(QuadExtra) extras;
    ARRAY(Batch) batches;
} QuadList;

// One image in a quad's plane.
typedef struct Patch {
    const Placement *placement; // null for an image that is all clear
    Box box;                    // what is drawn of it
    Box bounds;                 // what may be sampled of it
    float origin_x, origin_y;   // the image's pixel at the plane's origin
    bool flipped;
} Patch;

void quad_list_clear(QuadList *list);
void quad_list_free(QuadList *list);

// The quads added from now on are drawn with these. False when memory runs out, as below.
bool quad_list_begin_batch(QuadList *list, uint32_t features, wisp_filter filter);

// Adds a sprite: one quad, or one for each tile of a large image. `shape` gives the plane, colour
// and flags. `next` is the image faded into, and may be null.
bool quad_list_add(QuadList *list, const Store *store, const Quad *shape, const Patch *patch,
                   const Patch *next, float fade);

// Filters with the same effect come out equal, so that they batch together.
wisp_filter filter_in_effect(wisp_filter filter, wisp_texture_mode default_mode);
wisp_texture_mode texture_mode_of(wisp_filter filter, wisp_texture_mode default_mode);

// The image about its origin, from the copy that suits `shrink`: its pixels to one on the screen.
Patch patch_of(Drawable drawable, Cell cell, wisp_texture_mode mode, float shrink);

// The tint and alpha as Quad.color.
void premultiply_tint(float color[4], const float tint[3], float alpha, wisp_blend blend);

#endif
