// The lumps of a BSP file, in the order of its header, and how messages name them.
#ifndef ENGINE_MAPS_BSP_FILE_LUMPS_H
#define ENGINE_MAPS_BSP_FILE_LUMPS_H

#include "engine/maps/bsp/bsp_load.h"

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
    LUMP_LEAF_FACES,
    LUMP_EDGES,
    LUMP_FACE_EDGES,
    LUMP_MODELS,
    LUMP_COUNT,
} LumpId;

static const char *const LUMP_NAMES[LUMP_COUNT] = {
    "entities", "planes",       "textures", "vertices",  "visibility",
    "nodes",    "texinfo",      "faces",    "lighting",  "clipnodes",
    "leaves",   "marksurfaces", "edges",    "surfedges", "models"};

// Logs an error about one record of a lump, and returns false.
static inline bool bsp_fail_record(const BspLoad *load, LumpId lump, size_t index,
                                   const char *cause) {
    return bsp_load_fail(load, "record %zu of the %s lump %s", index, LUMP_NAMES[lump], cause);
}

#endif
