// Finding a tag or a layer by its name, of which a file may have 65,535.
#ifndef SPRITES_SETTINGS_NAME_INDEX_H
#define SPRITES_SETTINGS_NAME_INDEX_H

#include "common/array.h"

typedef struct NamedItem {
    const char *name; // borrowed
    size_t number;
} NamedItem;

// An array: push the items, sort them, and in the end free them.
typedef struct NameIndex {
    NamedItem *items;
    size_t count, capacity;
    size_t typos;
} NameIndex;

void name_index_sort(NameIndex *index);
// The one with the lowest number; null if none has exactly that name.
const NamedItem *name_index_find(const NameIndex *index, const char *name);
// What a typo may have meant, or null. That tries every name, so it counts the typos, and helps
// only with the first few.
const char *name_index_suggest(NameIndex *index, const char *typed);

#endif
