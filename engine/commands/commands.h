// The console's commands, with one table in each file. The console finds a command's row, checks
// the number of arguments and calls its function. That function parses the words, and passes the
// work on to engine/runtime or to the part of the engine concerned.
#ifndef ENGINE_COMMANDS_COMMANDS_H
#define ENGINE_COMMANDS_COMMANDS_H

#include "engine/runtime/engine.h"

extern const Command SCRIPT_COMMANDS[];
extern const Command LISTING_COMMANDS[];
extern const Command MAP_COMMANDS[];
extern const Command PLAYER_COMMANDS[];
extern const Command ENTITY_COMMANDS[];
extern const Command EDIT_COMMANDS[];
extern const Command SPRITE_COMMANDS[];
extern const Command SCREEN_COMMANDS[];
extern const Command GAME_COMMANDS[];
extern const Command FRAME_COMMANDS[];
extern const Command RECORD_COMMANDS[];

// Where the running command may look for the files that it names.
static inline Lookup command_lookup(const Engine *engine) {
    return script_is_confined(engine->console.script) ? SEARCH_PATH_ONLY : SEARCH_PATH_FIRST;
}

#endif
