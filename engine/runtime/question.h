// Asks before a command loses unsaved work. The command's script waits for the answer, and the
// engine runs on meanwhile.
#ifndef ENGINE_RUNTIME_QUESTION_H
#define ENGINE_RUNTIME_QUESTION_H

#include "engine/runtime/engine.h"

// Returns true if the running command must stop here. It then runs again after the answer. Only a
// command that the user has typed or keyed in a window is asked about, so no config or +command
// ever waits. `action` finishes the words "Save your changes before", and must last.
bool engine_asks_first(Engine *engine, const Args *args, const char *action);

#endif
