// Names with a text each, matched in any letter case. Zero is an empty one.
#ifndef ENGINE_BASE_DICTIONARY_H
#define ENGINE_BASE_DICTIONARY_H

#include "engine/base/index_list.h"

typedef struct Entry {
    char *name, *text; // owned
    bool is_confined;  // of an alias or bind: see ScriptFrame
} Entry;

typedef struct Dictionary {
    Entry *items; // in the order of their adding, but the last fills the gap that a removal leaves
    size_t count, capacity;
    Index index;
} Dictionary;

// Null if there is none; else it lasts until that name is set again.
const char *dictionary_get(const Dictionary *dictionary, const char *name);
// Likewise, but it lasts only until any name is set.
Entry *dictionary_find(const Dictionary *dictionary, const char *name);
// Copies both. A null text removes the name.
void dictionary_set(Dictionary *dictionary, const char *name, const char *text);
Dictionary dictionary_copy(const Dictionary *dictionary);
// The same for two that hold the same, in any order.
Hash dictionary_hash(const Dictionary *dictionary);
void dictionary_free(Dictionary *dictionary);

#endif
