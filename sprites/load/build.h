// Builds a sprite from its source. It reads no file, but it does use the host's cache.
#ifndef SPRITES_LOAD_BUILD_H
#define SPRITES_LOAD_BUILD_H

#include "sprites/load/source.h"

// Decodes, cuts and trims one skin of the sprite, or takes the result from the cache, and then
// applies the settings. The sprite takes over the report's warnings. A bad setting in the settings
// file is a warning, but a bad override is a failure. Returns null on failure.
Sprite *source_build(const SpriteSource *source, uint32_t skin, const wisp_host *host,
                     Report *report);

#endif
