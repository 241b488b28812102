#include "engine/files/archive_directory.h"

#include "engine/files/search_name.h"

// The search name for a stored name, or null if it can have none. A colon could name a drive.
static char *usable_name(const char *stored) {
    const char *base = text_base_name(stored);
    const bool ends_in_dots = base[strspn(base, ".")] == '\0';
    return ends_in_dots || strchr(stored, ':') ? NULL : search_name_clean(stored);
}

ArchiveEntry *archive_directory_add(ArchiveDirectory *directory, const char *name, size_t length) {
    char *stored = string_prefix(name, length);
    const bool is_folder = *stored && !*text_base_name(stored);
    char *usable = is_folder ? NULL : usable_name(stored);
    free(stored);
    if (!usable) {
        directory->skipped_count += !is_folder;
        return NULL;
    }
    size_t place = index_find(&directory->by_name, name_key(usable));
    if (place == INDEX_NONE) {
        place = directory->entries.count;
        MUST_PUSH(directory->entries, (ArchiveEntry){0});
        MUST(index_push(&directory->by_name, name_key(usable)));
    }
    ArchiveEntry *entry = &directory->entries.items[place];
    free(entry->name);
    *entry = (ArchiveEntry){.name = usable};
    return entry;
}

const ArchiveEntry *archive_directory_find(const ArchiveDirectory *directory, const char *name) {
    const size_t place = index_find(&directory->by_name, name_key(name));
    return place != INDEX_NONE ? &directory->entries.items[place] : NULL;
}

void archive_directory_free(ArchiveDirectory *directory) {
    for (size_t i = 0; i < directory->entries.count; i++)
        free(directory->entries.items[i].name);
    free(directory->entries.items);
    index_free(&directory->by_name);
    *directory = (ArchiveDirectory){0};
}
