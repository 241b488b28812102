// What runs as the engine starts and stops: the configs, the FILE arguments and the +commands.
#ifndef ENGINE_APP_STARTUP_H
#define ENGINE_APP_STARTUP_H

#include "engine/console/config.h"
#include "engine/runtime/engine.h"

// Runs default.cfg, the saved config (in a window) and autoexec.cfg. Returns the state after the
// first, for the caller to free.
Baseline startup_run_configs(Engine *engine);
// Writes nothing if the saved config did not run, because its contents would be lost.
void startup_save_config(Engine *engine, const Baseline *baseline);

// Opens the FILE arguments, or else the showcase, and returns the +commands as a script to free.
// `first_input` is the line that will run first, or null; if it opens a map, the showcase is not
// loaded.
char *startup_open_files(Engine *engine, const Flags *flags, const char *first_input);

#endif
