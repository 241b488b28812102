#include "sprites/settings/maps.h"

const char *const MAP_KEYS[SPRITE_MAP_KINDS] = {"brightmap", "normal"};
const char *const BRIGHTMAP_WORDS[] = {"fullbright", "none", NULL};
const char *const NORMAL_WORDS[] = {"auto", "none", NULL};
const char *const GREEN_WORDS[] = {"up", "down", NULL};

static const char NOT_LIT[] = "the sprite is not \"lit\"";

MapChoice map_choice_of(const cJSON *json, SpriteMapKind kind) {
    const char *const *words = kind == MAP_BRIGHTMAP ? BRIGHTMAP_WORDS : NORMAL_WORDS;
    const char *text = cJSON_GetStringValue(json);
    return !text                               ? MAP_UNSET
           : text_equal_nocase(text, words[0]) ? MAP_GENERATED
           : text_equal_nocase(text, words[1]) ? MAP_NONE
                                               : MAP_NAMED;
}

void settings_read_normal_strength(const Value *value, Settings *settings) {
    settings->sprite->normal_strength = value->number;
}

cJSON *settings_write_normal_strength(const Sprite *sprite) {
    return cJSON_CreateNumber(sprite->normal_strength);
}

const char *why_brightmap_unused(const Settings *settings) {
    return takes_map(&settings->sprite->info, MAP_BRIGHTMAP) ? NULL : NOT_LIT;
}

const char *why_normal_unused(const Settings *settings) {
    return takes_map(&settings->sprite->info, MAP_NORMAL) ? NULL : NOT_LIT;
}
