#include "engine/level/sprite_names.h"

#include "engine/base/memory.h"
#include "engine/base/numbers.h"

char *sprite_base_name(const char *name) {
    char *bare = string_prefix(name, strlen(name) - text_ends_with_nocase(name, "/"));
    char *base = string_copy(text_base_name(bare));
    free(bare);
    return base;
}

bool is_settings_file(const char *name) {
    const char *base = text_base_name(name);
    return text_ends_with_nocase(base, ".json") && strchr(base, '.') != strrchr(base, '.');
}

int32_t skin_number(const wisp_library *library, wisp_sprite sprite, const char *typed) {
    int32_t skin;
    wisp_find_skin(library, sprite, typed, &skin);
    if (skin < 0)
        parse_whole(typed, 0, INT32_MAX, &skin);
    return skin;
}

// A sequence that is named like a number wins over the number.
bool frame_number(const wisp_library *library, wisp_sprite sprite, const char *typed,
                  int32_t *frame) {
    wisp_find_sequence(library, sprite, typed, frame);
    return *frame >= 0 || parse_whole(typed, -INT32_MAX, INT32_MAX, frame);
}

const wisp_setting_info *find_setting(const char *key) {
    const wisp_setting_info *setting;
    for (uint32_t i = 0; (setting = wisp_get_setting_info(i)); i++)
        if (text_equal_nocase(setting->key, key))
            return setting;
    return NULL;
}
