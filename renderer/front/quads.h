// What the front end hands to the back end: quads in drawing order, cut into batches.
#ifndef RENDERER_FRONT_QUADS_H
#define RENDERER_FRONT_QUADS_H

#include "renderer/atlas/atlas.h"
#include "renderer/front/camera.h"
#include "renderer/front/features.h"

#include <assert.h>
#include <cglm/struct.h>
#include <wisp/renderer.h>

// One instance, laid out as shaders/sprite.vert reads it. Its plane is measured in the image's
// pixels from the origin, x to the right and y down.
typedef struct Quad {
    Float4 color;     // premultiplied; alpha 0 is additive; a caster's begins with its tile
    float to_page[4]; // texture coordinates are the place in the plane * [0, 1] + [2, 3]
    Outline outline;
    QuadPlane plane;
    uint32_t flags;
} Quad;

typedef struct QuadLighting {
    vec3s map_light; // which the top-down shadow dims
    float soft;
    vec3s other_light; // from lights without a cube
    float radius;
} QuadLighting;

// Goes with each quad of a batch that has any of FEATURES_WITH_EXTRA.
typedef struct QuadExtra {
    Box2 bounds, next_bounds; // of each image, in texture coordinates
    float next_to_page[4];
    float fade;  // the next image's share
    float level; // of the mips, on the screen
    union {
        QuadLighting lighting;
        struct {
            Box2 samples, next_samples; // on the screen, in texture coordinates
        };
    };
} QuadExtra;

// All of a sprite's quads but what its images decide.
typedef struct QuadTemplate {
    Quad quad;
    QuadLighting lighting;
    float level; // of the mips, on the screen
} QuadTemplate;

// How a sprite that takes shadows turns its own caster, which it must look past.
typedef enum SelfShadow {
    SELF_SHADOW_NONE,
    SELF_SHADOW_FACING,
    SELF_SHADOW_UPRIGHT,
    SELF_SHADOW_SAME_PLANE,
} SelfShadow;

// Quad.flags; shaders/sprite.vert has the same numbers.
enum {
    QUAD_NEXT_LAYER_SHIFT = 12, // the layer itself is in the lowest bits
    QUAD_FILTER_SHIFT = 24,
    QUAD_ALPHA_TEST = 1 << 26,
    QUAD_RECEIVES = 1 << 27,
    QUAD_LIT = 1 << 28,
    QUAD_SELF_SHADOW_SHIFT = 29,
};

typedef struct QuadBatch {
    uint32_t features;
    wisp_filter filter; // of every quad, unless FEATURE_FILTERS is set
    size_t first_quad, first_extra, count;
} QuadBatch;

typedef struct QuadList {
    ARRAY(Quad) quads;
    ARRAY(QuadExtra) extras;
    ARRAY(QuadBatch) batches;
} QuadList;

// How finely a quad will be sampled.
typedef struct Sampling {
    wisp_texture_mode mode;
    float minification;     // the image's pixels to one on the screen, where that is least
    float max_minification; // and where it is most; INFINITY if that is not known
} Sampling;

// One image in a quad's plane.
typedef struct ImageQuad {
    const ImagePlacement *placement; // null for an image that is all clear
    Outline outline;                 // what is drawn of it
    Box2 bounds;                     // what a fade may show of it
    Box2 samples;                    // on the screen, where its samples stay
    float x, y;                      // as the placement's, before any flip
    bool flipped;
} ImageQuad;

void quad_list_clear(QuadList *list);
void quad_list_free(QuadList *list);

// The quads added from now on are drawn with these, and with what they turn out to need. False when
// memory runs out, as below.
bool quad_list_begin_batch(QuadList *list, uint32_t features);

static inline QuadBatch *last_batch(const QuadList *list) {
    assert(list->batches.count > 0);
    return &list->batches.items[list->batches.count - 1];
}

// Readies the last batch for a sprite with these features and this filter.
bool quad_list_require(QuadList *list, uint32_t features, wisp_filter filter);

// Adds a sprite: one quad, or one for each tile of a large image. `next` is the image faded into,
// and may be null.
bool quad_list_add(QuadList *list, const ImageStore *store, const QuadTemplate *base,
                   const ImageQuad *current, const ImageQuad *next, float fade);

// Filters with the same effect come out equal, so that they batch together.
wisp_filter filter_in_effect(wisp_filter filter, wisp_texture_mode default_mode);
wisp_texture_mode texture_mode_of(wisp_filter filter, wisp_texture_mode default_mode);

static inline bool has_mips(wisp_texture_mode mode) {
    return mode != WISP_TEXTURE_NEAREST && mode != WISP_TEXTURE_LINEAR;
}

// The copy that suits a detail; null for an image that is all clear.
static inline const ImagePlacement *placement_of(const ResidentSprite *resident, uint32_t image,
                                                 Sampling sampling) {
    // The next copy takes over half a mip level before its own size, as nearest-mip filtering
    // would.
    const float HALF_A_LEVEL = 1.41421356F;
    const ImagePlacement *placement = resident->placements + resident->first[image];
    const ImagePlacement *end = resident->placements + resident->first[image + 1];
    if (has_mips(sampling.mode) && sampling.minification * HALF_A_LEVEL >= 1 << MIP_LEVELS)
        while (placement + 1 < end && placement[1].texel <= sampling.minification * HALF_A_LEVEL)
            placement++;
    return placement < end ? placement : NULL;
}

// All that the filter can show at that detail.
static inline const Outline *outline_at(const ImagePlacement *placement, Sampling sampling) {
    const float DRIVER_TOLERANCE = 1.1F; // in choosing a mip level
    const float minification =
        has_mips(sampling.mode) ? sampling.max_minification * DRIVER_TOLERANCE : 0;
    const int level = (minification > placement->texel) + (minification > 2 * placement->texel);
    _Static_assert(MIP_LEVELS == 3, "a term for each level");
    return &placement->outlines[sampling.mode >= WISP_TEXTURE_LINEAR][level];
}

// A quad that is small on the screen keeps its corners, which cost less than four more triangles.
static inline Outline outline_worth_drawing(const Outline *outline, float minification) {
    const float MIN_PIXELS = 96; // across and down together
    const Box2 box = outline->box;
    const bool is_large =
        (box.right - box.left) + (box.bottom - box.top) > MIN_PIXELS * minification;
    return (Outline){box, .all_cuts = outline->all_cuts & -(uint64_t)is_large};
}

ImageQuad make_image_quad(const ResidentSprite *resident, Cell cell, Sampling sampling);

// The tint and alpha as Quad.color.
static inline Float4 premultiplied_tint(Float4 tint, float alpha, bool is_additive) {
    const float opacity = MIN(alpha, 1);
    Float4 color = tint * opacity;
    color[3] = opacity * (float)!is_additive;
    return color;
}

#endif
