// Scans the chunks of a PNG or APNG and lists its frames, without decompressing any.
#ifndef SPRITES_FORMATS_PNG_CHUNKS_H
#define SPRITES_FORMATS_PNG_CHUNKS_H

#include "sprites/formats/canvas.h"

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

// The colour types of the IHDR chunk that need special treatment.
enum { PNG_TYPE_GRAY = 0, PNG_TYPE_RGB = 2, PNG_TYPE_INDEXED = 3 };

typedef struct PngFrame {
    FrameControl control;
    size_t first_data_chunk, data_chunk_count; // its compressed data, in PngContents.data_chunks
} PngFrame;

// The readers point into the file, and are empty for a chunk that the file lacks.
typedef struct PngContents {
    int32_t width, height;
    uint8_t depth, color_type, interlace;
    Reader palette, transparency; // the bodies of PLTE and tRNS
    Reader origin;                // the body of grAb, in which Doom ports keep a sprite's offsets
    bool is_animated;
    bool has_trailer;          // the scan reached the IEND chunk
    uint32_t plays;            // 0 is endless
    ARRAY(Reader) data_chunks; // the bodies of IDAT and fdAT
    // A still has one frame. An APNG's default image is listed only if it is part of the animation.
    ARRAY(PngFrame) frames;
    ImageTotals totals;        // of those frames
    const char *break_cause;   // why the scan stopped early; null for an undamaged file
    PaletteSwap *palette_swap; // the caller sets it, or leaves it null
} PngContents;

// Checks the limits, and fills a zeroed `contents`. Damage is not a failure: it sets break_cause
// and keeps the frames before it. Free the contents even on failure.
bool png_scan(Reader file, PngContents *contents, Report *report);
void png_contents_free(PngContents *contents);

#endif
