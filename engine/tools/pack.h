// `wisp pack`: what its listing, its checks and its writing share.
#ifndef ENGINE_TOOLS_PACK_H
#define ENGINE_TOOLS_PACK_H

#include "engine/base/dictionary.h"
#include "engine/tools/constants.h"
#include "engine/tools/tools.h"

typedef struct Pack {
    const ToolJob *job;
    Strings names; // from the folder down, sorted
    Constants constants;
    Dictionary refused; // their names
    size_t sprite_count, bad_count;
} Pack;

// Logs it under the file's path, and counts it.
void pack_refuse(Pack *pack, const char *name, const char *cause);

// Loads every sprite as it will load from the pack, and makes the constants.
void pack_check(Pack *pack);

#endif
