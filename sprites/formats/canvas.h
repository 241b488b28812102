// Composes the frames of a GIF, APNG or WebP animation. Each frame covers a rectangle of the canvas
// and is painted over what the earlier frames left there. Each result becomes one whole image.
#ifndef SPRITES_FORMATS_CANVAS_H
#define SPRITES_FORMATS_CANVAS_H

#include "sprites/formats/format.h"

// What happens to a frame's rectangle before the next frame is painted. Numbered as in APNG.
typedef enum Disposal { DISPOSE_KEEP, DISPOSE_CLEAR, DISPOSE_RESTORE } Disposal;

// Where a frame lies on the canvas, for how long, and how it combines with other frames.
typedef struct FrameControl {
    wisp_rect rect;
    double delay_ms; // as the file gives it, before short delays are lengthened
    Disposal disposal;
    bool blends; // the frame is blended over the canvas; otherwise it replaces its rectangle
} FrameControl;

// The canvas has no pixels of its own: it is an earlier image with one rectangle cleared. To start
// one, set the size and the frame count and leave the rest zero.
typedef struct Canvas {
    int32_t width, height;
    size_t frame_count;
    const Rgba *backdrop; // borrowed from an image of the sprite; null means all transparent
    wisp_rect cleared;
} Canvas;

// Adds an image to the sprite that holds the canvas as it now is, for the caller to paint the frame
// into. Returns null, with the cause in the report, on failure.
Image *canvas_begin_frame(const Canvas *canvas, Decoding *decoding);
// Sets the painted image's duration, and applies the frame's disposal to the canvas.
void canvas_end_frame(Canvas *canvas, Image *image, const FrameControl *frame);
// Begins a frame, paints these straight-alpha pixels into it and ends it. It takes ownership of the
// pixels. The frame's rectangle must lie within the canvas.
bool canvas_add_frame(Canvas *canvas, Decoding *decoding, const FrameControl *frame, Rgba *pixels);

#endif
