// Decodes a member that is a picture in a file of its own, such as a sheet's page or an .sp2's
// frame.
#ifndef SPRITES_FORMATS_MEMBER_IMAGE_H
#define SPRITES_FORMATS_MEMBER_IMAGE_H

#include "sprites/formats/format.h"

// Fills *image with the member's picture, whatever its format, and leaves the decoding's sprite
// alone. The caller frees the pixels. The failure and the warnings go to `report`, and name the
// member. A damaged file fails, even if part of it could be shown.
bool decode_member_image(const Decoding *decoding, size_t index, Image *image, Report *report);

#endif
