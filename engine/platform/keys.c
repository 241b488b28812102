#include "engine/platform/keys.h"

#include "common/array.h"
#include "common/text.h"

#include <SDL_keyboard.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>

// Quake's names, where they differ from SDL's.
static const struct {
    int key;
    const char *name;
} QUAKE_NAMES[] = {
    {SDL_SCANCODE_RETURN, "ENTER"},
    {SDL_SCANCODE_UP, "UPARROW"},
    {SDL_SCANCODE_DOWN, "DOWNARROW"},
    {SDL_SCANCODE_LEFT, "LEFTARROW"},
    {SDL_SCANCODE_RIGHT, "RIGHTARROW"},
    {SDL_SCANCODE_LSHIFT, "SHIFT"},
    {SDL_SCANCODE_RSHIFT, "SHIFT"},
    {SDL_SCANCODE_LCTRL, "CTRL"},
    {SDL_SCANCODE_RCTRL, "CTRL"},
    {SDL_SCANCODE_LALT, "ALT"},
    {SDL_SCANCODE_RALT, "ALT"},
    {SDL_SCANCODE_INSERT, "INS"},
    {SDL_SCANCODE_DELETE, "DEL"},
    {SDL_SCANCODE_PAGEUP, "PGUP"},
    {SDL_SCANCODE_PAGEDOWN, "PGDN"},
    {SDL_SCANCODE_SEMICOLON, "SEMICOLON"},
    {SDL_SCANCODE_KP_ENTER, "KP_ENTER"},
    {KEY_MOUSE1, "MOUSE1"},
    {KEY_MOUSE2, "MOUSE2"},
    {KEY_MOUSE3, "MOUSE3"},
    {KEY_MOUSE4, "MOUSE4"},
    {KEY_MOUSE5, "MOUSE5"},
    {KEY_WHEEL_UP, "MWHEELUP"},
    {KEY_WHEEL_DOWN, "MWHEELDOWN"},
};

static KeyName normalized(const char *words) {
    KeyName name = {0};
    for (size_t length = 0; *words && length + 1 < sizeof name.text; words++)
        if (*words != ' ')
            name.text[length++] = (char)toupper((unsigned char)*words);
    return name;
}

static KeyName sdl_name(Key key) {
    return normalized(key < KEY_MOUSE1 ? SDL_GetScancodeName((SDL_Scancode)key) : "");
}

KeyName key_name(Key key) {
    for (size_t i = 0; i < COUNT_OF(QUAKE_NAMES); i++)
        if (QUAKE_NAMES[i].key == (int)key)
            return normalized(QUAKE_NAMES[i].name);
    return sdl_name(key);
}

Key key_from_name(const char *name) {
    if (text_equal_nocase(name, "~"))
        return (Key)SDL_SCANCODE_GRAVE;
    for (Key key = KEY_NONE + 1; *name && key < KEY_COUNT; key++)
        if (text_equal_nocase(name, key_name(key).text) ||
            text_equal_nocase(name, sdl_name(key).text))
            return key;
    return KEY_NONE;
}

static const char *const LAYER_PREFIXES[BIND_LAYER_COUNT] = {"", "EDIT+", "CTRL+"};

KeyName bind_name(BindLayer layer, Key key) {
    KeyName name = {0};
    if (*key_name(key).text)
        snprintf(name.text, sizeof name.text, "%s%.26s", LAYER_PREFIXES[layer], key_name(key).text);
    return name;
}

KeyName bind_name_from_text(const char *text) {
    BindLayer layer = BIND_LAYER_COUNT - 1;
    while (layer > BIND_ALWAYS && !text_starts_with_nocase(text, LAYER_PREFIXES[layer]))
        layer--;
    return bind_name(layer, key_from_name(text + strlen(LAYER_PREFIXES[layer])));
}
