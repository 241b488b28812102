// The canvas that GIF, APNG and WebP frames paint on, one over the other.
#ifndef SPRITES_FORMATS_CANVAS_H
#define SPRITES_FORMATS_CANVAS_H

#include "sprites/formats/format.h"

// What becomes of a frame's rectangle before the next frame is painted.
typedef enum Disposal { DISPOSE_KEEP, DISPOSE_CLEAR, DISPOSE_RESTORE } Disposal;

// How a frame lies on the canvas.
typedef struct Overlay {
    wisp_rect rect;
    double delay_ms; // as the file has it
    Disposal disposal;
    bool blends; // over the canvas, in place of replacing it
} Overlay;

// What the next frame is painted over: an earlier image with one rectangle cleared. It starts with
// only its size and its count set.
typedef struct Canvas {
    int32_t width, height;
    size_t frame_count;
    const Rgba *backdrop; // borrowed; null is clear
    wisp_rect cleared;
} Canvas;

// Adds an image that holds the backdrop, for the caller to paint the frame into.
Image *canvas_begin_frame(const Canvas *canvas, Decoding *decoding);
void canvas_end_frame(Canvas *canvas, Image *image, const Overlay *frame);
// Both, with these straight-alpha pixels painted between them. It takes the pixels, whose
// rectangle must lie within the canvas.
bool canvas_add_frame(Canvas *canvas, Decoding *decoding, const Overlay *frame, Rgba *pixels);

#endif
