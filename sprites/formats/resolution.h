// Gives one resolution to a sprite whose header states the size of each image, while other files
// supply pictures of any size. A crossfade draws two images in one plane, so all need the same.
#ifndef SPRITES_FORMATS_RESOLUTION_H
#define SPRITES_FORMATS_RESOLUTION_H

#include "sprites/formats/format.h"

// `stated` has the header's size and origin for each image. This enlarges each image to the highest
// resolution among them, moves its origin to match, and sets the sprite's `resolution`. If the
// result would pass a limit, it warns and takes a lower resolution.
bool unify_resolution(Decoding *decoding, const wisp_image_info *stated);

// Changes an alpha-tested sprite to alpha blending if the picture has partly clear pixels.
void keep_soft_edges(Sprite *sprite, const Image *picture);

#endif
