// The names by which a brightmap or a normal map is found beside its sprite, as torch_glow.png is
// beside torch.gif.
#ifndef SPRITES_LOAD_MAP_NAMES_H
#define SPRITES_LOAD_MAP_NAMES_H

#include "sprites/data/sprite.h"

typedef struct MapSuffix {
    const char *text;
    SpriteMapKind kind;
} MapSuffix;

// Those of one kind are in the order of preference.
enum { MAP_SUFFIX_COUNT = 5 };
extern const MapSuffix MAP_SUFFIXES[MAP_SUFFIX_COUNT];

// Returns the length of a name without its extension, or a folder's without its final slash.
size_t name_stem_length(const char *name);
// Returns the suffix with which the stem of a sprite's file or of a folder ends, or null. It sets
// *length to that of the part before the suffix, which is never empty.
const MapSuffix *find_map_suffix(const char *entry, size_t *length);

#endif
