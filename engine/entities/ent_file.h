// maps/NAME.ent, which stands in for the entities of a map that came from a file.
#ifndef ENGINE_ENTITIES_ENT_FILE_H
#define ENGINE_ENTITIES_ENT_FILE_H

#include "engine/app/engine.h"

// Says so if it is in use, as changes to the entities in the map's own file then do nothing.
void ent_file_announce(Engine *engine);

// Writes it in the user directory, and makes those entities the map's. Logs a failure.
bool ent_file_save(Engine *engine);

#endif
