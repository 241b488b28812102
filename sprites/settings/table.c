#include "sprites/settings/table.h"

#include "sprites/data/names.h"
#include "sprites/settings/colors.h"
#include "sprites/settings/grid.h"
#include "sprites/settings/images.h"
#include "sprites/settings/maps.h"
#include "sprites/settings/placement.h"
#include "sprites/settings/sequences.h"
#include "sprites/settings/skins.h"
#include "sprites/settings/unused.h"

#include <assert.h>

enum { SETTINGS_VERSION = 1 };

static void store_fps(const Value *value, Settings *settings) {
    settings->fps = value->number;
}

static void store_repeat(const Value *value, Settings *settings) {
    settings->sprite->repeat = (uint32_t)value->number;
    settings->has_repeat = true;
}

static void store_lift(const Value *value, Settings *settings) {
    settings->lifts = value->number != 0;
    settings->has_lift = true;
}

static void store_column_shift(const Value *value, Settings *settings) {
    settings->column_shift = (int32_t)value->number;
}

static void check_version(const Value *value, Settings *settings) {
    (void)settings;
    if (value->number > SETTINGS_VERSION)
        report_warn(value->report, "\"version\" %.0f is later than %d; reading the settings known",
                    value->number, SETTINGS_VERSION);
}

const Setting SETTINGS[] = {
    {{.key = "scale",
      .type = WISP_SETTING_NUMBER,
      .minimum = SMALLEST_POSITIVE_SETTING,
      .maximum = LARGEST_SETTING,
      .default_value = "1",
      .is_resolved = true,
      .alternative = "height",
      .help = "The width of a pixel in world units"},
     .apply = settings_read_scale,
     .write = settings_write_scale,
     .why_unused = why_scale_unused},
    {{.key = "height",
      .type = WISP_SETTING_NUMBER,
      .minimum = SMALLEST_POSITIVE_SETTING,
      .maximum = LARGEST_SETTING,
      .alternative = "scale",
      .help = "The visible height in world units, in place of scale"},
     .apply = settings_read_height,
     .why_unused = why_height_unused},
    {{.key = "aspect",
      .type = WISP_SETTING_NUMBER,
      .minimum = 1e-3,
      .maximum = 1e3,
      .default_value = "1",
      .is_resolved = true,
      .help = "A pixel's height over its width. An Aseprite file has its own"},
     .apply = settings_read_aspect,
     .write = settings_write_aspect},
    {{.key = "origin",
      .type = WISP_SETTING_POINT,
      .choices = ORIGIN_NAMES,
      .alternative = "origins",
      .help = "[x, y]: the point that is placed on the entity, in pixels from the top left. It may "
              "lie outside the image, and for most formats it is the centre. top and bottom are "
              "the middles of those edges, and feet is the middle of the lowest visible row"},
     .apply = settings_read_origin,
     .why_unused = why_origin_unused},
    {{.key = "origins",
      .type = WISP_SETTING_LIST,
      .alternative = "origin",
      .help = "One [x, y] for each image, for an origin that moves. It outranks origin"},
     .apply = settings_read_origins},
    {{.key = "blend",
      .type = WISP_SETTING_CHOICE,
      .choices = BLEND_NAMES,
      .is_resolved = true,
      .help = "How the sprite is combined with what is behind it. Each format has its own default"},
     .field = offsetof(wisp_sprite_info, blend)},
    {{.key = "colorKey",
      .type = WISP_SETTING_OBJECT,
      .changes_pixels = true,
      .help = "{\"color\": \"#ff00ff\", \"tolerance\": 0}: clears the pixels that are within the "
              "tolerance of that colour on every channel, out of 255. The colour may be [255, 0, "
              "255] too, and may stand alone in place of the object"},
     .prepare = settings_read_color_key},
    {{.key = "filter",
      .type = WISP_SETTING_CHOICE,
      .choices = FILTER_NAMES,
      .default_value = "\"default\"",
      .is_resolved = true,
      .help = "nearest gives hard texels, linear gives smooth ones with mip levels, sharp gives "
              "hard ones that do not crawl, and default follows gl_texturemode"},
     .field = offsetof(wisp_sprite_info, filter)},
    {{.key = "orientation",
      .type = WISP_SETTING_CHOICE,
      .choices = ORIENTATION_NAMES,
      .default_value = "\"parallel\"",
      .is_resolved = true,
      .help = "How the sprite turns to face the view"},
     .field = offsetof(wisp_sprite_info, orientation)},
    {{.key = "lean",
      .type = WISP_SETTING_NUMBER,
      .minimum = 0,
      .maximum = 1,
      .default_value = "0",
      .is_resolved = true,
      .help = "How far an upright sprite tilts back about its feet, toward an eye above it"},
     .field = offsetof(wisp_sprite_info, lean),
     .why_unused = why_lean_unused},
    {{.key = "depthBias",
      .type = WISP_SETTING_NUMBER,
      .minimum = 0,
      .maximum = 1e6,
      .default_value = "0",
      .is_resolved = true,
      .help = "Tests the sprite this many world units nearer, so that a wall beside it does not "
              "cut it"},
     .field = offsetof(wisp_sprite_info, depth_bias)},
    {{.key = "phase",
      .type = WISP_SETTING_CHOICE,
      .choices = PHASE_NAMES,
      .default_value = "\"spawn\"",
      .is_resolved = true,
      .help = "The clock that the animation follows"},
     .field = offsetof(wisp_sprite_info, phase),
     .why_unused = why_phase_unused,
     .is_harmless_unused = true},
    {{.key = "fps",
      .type = WISP_SETTING_NUMBER,
      .minimum = SMALLEST_POSITIVE_SETTING,
      .maximum = LARGEST_SETTING,
      .help = "Images per second, in place of the file's durations"},
     .apply = store_fps,
     .why_unused = why_fps_unused},
    {{.key = "durations",
      .type = WISP_SETTING_LIST,
      .help = "Milliseconds for each image, in place of the file's. fps outranks it"},
     .apply = settings_read_durations,
     .why_unused = why_durations_unused},
    {{.key = "repeat",
      .type = WISP_SETTING_INTEGER,
      .minimum = 0,
      .maximum = INT32_MAX,
      .help = "The number of plays, in place of the file's. 0 is endless"},
     .apply = store_repeat,
     .why_unused = why_repeat_unused},
    {{.key = "interpolate",
      .type = WISP_SETTING_SWITCH,
      .default_value = "false",
      .is_resolved = true,
      .help = "Crossfades from each image to the next"},
     .field = offsetof(wisp_sprite_info, interpolate),
     .why_unused = why_interpolate_unused,
     .is_harmless_unused = true},
    {{.key = "lit",
      .type = WISP_SETTING_SWITCH,
      .default_value = "false",
      .is_resolved = true,
      .help = "Darkens the sprite by the light at its origin"},
     .field = offsetof(wisp_sprite_info, lit)},
    {{.key = "brightmap",
      .type = WISP_SETTING_FILE,
      .choices = BRIGHTMAP_WORDS,
      .changes_pixels = true,
      .help =
          "A mask that keeps parts of a lit sprite bright. It may be an Aseprite layer too, and "
          "fullbright stands for the last 32 colours of Quake's palette"},
     .why_unused = why_brightmap_unused,
     .is_harmless_unused = true},
    {{.key = "normal",
      .type = WISP_SETTING_FILE,
      .choices = NORMAL_WORDS,
      .changes_pixels = true,
      .help = "A normal map, with which a lit sprite takes light from the side. It may be an "
              "Aseprite layer too, and auto makes one from the outline and the shading"},
     .why_unused = why_normal_unused,
     .is_harmless_unused = true},
    {{.key = "normalStrength",
      .type = WISP_SETTING_NUMBER,
      .minimum = 0,
      .maximum = 8,
      .default_value = "1",
      .is_resolved = true,
      .help = "Multiplies the slopes of the normal map"},
     .apply = settings_read_normal_strength,
     .write = settings_write_normal_strength},
    {{.key = "normalGreen",
      .type = WISP_SETTING_CHOICE,
      .choices = GREEN_WORDS,
      .default_value = "\"up\"",
      .changes_pixels = true,
      .help = "Which way the normal map's green points: up as in OpenGL, or down as in Direct3D"},
     .why_unused = why_normal_unused,
     .is_harmless_unused = true},
    {{.key = "shadow",
      .type = WISP_SETTING_SWITCH,
      .default_value = "false",
      .is_resolved = true,
      .help = "Makes the sprite cast shadows, unless it carries a light"},
     .field = offsetof(wisp_sprite_info, shadow),
     .why_unused = why_shadow_unused,
     .is_harmless_unused = true},
    {{.key = "contactShadow",
      .type = WISP_SETTING_SWITCH,
      .default_value = "false",
      .is_resolved = true,
      .help = "Puts a soft round shadow under the sprite's feet"},
     .field = offsetof(wisp_sprite_info, contact_shadow)},
    {{.key = "receiveShadow",
      .type = WISP_SETTING_SWITCH,
      .default_value = "false",
      .is_resolved = true,
      .help = "Lets shadows darken the sprite"},
     .field = offsetof(wisp_sprite_info, receive_shadow)},
    {{.key = "soft",
      .type = WISP_SETTING_NUMBER,
      .minimum = 0,
      .maximum = 1e6,
      .default_value = "0",
      .is_resolved = true,
      .help = "A blended sprite fades out within this many world units of what is behind it"},
     .field = offsetof(wisp_sprite_info, soft),
     .why_unused = why_soft_unused},
    {{.key = "light",
      .type = WISP_SETTING_OBJECT,
      .is_resolved = true,
      .help = "{\"color\": [1, 1, 1], \"radius\": 200, \"shadow\": false}: a dynamic light that "
              "the sprite's entities carry. A colour of 1 is full light, as is \"#ffffff\""},
     .apply = settings_read_light,
     .write = settings_write_light},
    {{.key = "regions",
      .type = WISP_SETTING_OBJECT,
      .is_resolved = true,
      .help = "{\"name\": [x, y, width, height]}: rectangles for 2D drawing. One that leaves the "
              "image is dropped"},
     .apply = settings_read_regions,
     .write = settings_write_regions},
    {{.key = "sequences", .type = WISP_SETTING_LIST, .help = "Replaces the file's sequences"},
     .apply = settings_read_sequences},
    {{.key = "sheet",
      .type = WISP_SETTING_OBJECT,
      .changes_pixels = true,
      .help = "{\"columns\": 4, \"rows\": 2}: cuts a still into images. Its other keys are cell, "
              "margin, spacing, order, frames, width and duration"},
     .prepare = settings_read_grid},
    {{.key = "skins",
      .type = WISP_SETTING_OBJECT,
      .changes_pixels = true,
      .help = "{\"name\": [\"layer\", ...]}: sets of an Aseprite file's layers. In place of a "
              "list, an object with recolor, hue or palette swaps the colours of any sprite"},
     .prepare = settings_pick_skin,
     .apply = settings_read_skins},
    {{.key = "palette",
      .type = WISP_SETTING_FILE,
      .changes_pixels = true,
      .help = "The colours for a format that has none of its own"},
     .why_unused = why_palette_unused},
    {{.key = "lift",
      .type = WISP_SETTING_SWITCH,
      .default_value = "false",
      .help =
          "Raises each image until none of it is below the origin. It is on for Doom's sprites"},
     .apply = store_lift},
    {{.key = "columnShift",
      .type = WISP_SETTING_INTEGER,
      .minimum = -MAX_SIDE,
      .maximum = MAX_SIDE,
      .default_value = "1",
      .changes_pixels = true,
      .help = "Rotates each row of a people file's bitmaps this many pixels to the right"},
     .prepare = store_column_shift,
     .why_unused = why_column_shift_unused},
    {{.key = "compress",
      .type = WISP_SETTING_SWITCH,
      .default_value = "true",
      .is_resolved = true,
      .help = "Lets r_sprite_compress compress the sprite. Without it, it is only ever halved"},
     .field = offsetof(wisp_sprite_info, compress)},
    {{.key = "version",
      .type = WISP_SETTING_INTEGER,
      .minimum = 1,
      .maximum = INT32_MAX,
      .default_value = "1",
      .help =
          "The version of the settings format. A later one warns, and the known keys still apply"},
     .apply = check_version},
};

static_assert(COUNT_OF(SETTINGS) <= 64, "Settings.rejected_rows has a bit for each row");

const size_t SETTING_COUNT = COUNT_OF(SETTINGS);

const Setting *setting_named(const char *key) {
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (text_equal_nocase(key, SETTINGS[i].info.key))
            return &SETTINGS[i];
    return NULL;
}

const wisp_setting_info *wisp_get_setting_info(uint32_t index) {
    return index < SETTING_COUNT ? &SETTINGS[index].info : NULL;
}

bool wisp_describe_setting(uint32_t index, const char **key, const char **help) {
    if (index >= SETTING_COUNT)
        return false;
    *key = SETTINGS[index].info.key;
    *help = SETTINGS[index].info.help;
    return true;
}
