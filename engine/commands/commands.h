// The console's commands, one table to a file.
#ifndef ENGINE_COMMANDS_COMMANDS_H
#define ENGINE_COMMANDS_COMMANDS_H

#include "engine/app/engine.h"

extern const Command SCRIPT_COMMANDS[];
extern const Command LISTING_COMMANDS[];
extern const Command MAP_COMMANDS[];
extern const Command EYE_COMMANDS[];
extern const Command ENTITY_COMMANDS[];
extern const Command SPRITE_COMMANDS[];
extern const Command SCREEN_COMMANDS[];
extern const Command GAME_COMMANDS[];
extern const Command FRAME_COMMANDS[];

// Where the running command may look for the files that it names.
static inline Lookup command_lookup(const Engine *engine) {
    return script_is_confined(engine->console.script) ? SEARCH_PATH_ONLY : SEARCH_PATH_FIRST;
}

// A config's text, for the caller to free; null, with the cause logged, on failure.
char *read_config(Engine *engine, const char *name);

// As `spawn FILE` does.
bool spawn_before_eye(Engine *engine, const char *typed, Lookup lookup);

// Reads an argument as a whole number from `least` to a billion, or fails.
bool read_count(const Console *console, const Args *args, size_t index, uint32_t least,
                uint32_t *count);

#endif
