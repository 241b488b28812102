// What the readers of the settings fill in while one sprite is built.
#ifndef SPRITES_SETTINGS_STATE_H
#define SPRITES_SETTINGS_STATE_H

#include "sprites/data/trim.h"
#include "sprites/formats/sheet_grid.h"
#include "sprites/formats/table.h"
#include "sprites/settings/values.h"

// The sources of settings, from the weakest to the strongest.
enum {
    // What a collection gives to all of its sprites, as in doom2.wad.json. Such a setting need not
    // suit each sprite, so nothing is said if it has no effect on one.
    SETTINGS_DEFAULTS,
    SETTINGS_FILE,
    SETTINGS_OVERRIDES, // from wisp_set_setting
    SETTINGS_LAYER_COUNT,
};

typedef struct SettingsLayer {
    const cJSON *json; // null if the sprite has no such layer
    Report *report;    // gets the warnings about bad settings in it
} SettingsLayer;

typedef struct Settings {
    // The caller sets these.
    SettingsLayer layers[SETTINGS_LAYER_COUNT];
    const Format *format;
    // Gets the warnings about settings that are valid but have no effect. Those never refuse an
    // override, because the next override may give it an effect.
    Report *notes;
    uint32_t skin; // the number of the skin that is being built

    // settings_prepare reads these, which decoding, cutting and trimming need.
    ColorKey color_key;
    const cJSON *skin_layers;
    int32_t column_shift;
    bool has_grid; // `sheet` is given and valid
    SheetGrid grid;

    // settings_apply gathers these, and applies them once all layers have been read.
    Sprite *sprite;
    double fps;     // 0 leaves the images their durations
    Sequences tags; // the file's own sequences, once the `sequences` setting has replaced them
    bool has_repeat, has_lift, lifts;
    bool has_own_palette;   // the file's colours are its own
    bool is_origin_unused;  // `origins` has outranked `origin`
    uint64_t rejected_rows; // a bit for each row of the table whose last value drew a warning
    bool has_origins; // the layer that is being read has `origins`, which outranks its `origin`
} Settings;

#endif
