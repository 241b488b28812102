// Sprites in the host's cache, as they are once decoded, cut and trimmed. The other settings apply
// afterwards, so changing one needs no decoding either.
#ifndef SPRITES_LOAD_CACHED_H
#define SPRITES_LOAD_CACHED_H

#include "sprites/data/sprite.h"

// Raise it when the layout of an entry changes, or what any decoder or trim_images yields.
#define CACHED_VERSION "3"

// `recipe` stands for all that the images depend on. Gives a new sprite whose pixels lie in the
// entry itself; null if there is no entry or it is not valid.
Sprite *cached_read(const wisp_host *host, Hash recipe);
void cached_write(const wisp_host *host, Hash recipe, const Sprite *sprite);

#endif
