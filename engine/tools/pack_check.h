// Checking the sprites of a folder before it is packed.
//
// They are loaded into a library that sees only that folder, so that a sheet cannot pass because of
// an image that only this machine has. A game that -basedir or -game names is searched too, as the
// pack may rely on its palette.
#ifndef ENGINE_TOOLS_PACK_CHECK_H
#define ENGINE_TOOLS_PACK_CHECK_H

#include "engine/tools/pack_state.h"

// Loads every sprite as it will load from the pack, refuses those that fail, and fills
// pack->constants.
void pack_check(Pack *pack);

#endif
