// Lets another thread read a sprite's images, whatever becomes of the sprite meanwhile.
#ifndef SPRITES_LIBRARY_IMAGE_READER_H
#define SPRITES_LIBRARY_IMAGE_READER_H

#include "sprites/data/sprite.h"

typedef struct ImageReader {
    Sprite *sprite; // a reference; read anything of it but its pixels
    // A reference to a sprite whose images have the pixels. It is null if they must be decoded.
    Sprite *held;
    Sprite *held_surface;        // the same for the images of its surface map
    struct SpriteSource *source; // owned; what they are then decoded from
    uint32_t skin;
} ImageReader;

// Takes the pixels out of the slot's sprite, unless the host keeps them. Returns false if memory
// runs out.
bool image_reader_open(ImageReader *reader, wisp_library *library, uint32_t slot);
// With `keeps_pixels`, the pixels go back to the sprite. It leaves the reader zeroed.
void image_reader_close(ImageReader *reader, wisp_library *library, bool keeps_pixels);

// For a reader that holds no pixels: gives the images to the visitor, until that stops, the flag is
// set or memory runs out. Any thread may call it. `host` is used only for its cache.
void image_reader_decode(const ImageReader *reader, const wisp_host *host, ImageVisitor visitor,
                         const CancelFlag *cancel);
// Fills `held_surface` if it is null, for a sprite that has a surface map. Any thread may call it.
// Returns false if the flag is set or memory runs out.
bool image_reader_hold_surface(ImageReader *reader, const wisp_host *host,
                               const CancelFlag *cancel);

#endif
