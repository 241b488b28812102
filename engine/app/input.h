// The window's keys and mouse, sent to the console's prompt or to the binds.
#ifndef ENGINE_APP_INPUT_H
#define ENGINE_APP_INPUT_H

#include "engine/platform/keys.h"
#include "engine/runtime/engine.h"

// A zeroed struct has no key held.
typedef struct Input {
    DictionaryEntry releases[KEY_COUNT]; // what each held key runs on release; the names are unused
    bool skips_text; // the last key was not typed into the console, so drop its text
    bool holds_mouse;
} Input;

// Handles every event that is waiting.
void input_poll(Input *input, Engine *engine);
void input_release_keys(Input *input, Engine *engine);

#endif
