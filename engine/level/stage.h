// The stage: a plain floor on which sprite files are lined up for inspection. The `stage` command
// opens it, and so do sprite files on the command line.
#ifndef ENGINE_LEVEL_STAGE_H
#define ENGINE_LEVEL_STAGE_H

#include "engine/level/level.h"

// Arranges the entities in rows that face the camera, and returns a map that is large enough for
// them. The caller owns the map.
Map *stage_lay_out(const wisp_library *library, wisp_entity *entities, size_t count);
// Adds one of those entities to the level, once that map has been entered.
void stage_add(Level *level, wisp_entity entity, const char *file);
// Moves every sprite on the stage on by `steps` sequences, and plays it from the start.
void stage_step(Level *level, int32_t steps);

#endif
