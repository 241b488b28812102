#include "sprites/settings/image_names.h"

static Hash stem_key(const char *stem, size_t length) {
    return hash_bytes((Hash){0}, stem, length);
}

static bool add_name(ImageNames *frames, const char *name) {
    const char *dot = strrchr(text_base_name(name), '.');
    const Hash stem = stem_key(name, dot ? (size_t)(dot - name) : strlen(name));
    // A repeated stem gets a key that no lookup asks for, so that the first one is always found.
    const bool is_repeat = index_find(&frames->stems, stem) != INDEX_NONE;
    frames->has_any |= *name != '\0';
    return index_push(&frames->stems, is_repeat ? (Hash){frames->names.list.count, 0} : stem) &&
           known_names_add(&frames->names, name);
}

static bool index_names(ImageNames *frames) {
    for (size_t i = frames->names.list.count; i < frames->sprite->images.count; i++) {
        const char *name = frames->sprite->images.items[i].name;
        if (!add_name(frames, name ? name : "")) {
            image_names_free(frames);
            return false;
        }
    }
    return true;
}

static bool reject_name(const Value *value, ImageNames *frames) {
    const char *name = value->json->valuestring;
    const size_t last = frames->sprite->images.count - 1;
    if (!frames->has_any)
        return value_reject(value, "a whole number from 0 to %zu, as these frames have no names",
                            last);
    const char *nearest = known_names_suggest(&frames->names, name);
    if (nearest)
        return value_reject(value, "a frame's name, not \"%.80s\" (did you mean \"%.80s\"?)", name,
                            nearest);
    return value_reject(value, "a whole number from 0 to %zu or a frame's name, not \"%.80s\"",
                        last, name);
}

bool value_image(const Value *value, ImageNames *frames, uint32_t *image) {
    const char *name = cJSON_GetStringValue(value->json);
    if (!name)
        return value_whole(value, 0, (uint32_t)frames->sprite->images.count - 1, image);
    if (!index_names(frames))
        return report_no_memory(value->report);
    size_t position = known_names_find(&frames->names, name);
    if (position == INDEX_NONE)
        position = index_find(&frames->stems, stem_key(name, strlen(name)));
    if (position == INDEX_NONE || !*name)
        return reject_name(value, frames);
    *image = (uint32_t)position;
    return true;
}

void image_names_free(ImageNames *frames) {
    known_names_free(&frames->names);
    index_free(&frames->stems);
    *frames = (ImageNames){.sprite = frames->sprite};
}
