// What the steps of `wisp pack` share.
#ifndef ENGINE_TOOLS_PACK_STATE_H
#define ENGINE_TOOLS_PACK_STATE_H

#include "engine/base/dictionary.h"
#include "engine/tools/pack_constants.h"
#include "engine/tools/tool_job.h"

// Set the job, and zero the rest.
typedef struct Pack {
    const ToolJob *job;
    Strings names; // of the files to pack, relative to the folder, sorted in any letter case
    PackConstants constants;
    Dictionary refused;       // its keys are the names that have a fault
    Dictionary whole_sprites; // its keys are the sprites that are no part of another
    size_t sprite_count, fault_count;
} Pack;

// Logs a fault under the file's path on disk, and counts it.
void pack_refuse(Pack *pack, const char *name, const char *cause);
void pack_free(Pack *pack);

#endif
