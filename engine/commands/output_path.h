// Where commands write their pictures and clips.
#ifndef ENGINE_COMMANDS_OUTPUT_PATH_H
#define ENGINE_COMMANDS_OUTPUT_PATH_H

#include "engine/runtime/engine.h"

// Returns the path for a name as it was typed, for the caller to free. Logs an error and returns
// null if the running script may not write to that place.
char *output_path(const Engine *engine, const char *typed);
// Logs an error and returns false if a loaded sprite was read from that file.
bool check_spares_sprites(const Engine *engine, const char *path);

#endif
