// The window's keys and mouse, sent to the console's prompt, the editor or the binds.
#ifndef ENGINE_APP_INPUT_H
#define ENGINE_APP_INPUT_H

#include "engine/platform/keys.h"
#include "engine/runtime/engine.h"

// A zeroed struct has no key held.
typedef struct Input {
    DictionaryEntry releases[KEY_COUNT]; // what each held key runs on release; the names are unused
    bool skips_text; // the last key was not typed into the console, so drop its text
    bool holds_mouse;
    bool is_looking; // the right button is down while the mouse is free
    bool is_closing; // the window's close button was pressed, and SDL_QUIT will follow
} Input;

// Handles every event that is waiting.
void input_poll(Input *input, Engine *engine);
void input_release_keys(Input *input, Engine *engine);

#endif
