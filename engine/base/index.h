// Finds the items of an array by key in constant time. It has one key for each place in the array,
// so the two are changed together. Several places may have the same key. Zero is an empty one.
#ifndef ENGINE_BASE_INDEX_H
#define ENGINE_BASE_INDEX_H

#include "common/hash.h"
#include "engine/base/memory.h"

#define NOWHERE SIZE_MAX

typedef ARRAY(size_t) IndexList;

typedef struct IndexLink {
    Hash key;
    size_t previous, next; // the places beside it in its bucket, or NOWHERE
} IndexLink;

typedef struct Index {
    ARRAY(IndexLink) links;
    size_t *buckets;     // owned; the first place in each, or NOWHERE
    size_t bucket_count; // a power of two
} Index;

// The same in any letter case.
Hash name_key(const char *name);

static inline Hash number_key(uint64_t number) {
    return hash_add((Hash){0}, number);
}

// A place that has the key, or NOWHERE.
size_t index_find(const Index *index, Hash key);
// All of them, in no set order. The caller frees the list.
IndexList index_find_all(const Index *index, Hash key);

// For a new last place.
void index_push(Index *index, Hash key);
void index_change(Index *index, size_t place, Hash key);
// The last place moves into the gap.
void index_remove(Index *index, size_t place);
// Leaves it empty.
void index_free(Index *index);

#endif
