// Decodes one still picture with stb_image.
#ifndef SPRITES_FORMATS_STILL_H
#define SPRITES_FORMATS_STILL_H

#include "sprites/formats/format.h"

// Checks the limits, and adds the picture in a JPEG, BMP or TGA file to the decoding's sprite.
// Returns null, with the cause in the report, on failure.
Image *still_add_image(Decoding *decoding, Reader file);

#endif
