// The window's keys and mouse, sent to the console's prompt or to the binds.
#ifndef ENGINE_APP_INPUT_H
#define ENGINE_APP_INPUT_H

#include "engine/app/engine.h"
#include "engine/platform/keys.h"

// Zero is a fresh one.
typedef struct Input {
    Entry releases[KEY_COUNT]; // the -commands that each held key will run; they have no names
    bool skips_text;           // of the key that opened the console
    bool holds_mouse;
} Input;

// Handles every event that is waiting.
void input_poll(Input *input, Engine *engine);
void input_release_keys(Input *input, Engine *engine);

#endif
