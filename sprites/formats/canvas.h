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

// To start one, set the size and the frame count, leave the rest zero, and call canvas_start.
typedef struct Canvas {
    int32_t width, height;
    size_t frame_count;
    size_t painted_count; // how many of the frames the decoder is to paint
    Rgba *pixels;         // owned, and lent to the latest image
    Disposal disposal;    // of the latest frame
    wisp_rect disposed;   // that frame's rectangle, clipped
    ARRAY(Rgba) under;    // what lay in it before, for DISPOSE_RESTORE
} Canvas;

// Announces the totals, and fails if they pass a limit.
bool canvas_start(Canvas *canvas, Decoding *decoding, const ImageTotals *totals);
// Call this last, even on failure. Returns `succeeded`, unless memory runs out.
bool canvas_end(Canvas *canvas, Decoding *decoding, bool succeeded);

// Finishes the previous frame and disposes of it. Then it adds an image that shows the canvas, for
// the caller to paint this frame into. Returns null, with the cause in the report, on failure.
Image *canvas_begin_frame(Canvas *canvas, Decoding *decoding, const FrameControl *frame);
// Begins a frame, and paints these straight-alpha pixels into it. It takes ownership of the
// pixels. The frame's rectangle must lie within the canvas.
bool canvas_add_frame(Canvas *canvas, Decoding *decoding, const FrameControl *frame, Rgba *pixels);

#endif
