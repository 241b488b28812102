// The front end's output: quads in drawing order, divided into batches that are one draw call each.
#ifndef RENDERER_FRONT_QUADS_H
#define RENDERER_FRONT_QUADS_H

#include "renderer/atlas/atlas.h"
#include "renderer/front/camera.h"
#include "renderer/front/features.h"

#include <assert.h>
#include <cglm/struct.h>
#include <wisp/renderer.h>

// One instance, in the layout that shaders/sprite.vert reads. Positions in its plane are in the
// image's pixels from the origin, with x to the right and y down.
typedef struct Quad {
    // The colour is premultiplied, and an alpha of 0 makes it additive. For a shadow caster, the
    // first component holds the number of its shadow map tile instead.
    Float4 color;
    float to_page[4]; // texture coordinates = position * to_page[0, 1] + to_page[2, 3]
    Outline outline;
    QuadPlane plane;
    uint32_t flags;
} Quad;

// The inputs of the shader for soft sprites and for those that receive shadows.
typedef struct QuadLighting {
    vec3s map_light;   // the part of the light that the top-down shadow dims
    float soft;        // the sprite's setting, in world units
    vec3s other_light; // the sum of the dynamic lights that have no cube map
    float radius;      // the entity's bounding radius
} QuadLighting;

// Further data for each quad of a batch that has any of FEATURES_WITH_EXTRA.
typedef struct QuadExtra {
    Box2 bounds, next_bounds; // the bounds of the two images, in texture coordinates
    float next_to_page[4];
    float fade;  // the weight of the next image
    float level; // 2D only: the mip level to sample
    union {
        QuadLighting lighting;
        struct {
            Box2 samples, next_samples; // 2D only: the limits of the texture coordinates
        };
    };
} QuadExtra;

// The fields that all of a sprite's quads share. Its images supply the rest.
typedef struct QuadTemplate {
    Quad quad;
    QuadLighting lighting;
    float level; // 2D only: the mip level to sample
} QuadTemplate;

// The orientation of a sprite's own shadow quad, which the shader uses to avoid self-shadowing.
typedef enum SelfShadow {
    SELF_SHADOW_NONE,
    SELF_SHADOW_FACING,
    SELF_SHADOW_UPRIGHT,
    SELF_SHADOW_SAME_PLANE,
} SelfShadow;

// The layout of Quad.flags. shaders/sprite.vert and shaders/sprite.frag have the same numbers.
enum {
    QUAD_NEXT_LAYER_SHIFT = 12, // the current image's page is in the lowest twelve bits
    QUAD_FILTER_SHIFT = 24,
    QUAD_ALPHA_TEST = 1 << 26,
    QUAD_RECEIVES = 1 << 27,
    QUAD_LIT = 1 << 28,
    QUAD_SELF_SHADOW_SHIFT = 29,
};

typedef struct QuadBatch {
    uint32_t features;
    wisp_filter filter; // the filter of every quad, unless FEATURE_FILTERS is set
    size_t first_quad, first_extra, count;
} QuadBatch;

typedef struct QuadList {
    ARRAY(Quad) quads;
    ARRAY(QuadExtra) extras;
    ARRAY(QuadBatch) batches;
} QuadList;

// How a quad's texture will be sampled. Minification is the number of image pixels for each screen
// pixel.
typedef struct Sampling {
    wisp_texture_mode mode;
    float minification;     // the lowest on the quad
    float max_minification; // the highest on the quad, or INFINITY if that is not known
} Sampling;

// One image as it lies in a quad's plane.
typedef struct ImageQuad {
    const ImagePlacement *placement; // null for a fully transparent image
    Outline outline;                 // the area to draw
    Box2 bounds;  // during a crossfade, the image is transparent outside this box
    Box2 samples; // 2D only: samples are clamped to this box
    float x, y;   // the position of the first texel, before any flip
    bool flipped;
} ImageQuad;

void quad_list_clear(QuadList *list);
void quad_list_free(QuadList *list);

// Starts a batch with these features. The quads that are added to it may add more. This function
// and the others below that return a bool return false if memory runs out.
bool quad_list_begin_batch(QuadList *list, uint32_t features);

static inline QuadBatch *last_batch(const QuadList *list) {
    assert(list->batches.count > 0);
    return &list->batches.items[list->batches.count - 1];
}

// Adds the features to the last batch, and records that it will hold a sprite with this filter.
bool quad_list_require(QuadList *list, uint32_t features, wisp_filter filter);

// Adds a sprite to the last batch, as one quad or as one for each tile of a large image. `next` is
// the image that it fades into, and may be null.
bool quad_list_add(QuadList *list, const ImageStore *store, const QuadTemplate *base,
                   const ImageQuad *current, const ImageQuad *next, float fade);

// Replaces the default filter with the explicit one that has the same effect, if there is one, so
// that sprites with either can share a batch.
wisp_filter filter_in_effect(wisp_filter filter, wisp_texture_mode default_mode);
wisp_texture_mode texture_mode_of(wisp_filter filter, wisp_texture_mode default_mode);

static inline bool has_mips(wisp_texture_mode mode) {
    return mode != WISP_TEXTURE_NEAREST && mode != WISP_TEXTURE_LINEAR;
}

// Returns the LOD that suits the minification, or null for a fully transparent image.
static inline const ImagePlacement *placement_of(const ResidentSprite *resident, uint32_t image,
                                                 Sampling sampling) {
    // The next LOD takes over half a mip level before its own size, which is where nearest-mip
    // filtering would switch.
    const float HALF_A_LEVEL = 1.41421356F;
    const ImagePlacement *placement = resident->placements + resident->first[image];
    const ImagePlacement *end = resident->placements + resident->first[image + 1];
    if (has_mips(sampling.mode) && sampling.minification * HALF_A_LEVEL >= 1 << MIP_LEVELS)
        while (placement + 1 < end && placement[1].texel <= sampling.minification * HALF_A_LEVEL)
            placement++;
    return placement < end ? placement : NULL;
}

// Returns the outline that holds everything which the filter can show at that minification.
static inline const Outline *outline_at(const ImagePlacement *placement, Sampling sampling) {
    const float DRIVER_TOLERANCE = 1.1F; // drivers choose a mip level only approximately
    const float minification =
        has_mips(sampling.mode) ? sampling.max_minification * DRIVER_TOLERANCE : 0;
    const int level = (minification > placement->texel) + (minification > 2 * placement->texel);
    _Static_assert(MIP_LEVELS == 3, "a term for each level");
    return &placement->outlines[sampling.mode >= WISP_TEXTURE_LINEAR][level];
}

// Removes the cuts from a quad that is small on the screen, where shading the corners costs less
// than four more triangles.
static inline Outline outline_worth_drawing(const Outline *outline, float minification) {
    const float MIN_PIXELS = 96; // the width plus the height
    const Box2 box = outline->box;
    const bool is_large =
        (box.right - box.left) + (box.bottom - box.top) > MIN_PIXELS * minification;
    return (Outline){box, .all_cuts = outline->all_cuts & -(uint64_t)is_large};
}

ImageQuad make_image_quad(const ResidentSprite *resident, Cell cell, Sampling sampling);

// Returns the Quad.color for a tint and an alpha.
static inline Float4 premultiplied_tint(Float4 tint, float alpha, bool is_additive) {
    const float opacity = MIN(alpha, 1);
    Float4 color = tint * opacity;
    color[3] = opacity * (float)!is_additive;
    return color;
}

#endif
