// Changing a sprite's pixels for `--bake`, and for the kind of transparency that a format has.
#ifndef ENGINE_TOOLS_CONVERT_PIXELS_H
#define ENGINE_TOOLS_CONVERT_PIXELS_H

#include "engine/tools/frame_list.h"

typedef enum Transparency {
    TRANSPARENCY_BINARY,   // each pixel is opaque or clear
    TRANSPARENCY_PARTIAL,  // each pixel has an alpha
    TRANSPARENCY_ADDITIVE, // there is no alpha, and colours are added to the picture
} Transparency;

bool has_partial_alpha(const FrameList *frames);

// These log an error and return false if the result would be too large.

// With --bake, resamples the images to one pixel for each world unit.
bool bake_scale(FrameList *frames);
// Changes the pixels to those that the format can hold, and warns of what is lost. With --bake it
// also turns an additive sprite's black clear, unless the format is additive.
void fit_transparency(FrameList *frames, Transparency transparency);

#endif
