// An image with floating-point colour, on which the art is drawn.
#ifndef TOOLS_ART_KIT_CANVAS_H
#define TOOLS_ART_KIT_CANVAS_H

#include "tools/art/kit/math.h"

// Premultiplied RGBA, from 0 to 1. Colour in excess of the alpha is light, which is added to what
// lies beneath.
typedef vec4s FloatColor;

static inline FloatColor with_alpha(vec3s color, float alpha) {
    return glms_vec4_scale(glms_vec4(color, 1), glm_clamp_zo(alpha));
}

static inline FloatColor opaque(vec3s color) {
    return glms_vec4(color, 1);
}

static inline FloatColor additive(vec3s light) {
    return glms_vec4(light, 0);
}

static inline FloatColor over(FloatColor top, FloatColor bottom) {
    return glms_vec4_add(top, glms_vec4_scale(bottom, 1 - top.w));
}

// The pixels are borrowed, and lie top row first.
typedef struct FloatCanvas {
    int32_t width, height;
    FloatColor *pixels;
} FloatCanvas;

// Returns a clear pixel for a place outside the canvas.
FloatColor canvas_at(FloatCanvas canvas, int32_t x, int32_t y);
// Composites the colour over a pixel. A place outside the canvas is ignored.
void canvas_blend(FloatCanvas canvas, int32_t x, int32_t y, FloatColor color);

// Computes the colour at one point of a picture. x and y run from -1 to 1, with y upward, and the
// phase runs from 0 to 1 over the animation.
typedef FloatColor PaintFunction(float x, float y, float phase);

// Composites the function's picture over the whole canvas.
void canvas_paint(FloatCanvas canvas, PaintFunction *paint, float phase);
// Makes each pixel opaque or clear.
void canvas_threshold_alpha(FloatCanvas canvas);
// Makes each pixel opaque or clear, and draws a line one pixel wide around the opaque ones.
void canvas_outline(FloatCanvas canvas, vec3s color);

#endif
