// The saved config. It holds only what differs from default.cfg, so that later defaults still
// reach the user.
#ifndef ENGINE_CONSOLE_CONFIG_H
#define ENGINE_CONSOLE_CONFIG_H

#include "engine/console/console.h"

// A copy of the console's state after default.cfg has run.
typedef struct Baseline {
    Dictionary variables, aliases, binds;
} Baseline;

Baseline baseline_take(const Console *console);
void baseline_free(Baseline *baseline);

// Writes the commands that lead from the baseline to the console's present state.
void config_write(Writer *text, const Console *console, const Baseline *baseline);

#endif
