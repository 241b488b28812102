// The feature bits that select a shader variant. The front end sets them on each batch. Every
// shader sees each one as a macro of 0 or 1, whose name is in renderer/back/programs.c.
#ifndef RENDERER_FRONT_FEATURES_H
#define RENDERER_FRONT_FEATURES_H

#include "common/library_names.h"

#include <wisp/renderer.h>

typedef enum Feature {
    // Sprites
    FEATURE_CUTOUT = 1 << 0,     // every quad is alpha-tested and opaque
    FEATURE_ALPHA_TEST = 1 << 1, // some quads are alpha-tested
    FEATURE_FADE = 1 << 2,       // some quads crossfade between two images
    FEATURE_CLAMP = 1 << 3,      // texture coordinates are clamped to the image's bounds
    FEATURE_FILTERS = 1 << 4,    // the quads differ in filter
    FEATURE_SOFT = 1 << 5,       // some quads fade out near the surface behind them
    FEATURE_RECEIVE = 1 << 6,    // some quads receive shadows
    FEATURE_SCREEN = 1 << 7,     // 2D: each quad has its own mip level and sample bounds
    FEATURE_TILES = 1 << 8,      // some images have several tiles
    // World materials, in the order of wisp_material_kind
    FEATURE_LIT = 1 << 9,
    FEATURE_FENCE = 1 << 10,
    FEATURE_LIQUID = 1 << 11,
    FEATURE_SKY = 1 << 12,
    FEATURE_PICTURE = 1 << 13,
    FEATURE_SKY_BOX = 1 << 14,
    FEATURE_TRANSLUCENT = 1 << 15, // goes with a kind, for a material that has a clearness
    // The contents of the frame
    FEATURE_FOG = 1 << 16,
    FEATURE_LIGHTS = 1 << 17,
    FEATURE_SUN_SHADOW = 1 << 18, // the top-down shadow
    FEATURE_CUBE_SHADOWS = 1 << 19,
    // The render target, if it is not the host's picture
    FEATURE_INTO_SUN = 1 << 20,
    FEATURE_INTO_CUBES = 1 << 21,
    FEATURE_INTO_HOST = 1 << 22,
    FEATURE_INTO_TRANSLUCENT_DEPTH = 1 << 23,
    // Draws only the pixels on one side of the nearest translucent surface. See
    // renderer/back/translucent_pass.c.
    FEATURE_DEPTH_SPLIT = 1 << 24,
    // Sprites, continued
    FEATURE_COMPRESSED = 1 << 25, // some images lie in the compressed pages
    FEATURE_SETS = 1 << 26,       // some instances belong to entity sets
    FEATURE_LIT_SPRITES = 1 << 27,
    // Leaves out the world's pixels that those shadows may reach. See renderer/back/world_pass.c.
    FEATURE_SKIPS_SUN = 1 << 28,
    FEATURE_SKIPS_CUBES = 1 << 29,
    // Draws only the additive sprites, or only the others into a host's weighted pass.
    FEATURE_UNORDERED = 1 << 30,

    FEATURES_CASTING = FEATURE_INTO_SUN | FEATURE_INTO_CUBES | FEATURE_INTO_HOST,
    FEATURES_LIGHTING = FEATURE_LIGHTS | FEATURE_SUN_SHADOW | FEATURE_CUBE_SHADOWS,
} Feature;

// Feature bits. Those from 31 to 55 must be macros, as an enumerator is an int.
typedef uint64_t Features;

#define FEATURE_SURFACE_MAP ((Features)1 << 31) // some sprites have a brightmap or a normal map
#define FEATURE_POSED ((Features)1 << 32)       // some sprites lean or have a depth bias
#define FEATURE_FLARES ((Features)1 << 33)      // some entities are flares
#define FEATURE_SHARP ((Features)1 << 34)       // some quads have the sharp filter
#define FEATURE_COVERAGE ((Features)1 << 35)    // the cut-outs' outlines cover parts of pixels

// A shader that has one of these draws the same picture for a batch that lacks it.
#define FEATURES_OPTIONAL                                                                          \
    (FEATURE_ALPHA_TEST | FEATURE_FADE | FEATURE_FILTERS | FEATURE_TILES | FEATURE_COMPRESSED |    \
     FEATURE_SETS | FEATURE_LIT_SPRITES | FEATURE_SURFACE_MAP | FEATURE_POSED | FEATURE_FLARES |   \
     FEATURE_SHARP)
// These mean nothing to a shadow map or to a 2D picture.
#define FEATURES_SHADING                                                                           \
    (FEATURE_SOFT | FEATURE_RECEIVE | FEATURE_LIT_SPRITES | FEATURE_SURFACE_MAP | FEATURE_POSED)
// A flare reads the scene's depth, as a soft sprite does.
#define FEATURES_OF_FLARE (FEATURE_FLARES | FEATURE_SOFT)

// What some sprites need of their batch: Features, and above them a bit for each filter.
typedef uint64_t BatchNeeds;
enum { NEEDS_FILTER_SHIFT = 56 };

static inline BatchNeeds need_of_filter(wisp_filter filter) {
    return (BatchNeeds)1 << NEEDS_FILTER_SHIFT << filter;
}

static inline Features features_of(BatchNeeds needs) {
    const BatchNeeds filters = needs >> NEEDS_FILTER_SHIFT << NEEDS_FILTER_SHIFT;
    const Features needless = needs & FEATURE_CUTOUT ? FEATURE_ALPHA_TEST | FEATURE_SOFT : 0;
    return (needs & ~filters & ~needless) | (filters & (filters - 1) ? FEATURE_FILTERS : 0);
}

// Returns the filter of every quad, for a batch without FEATURE_FILTERS.
static inline wisp_filter filter_of(BatchNeeds needs) {
    return needs & need_of_filter(WISP_FILTER_NEAREST)  ? WISP_FILTER_NEAREST
           : needs & need_of_filter(WISP_FILTER_LINEAR) ? WISP_FILTER_LINEAR
                                                        : WISP_FILTER_DEFAULT;
}

// The flags of a quad that shaders/sprite.frag reads. The two bits below them are its wisp_filter,
// and in bits 5 and 6 the vertex shader tells how its own shadow is turned.
enum {
    SHADING_ALPHA_TEST = 1 << 2,
    SHADING_RECEIVES = 1 << 3,
    SHADING_LIT = 1 << 4,
    SHADING_COMPRESSED = 1 << 7,
};

static inline Features fog_feature(const wisp_view *view) {
    return view->fog.density > 0 || view->fog_end > view->fog_start ? FEATURE_FOG : 0;
}

static inline Features multisampling_features(const wisp_view *view, const wisp_options *options,
                                              bool is_cutout) {
    return !view->multisampled
               ? 0
               : FEATURE_CLAMP | (is_cutout && options->smooth_cutouts ? FEATURE_COVERAGE : 0);
}

#endif
