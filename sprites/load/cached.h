// Stores sprites in the host's cache, as they are once decoded, cut and trimmed. Settings that do
// not change pixels apply afterwards, so changing one of those needs no decoding.
#ifndef SPRITES_LOAD_CACHED_H
#define SPRITES_LOAD_CACHED_H

#include "sprites/data/sprite.h"

// Raise it when the layout of an entry changes, or what any decoder or trim_image yields.
#define CACHED_VERSION "7"

// `inputs` is a hash of everything that the images depend on. Returns a new sprite whose pixels lie
// in the entry itself, or null if there is no valid entry. A sprite that is too large for its
// pixels to be stored comes back without them, and `is_streamed`.
Sprite *cached_read(const wisp_host *host, Hash inputs);
void cached_write(const wisp_host *host, Hash inputs, const Sprite *sprite);

#endif
