// Lists of positions in an array, for changing the items that an Index has found.
#ifndef ENGINE_BASE_INDEX_LIST_H
#define ENGINE_BASE_INDEX_LIST_H

#include "common/index.h"
#include "engine/base/memory.h"

typedef ARRAY(size_t) IndexList;

// Every position that has the key, in no set order. The caller frees the list.
static inline IndexList index_find_all(const Index *index, Hash key) {
    IndexList found = {0};
    for (size_t at = index_find(index, key); at != INDEX_NONE; at = index_find_next(index, at))
        MUST_PUSH(found, at);
    return found;
}

#endif
