// Builds a sprite's surface map from its brightmap and its normal map, wherever those come from. It
// reads no file, but it does use the host's cache.
#ifndef SPRITES_LOAD_SURFACE_MAP_H
#define SPRITES_LOAD_SURFACE_MAP_H

#include "sprites/load/build.h"

// Gives a sprite that has just been built with these options its surface map, if it needs one. That
// of the earlier build or of the first skin is shared if it is the same. A map that is missing or
// does not fit adds a warning to the sprite. It fails if memory runs out or the flag is set.
bool surface_map_attach(Sprite *sprite, const SpriteSource *source, BuildOptions options,
                        const wisp_host *host, Report *report);

// Returns the images of a loaded sprite's surface map again, with pixels, or null on failure. It
// does not read the sprite's own pixels, so any thread may call it.
Sprite *surface_map_rebuild(const Sprite *sprite, const SpriteSource *source, BuildOptions options,
                            const wisp_host *host);

#endif
