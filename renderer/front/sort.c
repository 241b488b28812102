#include "renderer/front/sort.h"

enum { DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS, DIGITS = 32 / DIGIT_BITS };

static uint32_t digit_of(uint32_t key, int place) {
    return key >> (place * DIGIT_BITS) & (DIGIT_VALUES - 1);
}

// A radix sort, lowest digit first. The number of digits is even, so it ends where it began.
bool sort_items(SortList *list, SortList *scratch) {
    const size_t count = list->count;
    if (!ARRAY_RESERVE(*scratch, count))
        return false;
    uint32_t starts[DIGITS][DIGIT_VALUES] = {{0}};
    for (size_t i = 0; i < count; i++)
        for (int place = 0; place < DIGITS; place++)
            starts[place][digit_of(list->items[i].key, place)]++;

    SortItem *from = list->items, *to = scratch->items;
    for (int place = 0; place < DIGITS; place++) {
        for (uint32_t value = 0, start = 0; value < DIGIT_VALUES; value++) {
            const uint32_t with_value = starts[place][value];
            starts[place][value] = start;
            start += with_value;
        }
        for (size_t i = 0; i < count; i++)
            to[starts[place][digit_of(from[i].key, place)]++] = from[i];
        SortItem *sorted = to;
        to = from;
        from = sorted;
    }
    return true;
}
