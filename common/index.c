#include "common/index.h"

#include "common/allocator.h"

#include <assert.h>

static size_t *bucket_of(const Index *index, Hash key) {
    return &index->buckets[key.low & (index->bucket_count - 1)];
}

static size_t first_from(const Index *index, size_t position, Hash key) {
    while (position != INDEX_NONE && !hash_equal(index->links.items[position].key, key))
        position = index->links.items[position].next;
    return position;
}

size_t index_find(const Index *index, Hash key) {
    return index->buckets ? first_from(index, *bucket_of(index, key), key) : INDEX_NONE;
}

size_t index_find_next(const Index *index, size_t position) {
    assert(position < index->links.count);
    return first_from(index, index->links.items[position].next, index->links.items[position].key);
}

static void attach(Index *index, size_t position, Hash key) {
    size_t *first = bucket_of(index, key);
    index->links.items[position] = (IndexLink){key, INDEX_NONE, *first};
    if (*first != INDEX_NONE)
        index->links.items[*first].previous = position;
    *first = position;
}

static void detach(Index *index, size_t position) {
    const IndexLink link = index->links.items[position];
    if (link.previous == INDEX_NONE)
        *bucket_of(index, link.key) = link.next;
    else
        index->links.items[link.previous].next = link.next;
    if (link.next != INDEX_NONE)
        index->links.items[link.next].previous = link.previous;
}

static bool double_buckets(Index *index) {
    const size_t count = MAX(2 * index->bucket_count, 8);
    size_t *buckets = memory_zeroed(count, sizeof *buckets);
    if (!buckets)
        return false;
    memory_free(index->buckets);
    index->buckets = buckets;
    index->bucket_count = count;
    for (size_t i = 0; i < count; i++)
        buckets[i] = INDEX_NONE;
    for (size_t position = 0; position < index->links.count; position++)
        attach(index, position, index->links.items[position].key);
    return true;
}

bool index_push(Index *index, Hash key) {
    if ((index->links.count == index->bucket_count && !double_buckets(index)) ||
        !ARRAY_PUSH(index->links, (IndexLink){0}))
        return false;
    attach(index, index->links.count - 1, key);
    return true;
}

void index_change(Index *index, size_t position, Hash key) {
    assert(position < index->links.count);
    detach(index, position);
    attach(index, position, key);
}

void index_remove(Index *index, size_t position) {
    const size_t last = index->links.count - 1;
    index_change(index, position, index->links.items[last].key);
    detach(index, last);
    index->links.count = last;
}

void index_free(Index *index) {
    memory_free(index->links.items);
    memory_free(index->buckets);
    *index = (Index){0};
}
