// What the front end hands to the back end: quads in drawing order, cut into batches.
#ifndef RENDERER_FRONT_QUADS_H
#define RENDERER_FRONT_QUADS_H

#include "renderer/features.h"
#include "renderer/front/camera.h"
#include "sprites/atlas/atlas.h"

#include <cglm/struct.h>
#include <wisp/renderer.h>

// One instance, laid out as shaders/sprite.vert reads it. Its plane is measured in the image's
// pixels from the origin, x to the right and y down.
typedef struct Quad {
    Plane plane;
    uint32_t flags;
    Box rect;
    float to_page[4]; // texture coordinates are the place in the plane * [0, 1] + [2, 3]
    float color[4];   // premultiplied; alpha 0 is additive; a caster's begins with its tile
} Quad;

typedef struct QuadLighting {
    vec3s map_light; // which the top-down shadow dims
    float soft;
    vec3s other_light; // from lights without a cube
    float radius;
} QuadLighting;

// Goes with each quad of a batch that has any of FEATURES_WITH_EXTRA.
typedef struct QuadExtra {
    Box bounds, next_bounds; // of each image, in texture coordinates
    float next_to_page[4];
    float fade;  // the next image's share
    float level; // of the mips, on the screen
    union {
        QuadLighting lighting;
        struct {
            Box samples, next_samples; // on the screen, in texture coordinates
        };
    };
} QuadExtra;

// All of a sprite's quads but what its images decide.
typedef struct Shape {
    Quad quad;
    QuadLighting lighting;
    float level; // of the mips, on the screen
} Shape;

// How a sprite that takes shadows turns its own caster, which it must look past.
typedef enum OwnShadow {
    OWN_SHADOW_NONE,
    OWN_SHADOW_FACING,
    OWN_SHADOW_UPRIGHT,
    OWN_SHADOW_SAME_PLANE,
} OwnShadow;

// Quad.flags; shaders/sprite.vert has the same numbers.
enum {
    QUAD_NEXT_LAYER_SHIFT = 12, // the layer itself is in the lowest bits
    QUAD_FILTER_SHIFT = 24,
    QUAD_CUT = 1 << 26,
    QUAD_RECEIVES = 1 << 27,
    QUAD_LIT = 1 << 28,
    QUAD_OWN_SHADOW_SHIFT = 29,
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
    Box bounds;                 // what a fade may show of it
    Box samples;                // on the screen, where its samples stay
    float origin_x, origin_y;   // the image's pixel at the plane's origin
    bool flipped;
} Patch;

void quad_list_clear(QuadList *list);
void quad_list_free(QuadList *list);

// The quads added from now on are drawn with these. False when memory runs out, as below.
bool quad_list_begin_batch(QuadList *list, uint32_t features, wisp_filter filter);

// Adds a sprite: one quad, or one for each tile of a large image. `next` is the image faded into,
// and may be null.
bool quad_list_add(QuadList *list, const Store *store, const Shape *shape, const Patch *patch,
                   const Patch *next, float fade);

// Filters with the same effect come out equal, so that they batch together.
wisp_filter filter_in_effect(wisp_filter filter, wisp_texture_mode default_mode);
wisp_texture_mode texture_mode_of(wisp_filter filter, wisp_texture_mode default_mode);

static inline bool is_fading(const wisp_options *options, const wisp_sprite_info *info) {
    return options->interpolation == WISP_FADE_ALWAYS ||
           (options->interpolation == WISP_FADE_IF_SET && info->interpolate);
}

static inline bool has_mips(wisp_texture_mode mode) {
    return mode != WISP_TEXTURE_NEAREST && mode != WISP_TEXTURE_LINEAR;
}

// The image about its origin, from the copy that suits `shrink`: its pixels to one on the screen.
Patch patch_of(Drawable drawable, Cell cell, wisp_texture_mode mode, float shrink);

// The tint and alpha as Quad.color.
void premultiply_tint(float color[4], const float tint[3], float alpha, wisp_blend blend);

#endif
