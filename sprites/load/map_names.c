#include "sprites/load/map_names.h"

#include <string.h>

const MapSuffix MAP_SUFFIXES[MAP_SUFFIX_COUNT] = {{"_glow", MAP_BRIGHTMAP},
                                                  {"_luma", MAP_BRIGHTMAP},
                                                  {"_normal", MAP_NORMAL},
                                                  {"_norm", MAP_NORMAL},
                                                  {"_n", MAP_NORMAL}};

size_t name_stem_length(const char *name) {
    if (text_ends_with_nocase(name, "/"))
        return strlen(name) - 1;
    const char *dot = strrchr(text_base_name(name), '.');
    return dot ? (size_t)(dot - name) : strlen(name);
}

const MapSuffix *find_map_suffix(const char *entry, size_t *length) {
    const size_t stem = name_stem_length(entry);
    for (const MapSuffix *suffix = MAP_SUFFIXES; suffix < MAP_SUFFIXES + MAP_SUFFIX_COUNT;
         suffix++) {
        if (stem <= strlen(suffix->text))
            continue;
        *length = stem - strlen(suffix->text);
        if (!text_starts_with_nocase(entry + *length, suffix->text))
            continue;
        const bool is_art = entry[stem] == '/' || (wisp_classify_name(entry) == WISP_NAME_SPRITE &&
                                                   !text_ends_with_nocase(entry, ".json"));
        return is_art ? suffix : NULL;
    }
    return NULL;
}
