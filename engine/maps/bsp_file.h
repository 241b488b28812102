// What reading a BSP and checking it share.
#ifndef ENGINE_MAPS_BSP_FILE_H
#define ENGINE_MAPS_BSP_FILE_H

#include "engine/maps/bsp.h"

typedef enum LumpId {
    LUMP_ENTITIES,
    LUMP_PLANES,
    LUMP_TEXTURES,
    LUMP_VERTICES,
    LUMP_VISIBILITY,
    LUMP_NODES,
    LUMP_TEXINFO,
    LUMP_FACES,
    LUMP_LIGHTING,
    LUMP_CLIPNODES,
    LUMP_LEAVES,
    LUMP_MARKS,
    LUMP_EDGES,
    LUMP_FACE_EDGES,
    LUMP_MODELS,
    LUMP_COUNT,
} LumpId;

// Logs the failure, and gives false.
bool bsp_fail_record(const BspLoad *load, LumpId lump, size_t index, const char *cause);
bool bsp_check_lumps(const BspLoad *load);

#endif
