// Decodes the pixels of one frame of a PNG or APNG.
#ifndef SPRITES_FORMATS_PNG_FRAME_H
#define SPRITES_FORMATS_PNG_FRAME_H

#include "sprites/formats/png_chunks.h"

// Returns the pixels of the frame's rectangle in straight alpha, for the caller to free. On failure
// it returns null, and *status tells damaged data from a lack of memory.
Rgba *png_decode_frame(const PngContents *contents, const PngFrame *frame, wisp_status *status);

#endif
