#include "sprites/settings/known_names.h"

#include "common/allocator.h"
#include "common/text.h"

enum { MOST_SUGGESTIONS = 16 };

bool known_names_add(KnownNames *names, const char *name) {
    // A repeated name gets a key that no lookup asks for, so that the first one is always found.
    const bool is_repeat = known_names_find(names, name) != INDEX_NONE;
    return ARRAY_PUSH(names->list, name) &&
           index_push(&names->index,
                      is_repeat ? number_key(names->list.count) : exact_name_key(name));
}

size_t known_names_find(const KnownNames *names, const char *name) {
    return index_find(&names->index, exact_name_key(name));
}

const char *known_names_suggest(KnownNames *names, const char *typed) {
    if (++names->typos > MOST_SUGGESTIONS)
        return NULL;
    Suggestion nearest = {.typed = typed};
    for (size_t i = 0; i < names->list.count; i++)
        if (*names->list.items[i])
            suggestion_offer(&nearest, names->list.items[i]);
    return nearest.best;
}

void known_names_free(KnownNames *names) {
    memory_free(names->list.items);
    index_free(&names->index);
}
