// The chunk structure of a PNG or APNG, and the pixels of one of its frames.
#ifndef SPRITES_FORMATS_PNG_CHUNKS_H
#define SPRITES_FORMATS_PNG_CHUNKS_H

#include "sprites/formats/canvas.h"

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

typedef struct PngFrame {
    Overlay overlay;
    size_t first_piece, piece_count; // its compressed data, in PngOutline.pieces
} PngFrame;

typedef struct PngOutline {
    int32_t width, height;
    uint8_t depth, color_type, interlace;
    Reader palette, transparency;
    Reader offsets; // Doom ports' grAb
    bool animated;
    uint32_t plays;
    ARRAY(Reader) pieces;
    ARRAY(PngFrame) frames;  // a still has one; a default image outside the animation is not here
    const char *break_cause; // null for a whole file
} PngOutline;

// Checks the limits and lists the frames that are all there. Free the outline even on failure.
bool png_scan(Reader file, PngOutline *outline, Report *report);
void png_outline_free(PngOutline *outline);

// The frame's rectangle in straight alpha, to free; null with *status on failure.
Rgba *png_decode_frame(const PngOutline *outline, const PngFrame *frame, wisp_status *status);

#endif
