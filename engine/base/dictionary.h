// Names with a text each, matched in any letter case. Zero is an empty one.
#ifndef ENGINE_BASE_DICTIONARY_H
#define ENGINE_BASE_DICTIONARY_H

#include "common/hash.h"
#include "engine/base/memory.h"

typedef struct Entry {
    char *name, *text; // owned
} Entry;

typedef ARRAY(Entry) Dictionary;

// Null if there is none; else it lasts until that name is set again.
const char *dictionary_get(const Dictionary *dictionary, const char *name);
// Copies both. A null text removes the name.
void dictionary_set(Dictionary *dictionary, const char *name, const char *text);
Dictionary dictionary_copy(const Dictionary *dictionary);
// The same for two that hold the same, in any order.
Hash dictionary_hash(const Dictionary *dictionary);
void dictionary_free(Dictionary *dictionary);

#endif
