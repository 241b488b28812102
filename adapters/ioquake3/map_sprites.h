// The entities of a map whose `model` is a sprite. The game's own code ignores those.
#ifndef ADAPTERS_IOQUAKE3_MAP_SPRITES_H
#define ADAPTERS_IOQUAKE3_MAP_SPRITES_H

#include "adapters/ioquake3/interface.h"

#include <wisp/quake.h>

// Precaches their models, begins the map, and adds them as static entities.
void begin_map_with_sprites(wisp_quake *quake, const Q3Engine *engine, const char *map);

#endif
