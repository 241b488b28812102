// The names of a file's tags or layers, to check settings against. A file may have 65,535 of them.
#ifndef SPRITES_SETTINGS_KNOWN_NAMES_H
#define SPRITES_SETTINGS_KNOWN_NAMES_H

#include "common/index.h"
#include "common/library_names.h"

// A zeroed one is empty.
typedef struct KnownNames {
    ARRAY(const char *) list; // borrowed
    Index index;
    size_t typos; // how many suggestions have been asked for
} KnownNames;

// Returns false if memory runs out.
bool known_names_add(KnownNames *names, const char *name);
// Returns the position of the first one with exactly that name, or INDEX_NONE.
size_t known_names_find(const KnownNames *names, const char *name);
// Returns the name that a typo may have meant, or null. That takes a look at every name, so only
// the first few typos get an answer.
const char *known_names_suggest(KnownNames *names, const char *typed);
void known_names_free(KnownNames *names);

#endif
