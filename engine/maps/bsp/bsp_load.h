// The state that the steps of loading a Bsp share.
#ifndef ENGINE_MAPS_BSP_BSP_LOAD_H
#define ENGINE_MAPS_BSP_BSP_LOAD_H

#include "engine/maps/bsp/bsp.h"
#include "engine/maps/data/map_request.h"

typedef struct BspLoad {
    Map *map;
    Bsp *bsp; // the map's data
    const MapRequest *request;
    uint64_t texels; // the total of all textures so far, which has a limit
} BspLoad;

// Logs an error after the map's name. It always returns false, for the caller to return in turn.
bool bsp_load_fail(const BspLoad *load, const char *format, ...) PRINTF_LIKE(2);

#endif
