// The hash table of the library and the engine. An Index stands beside an array and finds its items
// by key in constant time. It holds one key for each position of the array, so change the two
// together. Several positions may have the same key. A zeroed Index is empty.
#ifndef COMMON_INDEX_H
#define COMMON_INDEX_H

#include "common/array.h"
#include "common/hash.h"

#include <string.h>

#define INDEX_NONE SIZE_MAX

typedef struct IndexLink {
    Hash key;
    size_t previous, next; // the neighbouring positions in its bucket, or INDEX_NONE
} IndexLink;

typedef struct Index {
    ARRAY(IndexLink) links;
    size_t *buckets;     // owned; the first position in each bucket, or INDEX_NONE
    size_t bucket_count; // a power of two
} Index;

// The key of a name, which is the same in any letter case.
static inline Hash name_key(const char *name) {
    return hash_bytes_nocase((Hash){0}, name, strlen(name));
}

static inline Hash exact_name_key(const char *name) {
    return hash_text((Hash){0}, name);
}

static inline Hash number_key(uint64_t number) {
    return hash_number((Hash){0}, number);
}

// A position that has the key, or INDEX_NONE.
size_t index_find(const Index *index, Hash key);
// The next position with the same key as this one, or INDEX_NONE. The order is not defined.
size_t index_find_next(const Index *index, size_t position);

// Gives the key to a new last position. False, with no change, if memory runs out.
bool index_push(Index *index, Hash key);
void index_change(Index *index, size_t position, Hash key);
// The last position moves into the gap, as it must in the array.
void index_remove(Index *index, size_t position);
// Leaves the index empty.
void index_free(Index *index);

#endif
