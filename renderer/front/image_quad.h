// Chooses the filter, the LOD and the outline that an image is drawn with. For 3D sprites the
// vertex shader does the same, and these rules serve 2D pictures and the bounds of shadows.
#ifndef RENDERER_FRONT_IMAGE_QUAD_H
#define RENDERER_FRONT_IMAGE_QUAD_H

#include "renderer/atlas/atlas.h"
#include "renderer/front/camera.h"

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

// Replaces the default filter with the explicit one that has the same effect, if there is one, so
// that sprites with either can share a batch. The sharp filter is the linear one, which the shader
// gives other coordinates.
wisp_filter filter_in_effect(wisp_filter filter, wisp_texture_mode default_mode);
wisp_texture_mode texture_mode_of(wisp_filter filter, wisp_texture_mode default_mode);

static inline bool has_mips(wisp_texture_mode mode) {
    return mode != WISP_TEXTURE_NEAREST && mode != WISP_TEXTURE_LINEAR;
}

ImageQuad make_image_quad(const ResidentSprite *resident, Cell cell, Sampling sampling);

// Returns the colour that multiplies a sprite's texels. An alpha of 0 makes it additive.
static inline Float4 premultiplied_tint(Float4 tint, float alpha, bool is_additive) {
    const float opacity = MIN(alpha, 1);
    Float4 color = float4_scale(tint, opacity);
    LANE(color, 3) = opacity * (float)!is_additive;
    return color;
}

#endif
