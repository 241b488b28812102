// A map from names to texts. Names match in any letter case. A zeroed Dictionary is empty.
#ifndef ENGINE_BASE_DICTIONARY_H
#define ENGINE_BASE_DICTIONARY_H

#include "engine/base/index_list.h"

typedef struct DictionaryEntry {
    char *name, *text; // owned
    bool is_confined;  // is set for an alias or bind that a confined script made
} DictionaryEntry;

typedef struct Dictionary {
    DictionaryEntry
        *items; // in the order of adding, except that a removal moves the last into its gap
    size_t count, capacity;
    Index index;
} Dictionary;

// The name's text, or null. It lasts until that name is set again.
const char *dictionary_get(const Dictionary *dictionary, const char *name);
// The name's entry, or null. It lasts until any name is set.
DictionaryEntry *dictionary_find(const Dictionary *dictionary, const char *name);
// Copies the name and the text. A null text removes the name.
void dictionary_set(Dictionary *dictionary, const char *name, const char *text);
Dictionary dictionary_copy(const Dictionary *dictionary);
// Dictionaries with the same names and texts have the same hash, whatever their order.
Hash dictionary_hash(const Dictionary *dictionary);
void dictionary_free(Dictionary *dictionary);

#endif
