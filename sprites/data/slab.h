// One block of memory for many images. Touching fresh memory a small page at a time takes as long
// as decoding a GIF into it, and with huge pages it takes a tenth of that.
#ifndef SPRITES_DATA_SLAB_H
#define SPRITES_DATA_SLAB_H

#include "sprites/data/sprite.h"

// Zeroed and writable. None if the size is too small to gain, or the system has no huge pages.
ExternalBuffer slab_borrow(size_t size);

#endif
