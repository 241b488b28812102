// Checks the indexes in a BSP file, so that no other code has to.
#ifndef ENGINE_MAPS_BSP_FILE_VALIDATE_H
#define ENGINE_MAPS_BSP_FILE_VALIDATE_H

#include "engine/maps/bsp/bsp_load.h"

// Checks that every index is in range and that no tree has a loop or is too deep. It also turns
// 16-bit children into signed ones. Logs a failure.
bool bsp_validate(const BspLoad *load);

#endif
