// Finding and decoding the files that a map names: beside the map, and then on the search path.
#ifndef ENGINE_MAPS_FINDER_H
#define ENGINE_MAPS_FINDER_H

#include "engine/maps/map.h"

#include <wisp/sprite.h>

typedef struct Finder {
    Map *map;
    const MapRequest *request;
    Strings roots;         // each ends in a slash, but for the search path's, which is ""
    Dictionary folders;    // that have been listed, as asking for name after name is slow
    Dictionary files;      // and folders in those, each with its true spelling
    wisp_library *library; // of its own, since the engine's belongs to another thread
} Finder;

// It must not move until it is closed.
void finder_open(Finder *finder, Map *map, const MapRequest *request);
void finder_close(Finder *finder);

// The file's full name, which lasts until the finder is closed; null if there is none. Either way
// it is noted among the map's sources.
const char *finder_find(Finder *finder, const char *name);
// The same for a picture in any format, named without its extension.
const char *finder_find_image(Finder *finder, const char *stem);

// Null, with a warning, if it cannot be decoded. Unload it from finder->library.
wisp_sprite finder_load_image(Finder *finder, const char *file);

#endif
