#include "engine/base/dictionary.h"

static size_t index_of(const Dictionary *dictionary, const char *name) {
    size_t index = 0;
    while (index < dictionary->count && !text_equal(dictionary->items[index].name, name))
        index++;
    return index;
}

const char *dictionary_get(const Dictionary *dictionary, const char *name) {
    const size_t index = index_of(dictionary, name);
    return index < dictionary->count ? dictionary->items[index].text : NULL;
}

void dictionary_set(Dictionary *dictionary, const char *name, const char *text) {
    const size_t index = index_of(dictionary, name);
    if (index == dictionary->count)
        MUST_PUSH(*dictionary, (Entry){string_copy(name), NULL});
    Entry *entry = &dictionary->items[index];
    char *old_text = entry->text; // `text` may be this very string
    entry->text = text ? string_copy(text) : NULL;
    free(old_text);
    if (!text) {
        free(entry->name);
        ARRAY_REMOVE(*dictionary, index);
    }
}

Dictionary dictionary_copy(const Dictionary *dictionary) {
    Dictionary copy = {0};
    for (size_t i = 0; i < dictionary->count; i++)
        dictionary_set(&copy, dictionary->items[i].name, dictionary->items[i].text);
    return copy;
}

bool dictionary_equal(const Dictionary *a, const Dictionary *b) {
    bool is_equal = a->count == b->count;
    for (size_t i = 0; is_equal && i < a->count; i++) {
        const char *text = dictionary_get(b, a->items[i].name);
        is_equal = text && strcmp(text, a->items[i].text) == 0;
    }
    return is_equal;
}

void dictionary_free(Dictionary *dictionary) {
    for (size_t i = 0; i < dictionary->count; i++) {
        free(dictionary->items[i].name);
        free(dictionary->items[i].text);
    }
    free(dictionary->items);
    *dictionary = (Dictionary){0};
}
