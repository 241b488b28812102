// Making the zip file of `wisp pack`.
#ifndef ENGINE_TOOLS_PACK_ARCHIVE_H
#define ENGINE_TOOLS_PACK_ARCHIVE_H

#include "engine/tools/pack_state.h"

// Returns the zip of the files in pack->names, for the caller to free. It holds none of their
// times, owners or modes, so the same files always give the same bytes. A failure is counted as a
// fault of the pack.
Writer pack_archive(Pack *pack);

#endif
