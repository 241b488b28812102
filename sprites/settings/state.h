// What the readers of the settings fill in while one sprite is built.
#ifndef SPRITES_SETTINGS_STATE_H
#define SPRITES_SETTINGS_STATE_H

#include "sprites/data/pixel_steps.h"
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

// The four in the middle are the words that `origin` takes.
typedef enum OriginKind {
    ORIGIN_FROM_FILE,
    ORIGIN_CENTER,
    ORIGIN_TOP,
    ORIGIN_BOTTOM,
    ORIGIN_FEET,
    ORIGIN_POINT,
    ORIGIN_LIST,
} OriginKind;

// The `origin` or `origins` that is in force.
typedef struct OriginChoice {
    OriginKind kind;
    double point[2];   // for ORIGIN_POINT
    const cJSON *list; // for ORIGIN_LIST; it has a valid [x, y] for each image
} OriginChoice;

// Which valid settings one layer has, of those that stand in for each other. Within a layer,
// `origins` outranks `origin` and `height` outranks `scale`. Between layers the stronger one wins.
typedef struct LayerKeys {
    bool has_origin, has_origins, has_scale, has_height;
} LayerKeys;

typedef struct Settings {
    // The caller sets these.
    SettingsLayer layers[SETTINGS_LAYER_COUNT];
    const Format *format;
    // Gets the warnings about settings that are valid but have no effect. Those never refuse an
    // override, because the next override may give it an effect.
    Report *notes;
    uint32_t skin; // the number of the skin that is being built
    // For a later skin, the finished first one if settings_need_first_skin asks for it, or else
    // null.
    const Sprite *first_skin;

    // settings_prepare reads these, which decoding, cutting and trimming need.
    ColorKey color_key;
    const cJSON *skin_layers;
    Recolor recolor;
    const char *skin_palette; // the name of the skin's palette file, or null
    int32_t column_shift;
    bool has_grid; // `sheet` is given and valid
    SheetGrid grid;

    // settings_apply gathers these, and applies them once all layers have been read.
    Sprite *sprite;
    double fps;     // 0 leaves the images their durations
    Sequences tags; // the file's own sequences, once the `sequences` setting has replaced them
    double height;  // 0 leaves the sprite its scale
    OriginChoice origin;
    bool has_repeat, has_lift, lifts;
    LayerKeys this_layer; // of the layer that is being read

    // These tell which settings have no effect.
    bool has_own_palette; // the file's colours are its own
    bool is_origin_outranked, is_scale_outranked;
    bool is_invisible;      // `height` or `feet` found no visible pixel
    uint64_t rejected_rows; // a bit for each row of the table whose last value drew a warning
} Settings;

#endif
