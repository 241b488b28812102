// Finding the files that `wisp pack` packs.
#ifndef ENGINE_TOOLS_PACK_LIST_H
#define ENGINE_TOOLS_PACK_LIST_H

#include "engine/tools/pack_state.h"

// Fills pack->names from the folder and those below it, and refuses what a pack cannot hold.
void pack_list(Pack *pack);

#endif
