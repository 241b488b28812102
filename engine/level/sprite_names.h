// What the names that users give mean: sprite files, their frames and skins, and settings.
#ifndef ENGINE_LEVEL_SPRITE_NAMES_H
#define ENGINE_LEVEL_SPRITE_NAMES_H

#include <wisp/sprite.h>

static inline bool is_sprite_file(const char *name) {
    return wisp_classify_name(name) == WISP_NAME_SPRITE;
}

// The last part of a name, which for a folder may be followed by a slash. The caller frees it.
char *sprite_base_name(const char *name);

// True for a settings file such as hero.gif.json, and false for the sheet hero.json.
bool is_settings_file(const char *name);

// Returns the index of the skin with that name, or else the text as a number, or else -1.
int32_t skin_number(const wisp_library *library, wisp_sprite sprite, const char *typed);
// Sets *frame to the index of the sequence with that name, or else to the text as a number.
// Returns false if the text is neither.
bool frame_number(const wisp_library *library, wisp_sprite sprite, const char *typed,
                  int32_t *frame);

// Returns the setting with that key, in any letter case, or null.
const wisp_setting_info *find_setting(const char *key);

#endif
