// Presets give a sprite all the settings for a common kind of art at once.
#ifndef ENGINE_EDIT_PRESETS_H
#define ENGINE_EDIT_PRESETS_H

#include "engine/edit/editor.h"

enum { MOST_PRESET_SETTINGS = 8 };

typedef struct Preset {
    const char *name, *help;
    bool lies_flat;   // the sprite's anchored entities lie on their surface
    bool needs_floor; // the selection comes down to the floor if it is in the air
    struct PresetSetting {
        const char *key, *json;
    } settings[MOST_PRESET_SETTINGS];
} Preset;

// Ends in a row with no name.
extern const Preset PRESETS[];

// Matches in any letter case. Returns null for an unknown name.
const Preset *preset_named(const char *name);
// Gives the sprite the preset's settings, and takes away those that only other presets have. It is
// one step of undo. Logs a failure.
bool editor_apply_preset(Editor *editor, wisp_sprite sprite, const Preset *preset);

#endif
