// Keys and mouse buttons by name. A key is a position on the keyboard, named as a US layout has it.
#ifndef ENGINE_PLATFORM_KEYS_H
#define ENGINE_PLATFORM_KEYS_H

#include <SDL_scancode.h>
#include <stdbool.h>

// An SDL scancode, or one of these.
typedef enum Key {
    KEY_NONE = SDL_SCANCODE_UNKNOWN,
    KEY_MOUSE1 = SDL_NUM_SCANCODES,
    KEY_MOUSE2,
    KEY_MOUSE3,
    KEY_MOUSE4,
    KEY_MOUSE5,
    KEY_WHEEL_UP,
    KEY_WHEEL_DOWN,
    KEY_COUNT,
} Key;

typedef struct KeyName {
    char text[32];
} KeyName;

// The name is in upper case and has no spaces. It is empty for a key that has none. Both shift keys
// are named SHIFT.
KeyName key_name(Key key);
// Matches the name in any letter case. Gives KEY_NONE for an unknown name.
Key key_from_name(const char *name);

// A key can have two more binds, for while the mouse is free: EDIT+G, and CTRL+G with Ctrl held.
typedef enum BindLayer { BIND_ALWAYS, BIND_EDIT, BIND_CONTROL, BIND_LAYER_COUNT } BindLayer;

// Both are empty for a key that has no name.
KeyName bind_name(BindLayer layer, Key key);
KeyName bind_name_from_text(const char *text);

#endif
