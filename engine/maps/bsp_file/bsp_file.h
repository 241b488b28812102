// Reads a compiled map: Quake's BSP29, BSP2 or Half-Life's version 30. The file is a header and 15
// lumps, most of which are arrays of records. Each lump is read into the matching array of a Bsp,
// and validate.c then checks every index in them.
#ifndef ENGINE_MAPS_BSP_FILE_BSP_FILE_H
#define ENGINE_MAPS_BSP_FILE_BSP_FILE_H

#include "common/reader.h"
#include "engine/maps/bsp/bsp_load.h"

// Fills the Bsp, the map's entities and the textures that the file contains. Logs a failure.
bool bsp_read_file(BspLoad *load, Reader file);
// Replaces the light with the coloured light of NAME.lit, if that exists. A bad file gives a
// warning and is ignored.
void bsp_read_lit(const BspLoad *load);

#endif
