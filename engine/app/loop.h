// The main loop.
#ifndef ENGINE_APP_LOOP_H
#define ENGINE_APP_LOOP_H

#include "engine/base/flags.h"

// Runs the engine, in a window or headless, until it quits. Returns the exit status.
int run_engine(const Flags *flags);

#endif
