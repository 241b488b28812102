#include "engine/base/index.h"

Hash name_key(const char *name) {
    Hash key = number_key(0);
    for (; *name; name++)
        key = hash_add(key, (uint8_t)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name));
    return key;
}

static size_t *bucket_of(const Index *index, Hash key) {
    return &index->buckets[key.low & (index->bucket_count - 1)];
}

static size_t first_from(const Index *index, size_t place, Hash key) {
    while (place != NOWHERE && !hash_equal(index->links.items[place].key, key))
        place = index->links.items[place].next;
    return place;
}

size_t index_find(const Index *index, Hash key) {
    return index->buckets ? first_from(index, *bucket_of(index, key), key) : NOWHERE;
}

IndexList index_find_all(const Index *index, Hash key) {
    IndexList places = {0};
    for (size_t place = index_find(index, key); place != NOWHERE;
         place = first_from(index, index->links.items[place].next, key))
        MUST_PUSH(places, place);
    return places;
}

static void attach(Index *index, size_t place, Hash key) {
    size_t *first = bucket_of(index, key);
    index->links.items[place] = (IndexLink){key, NOWHERE, *first};
    if (*first != NOWHERE)
        index->links.items[*first].previous = place;
    *first = place;
}

static void detach(Index *index, size_t place) {
    const IndexLink link = index->links.items[place];
    if (link.previous == NOWHERE)
        *bucket_of(index, link.key) = link.next;
    else
        index->links.items[link.previous].next = link.next;
    if (link.next != NOWHERE)
        index->links.items[link.next].previous = link.previous;
}

static void double_buckets(Index *index) {
    free(index->buckets);
    index->bucket_count = MAX(2 * index->bucket_count, 8);
    index->buckets = must(calloc(index->bucket_count, sizeof *index->buckets));
    for (size_t i = 0; i < index->bucket_count; i++)
        index->buckets[i] = NOWHERE;
    for (size_t place = 0; place < index->links.count; place++)
        attach(index, place, index->links.items[place].key);
}

void index_push(Index *index, Hash key) {
    if (index->links.count == index->bucket_count)
        double_buckets(index);
    MUST_PUSH(index->links, (IndexLink){0});
    attach(index, index->links.count - 1, key);
}

void index_change(Index *index, size_t place, Hash key) {
    detach(index, place);
    attach(index, place, key);
}

void index_remove(Index *index, size_t place) {
    const size_t last = index->links.count - 1;
    index_change(index, place, index->links.items[last].key);
    detach(index, last);
    index->links.count = last;
}

void index_free(Index *index) {
    free(index->links.items);
    free(index->buckets);
    *index = (Index){0};
}
