// Saves the level's entities as maps/NAME.ent, which then replaces those in the map's own file.
#ifndef ENGINE_LEVEL_ENT_FILE_H
#define ENGINE_LEVEL_ENT_FILE_H

#include "engine/level/level.h"

// Writes the file in the user directory, keeps the previous one as NAME.ent.bak, and makes the
// saved entities the map's own. It warns of each thing that will not come back as it is now. The
// map must have come from a file. Logs a failure, which leaves the previous file in place.
bool ent_file_save(Level *level);

#endif
