// What a shader variant can do. Each is a macro of 0 or 1 in every shader, named in programs.c.
#ifndef RENDERER_FRONT_FEATURES_H
#define RENDERER_FRONT_FEATURES_H

#include <wisp/renderer.h>

typedef enum Feature {
    // Sprites
    FEATURE_CUTOUT = 1 << 0,     // every quad is cut, and opaque
    FEATURE_ALPHA_TEST = 1 << 1, // some of the quads are cut
    FEATURE_FADE = 1 << 2,       // two images
    FEATURE_CLAMP = 1 << 3,      // samples stay inside QuadExtra.bounds
    FEATURE_FILTERS = 1 << 4,    // the quads differ in filter
    FEATURE_SOFT = 1 << 5,       // some fade near what is behind them
    FEATURE_RECEIVE = 1 << 6,    // some take shadows
    FEATURE_SCREEN = 1 << 7,     // 2D: each quad says which mips it takes, and from where
    FEATURE_OCTAGONS = 1 << 8,   // some have corners cut off
    // The world, in the order of wisp_material_kind
    FEATURE_LIT = 1 << 9,
    FEATURE_FENCE = 1 << 10,
    FEATURE_LIQUID = 1 << 11,
    FEATURE_SKY = 1 << 12,
    FEATURE_PICTURE = 1 << 13,
    FEATURE_SKY_BOX = 1 << 14,
    FEATURE_TRANSLUCENT = 1 << 15, // of any kind
    // What there is in the frame
    FEATURE_FOG = 1 << 16,
    FEATURE_LIGHTS = 1 << 17,
    FEATURE_SUN_SHADOW = 1 << 18, // the top-down one
    FEATURE_CUBE_SHADOWS = 1 << 19,
    // Which map is being drawn
    FEATURE_INTO_SUN = 1 << 20,
    FEATURE_INTO_CUBES = 1 << 21,
    FEATURE_INTO_HOST = 1 << 22,
    FEATURE_INTO_TRANSLUCENT_DEPTH = 1 << 23,
    // Only the pixels on one side of the veil: see translucent_pass.c
    FEATURE_DEPTH_SPLIT = 1 << 24,

    FEATURES_WITH_EXTRA =
        FEATURE_FADE | FEATURE_CLAMP | FEATURE_SOFT | FEATURE_RECEIVE | FEATURE_SCREEN,
    FEATURES_CASTING = FEATURE_INTO_SUN | FEATURE_INTO_CUBES | FEATURE_INTO_HOST,
    FEATURES_LIGHTING = FEATURE_LIGHTS | FEATURE_SUN_SHADOW | FEATURE_CUBE_SHADOWS,
} Feature;

static inline uint32_t fog_feature(const wisp_view *view) {
    return view->fog.density > 0 ? FEATURE_FOG : 0;
}

#endif
