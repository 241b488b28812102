// This folder makes a program of the engine. app.c creates and destroys the Engine, startup.c runs
// the configs and the command line, and loop.c then runs frames, taking commands from the window
// (input.c) or from standard input.
#ifndef ENGINE_APP_APP_H
#define ENGINE_APP_APP_H

#include "engine/runtime/engine.h"

// The engine must be zeroed, and must not move afterwards. It starts in the map "void". Logs a
// failure; stop the engine either way.
bool engine_start(Engine *engine, const Flags *flags);
void engine_stop(Engine *engine);

#endif
