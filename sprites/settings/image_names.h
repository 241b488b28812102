// Finds an image by the name of its frame, for the `images` of a sequence.
#ifndef SPRITES_SETTINGS_IMAGE_NAMES_H
#define SPRITES_SETTINGS_IMAGE_NAMES_H

#include "sprites/data/sprite.h"
#include "sprites/settings/known_names.h"
#include "sprites/settings/values.h"

// Set `sprite` and leave the rest zero. The names are indexed when the first one is asked for.
typedef struct ImageNames {
    const Sprite *sprite;
    KnownNames names; // one for each image; an image with no name has an empty one
    Index stems;      // the same names without their extensions
    bool has_any;     // at least one image has a name
} ImageNames;

// Reads an image's number, or its name with or without the extension. If the sprite has no such
// image, this warns and returns false.
bool value_image(const Value *value, ImageNames *frames, uint32_t *image);

void image_names_free(ImageNames *frames);

#endif
