// The settings of a sprite's brightmap and normal map.
#ifndef SPRITES_SETTINGS_MAPS_H
#define SPRITES_SETTINGS_MAPS_H

#include "sprites/settings/state.h"

// The keys of the two settings, by SpriteMapKind.
extern const char *const MAP_KEYS[SPRITE_MAP_KINDS];
// The words that those take in place of a name, and the words of `normalGreen`. Each list ends in
// null.
extern const char *const BRIGHTMAP_WORDS[], *const NORMAL_WORDS[], *const GREEN_WORDS[];

typedef enum MapChoice {
    MAP_UNSET,     // a file beside the sprite may supply it
    MAP_NAMED,     // by the name of a layer or a file
    MAP_GENERATED, // `fullbright` or `auto`
    MAP_NONE,
} MapChoice;

// `json` is the value of the map's setting, or null.
MapChoice map_choice_of(const cJSON *json, SpriteMapKind kind);

void settings_read_normal_strength(const Value *value, Settings *settings);
cJSON *settings_write_normal_strength(const Sprite *sprite);

// Whether the sprite's light can be such that the map shows.
static inline bool takes_map(const wisp_sprite_info *info, SpriteMapKind kind) {
    return info->lit || (kind == MAP_BRIGHTMAP && info->receive_shadow);
}

const char *why_brightmap_unused(const Settings *settings);
const char *why_normal_unused(const Settings *settings);

#endif
