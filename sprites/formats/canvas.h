// The canvas that GIF and APNG frames paint on, one over the other.
#ifndef SPRITES_FORMATS_CANVAS_H
#define SPRITES_FORMATS_CANVAS_H

#include "sprites/formats/format.h"

// What becomes of a frame's rectangle before the next frame is painted.
typedef enum Disposal { DISPOSE_KEEP, DISPOSE_CLEAR, DISPOSE_RESTORE } Disposal;

typedef struct Canvas {
    int32_t width, height;
    Rgba *backdrop; // owned; what the next frame is painted over
} Canvas;

bool canvas_create(Canvas *canvas, int32_t width, int32_t height, Report *report);
void canvas_destroy(Canvas *canvas);

// Adds an image that holds the backdrop, for the caller to paint the frame into.
Image *canvas_begin_frame(const Canvas *canvas, Decoding *decoding, double delay_ms);
// Takes that image back, for a frame that turned out broken.
void canvas_cancel_frame(Decoding *decoding);
void canvas_end_frame(Canvas *canvas, const Image *image, wisp_rect rect, Disposal disposal);

#endif
