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
        MUST_PUSH(copy, (Entry){string_copy(dictionary->items[i].name),
                                string_copy(dictionary->items[i].text)});
    return copy;
}

Hash dictionary_hash(const Dictionary *dictionary) {
    Hash sum = {0};
    for (size_t i = 0; i < dictionary->count; i++) {
        const Entry *entry = &dictionary->items[i];
        const Hash pair = hash_text(hash_text((Hash){0}, entry->name), entry->text);
        sum = (Hash){sum.low + pair.low, sum.high + pair.high};
    }
    return sum;
}

void dictionary_free(Dictionary *dictionary) {
    for (size_t i = 0; i < dictionary->count; i++) {
        free(dictionary->items[i].name);
        free(dictionary->items[i].text);
    }
    free(dictionary->items);
    *dictionary = (Dictionary){0};
}
