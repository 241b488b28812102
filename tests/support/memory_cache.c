#include "tests/support/memory_cache.h"

#include <stdio.h>

StoredEntry entries[16];
size_t entry_count, cache_writes, open_entries;

static StoredEntry *find_entry(const char *key) {
    for (size_t i = 0; i < entry_count; i++)
        if (strcmp(entries[i].key, key) == 0)
            return &entries[i];
    return NULL;
}

// Returns a copy of exactly the entry's size, so that ASan catches a read past its end.
static bool read_cache(void *user, const char *key, wisp_file *file) {
    (void)user;
    const StoredEntry *entry = find_entry(key);
    void *copy = entry ? malloc(MAX(entry->data.size, 1)) : NULL;
    if (copy)
        *file = (wisp_file){.data = memcpy(copy, entry->data.data, entry->data.size),
                            .size = entry->data.size};
    open_entries += copy != NULL;
    return copy != NULL;
}

static void release_cache(void *user, const wisp_file *file) {
    (void)user;
    free((void *)file->data);
    open_entries--;
}

static void write_cache(void *user, const char *key, const void *data, size_t size) {
    (void)user;
    require(entry_count < COUNT_OF(entries), "too many entries");
    StoredEntry *entry = find_entry(key) ? find_entry(key) : &entries[entry_count++];
    snprintf(entry->key, sizeof entry->key, "%s", key);
    entry->data.size = 0;
    write_bytes(&entry->data, data, size);
    cache_writes++;
}

wisp_host memory_cache_host(void) {
    cache_writes = 0;
    return (wisp_host){.read_cache = read_cache,
                       .release_cache = release_cache,
                       .write_cache = write_cache,
                       .list_folder = fixture_list_folder};
}

void memory_cache_clear(void) {
    assert_int_equal(open_entries, 0);
    while (entry_count > 0)
        writer_free(&entries[--entry_count].data);
}
