// The commands that add, change, remove and save the level's entities.
#ifndef ENGINE_COMMANDS_ENTITIES_H
#define ENGINE_COMMANDS_ENTITIES_H

#include "engine/runtime/engine.h"

// Does what `spawn FILE` does, for a file that was named on the command line.
bool spawn_ahead_of_camera(Engine *engine, const char *typed, Lookup lookup);
// Returns the entities that the first argument names, and logs an error if there are none. The
// caller frees the list.
IndexList named_entities(Engine *engine, const Args *args);

#endif
