// PNG files that are part of something else: a lump of a Doom sprite, or a palette.
#ifndef SPRITES_FORMATS_PNG_H
#define SPRITES_FORMATS_PNG_H

#include "sprites/formats/format.h"

// Adds the file's first frame to the decoding's sprite. If the file has a grAb chunk, that is the
// image's origin and *has_origin is set. Returns null, with the cause in the report, on failure.
Image *png_add_first_image(Decoding *decoding, Reader file, bool *has_origin);

// Returns the RGB triples of the file's PLTE chunk, or an empty reader if it has none. The report
// says so if memory runs out.
Reader png_find_palette(Reader file, Report *report);

#endif
