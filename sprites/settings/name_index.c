#include "sprites/settings/name_index.h"

#include "common/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SUGGESTIONS = 16 };

static int compare_items(const void *first, const void *second) {
    const NamedItem *a = first, *b = second;
    const int order = strcmp(a->name, b->name);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

void name_index_sort(NameIndex *index) {
    if (index->count > 0)
        qsort(index->items, index->count, sizeof(NamedItem), compare_items);
}

const NamedItem *name_index_find(const NameIndex *index, const char *name) {
    size_t low = 0, high = index->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (strcmp(index->items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < index->count && strcmp(index->items[low].name, name) == 0 ? &index->items[low]
                                                                           : NULL;
}

const char *name_index_suggest(NameIndex *index, const char *typed) {
    Suggestion nearest = {.typed = typed};
    const bool helps = ++index->typos <= MOST_SUGGESTIONS;
    for (size_t i = 0; helps && i < index->count; i++)
        if (*index->items[i].name)
            suggestion_offer(&nearest, index->items[i].name);
    return nearest.best;
}
