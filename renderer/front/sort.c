#include "renderer/front/sort.h"

// Three digits of 11 bits cover a key, and their counts still fit in the L1 cache.
enum { DIGIT_BITS = 11, DIGIT_VALUES = 1 << DIGIT_BITS, DIGITS = 3, FEW_ITEMS = 48 };

static uint32_t digit_of(uint32_t key, int place) {
    return key >> (place * DIGIT_BITS) & (DIGIT_VALUES - 1);
}

static void insertion_sort(SortItem *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const SortItem item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].key > item.key; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

// Moves the items into the scratch list in the order of one digit, and then swaps the two lists.
static void sort_by_digit(SortList *list, SortList *scratch, uint32_t starts[DIGIT_VALUES],
                          int place) {
    const SortList from = *list;
    SortItem *restrict to = scratch->items;
    for (uint32_t value = 0, start = 0; value < DIGIT_VALUES; value++) {
        const uint32_t with_value = starts[value];
        starts[value] = start;
        start += with_value;
    }
    for (const SortItem *item = from.items; item < from.items + from.count; item++)
        to[starts[digit_of(item->key, place)]++] = *item;
    *list = (SortList){to, from.count, scratch->capacity};
    *scratch = from;
}

// This is a radix sort that starts with the least significant digit.
bool sort_items(SortList *list, SortList *scratch) {
    if (list->count <= FEW_ITEMS) {
        insertion_sort(list->items, list->count);
        return true;
    }
    if (!ARRAY_RESERVE(*scratch, list->count))
        return false;
    uint32_t counts[DIGITS][DIGIT_VALUES] = {{0}};
    for (const SortItem *item = list->items; item < list->items + list->count; item++) {
        const uint32_t key = item->key;
        counts[0][digit_of(key, 0)]++;
        counts[1][digit_of(key, 1)]++;
        counts[2][digit_of(key, 2)]++;
    }
    for (int place = 0; place < DIGITS; place++)
        sort_by_digit(list, scratch, counts[place], place);
    return true;
}
