// Acts on files that change on disk, or that are dropped on the window.
#ifndef ENGINE_RUNTIME_RELOAD_H
#define ENGINE_RUNTIME_RELOAD_H

#include "engine/runtime/engine.h"

// Call it once a frame. It starts reloads in the background, and takes in those that have ended.
// It blocks only to open a map that had failed before.
void engine_poll_files(Engine *engine);
// Waits until every change so far has taken full effect, as a headless run must.
void engine_await_files(Engine *engine);

// Loads the map again in the background. The player, the clock and spawned entities carry on.
void engine_reload_map(Engine *engine);
// Opens a dropped map, or shows any other file or folder as sprites.
void engine_drop_file(Engine *engine, const char *path);

#endif
