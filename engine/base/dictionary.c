#include "engine/base/dictionary.h"

DictionaryEntry *dictionary_find(const Dictionary *dictionary, const char *name) {
    const size_t place = index_find(&dictionary->index, name_key(name));
    return place != INDEX_NONE ? &dictionary->items[place] : NULL;
}

const char *dictionary_get(const Dictionary *dictionary, const char *name) {
    const DictionaryEntry *entry = dictionary_find(dictionary, name);
    return entry ? entry->text : NULL;
}

void dictionary_set(Dictionary *dictionary, const char *name, const char *text) {
    const Hash key = name_key(name);
    size_t place = index_find(&dictionary->index, key);
    if (place >= dictionary->count) {
        place = dictionary->count;
        MUST_PUSH(*dictionary, (DictionaryEntry){.name = string_copy(name)});
        MUST(index_push(&dictionary->index, key));
    }
    DictionaryEntry *entry = &dictionary->items[place];
    char *old_text = entry->text; // `text` may be this very string
    entry->text = text ? string_copy(text) : NULL;
    free(old_text);
    if (!text) {
        free(entry->name);
        *entry = dictionary->items[--dictionary->count];
        index_remove(&dictionary->index, place);
    }
}

Dictionary dictionary_copy(const Dictionary *dictionary) {
    Dictionary copy = {0};
    for (size_t i = 0; i < dictionary->count; i++)
        dictionary_set(&copy, dictionary->items[i].name, dictionary->items[i].text);
    return copy;
}

Hash dictionary_hash(const Dictionary *dictionary) {
    Hash sum = {0};
    for (size_t i = 0; i < dictionary->count; i++) {
        const DictionaryEntry *entry = &dictionary->items[i];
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
    index_free(&dictionary->index);
    *dictionary = (Dictionary){0};
}
