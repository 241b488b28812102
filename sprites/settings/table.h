// The table of settings. A new setting is one row in table.c.
#ifndef SPRITES_SETTINGS_TABLE_H
#define SPRITES_SETTINGS_TABLE_H

#include "sprites/settings/state.h"

// A switch, number, choice or text is checked against `info` before a callback sees it. A list or
// an object is checked by its callbacks. Any callback may be null.
typedef struct Setting {
    wisp_setting_info info;
    // The offset in wisp_sprite_info of the bool, double or enum that holds the value, or else 0.
    size_t field;
    // Reads the strongest layer's value before decoding. Only a row that changes pixels has it.
    void (*prepare)(const Value *value, Settings *settings);
    // Reads each layer's value after decoding.
    void (*apply)(const Value *value, Settings *settings);
    // Makes the JSON of the value in force, for a resolved setting that has no `field`.
    cJSON *(*write)(const Sprite *sprite);
    // Once all settings are applied, returns why this one has no effect, or null if it has one.
    const char *(*why_unused)(const Settings *settings);
    // That reason is a notice and not a warning, because the setting is harmless there and people
    // give it to all of their sprites alike.
    bool is_harmless_unused;
} Setting;

extern const Setting SETTINGS[];
extern const size_t SETTING_COUNT;

// Finds a row by its key in any letter case, or returns null.
const Setting *setting_named(const char *key);

#endif
