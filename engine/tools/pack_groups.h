// The sprites of a pack that are not named by a file of their own: folders of frames, patterns, and
// the sprites of Doom mods. `folder` is the pack's folder as a search path.
#ifndef ENGINE_TOOLS_PACK_GROUPS_H
#define ENGINE_TOOLS_PACK_GROUPS_H

#include "engine/tools/pack_state.h"

// Takes the .pak and .pk3 files out of the pack, with a warning, unless they hold Doom sprites.
void pack_drop_archives(Pack *pack, const SearchPath *folder);
// Adds the name of each such sprite, and fills Pack.whole_sprites. The library reads from
// that folder.
void pack_find_groups(Pack *pack, const SearchPath *folder, const wisp_library *library,
                      Strings *sprites);

#endif
