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

void archive_directory_sort(ArchiveDirectory *directory) {
    for (size_t i = 0; i < directory->entries.count; i++)
        MUST_PUSH(directory->sorted, directory->entries.items[i].name);
    strings_sort_nocase(&directory->sorted);
}

// The names below a folder are neighbours in the sorted list. This gives the position of the first
// of them, or with `is_past` the position after the last.
static size_t bound_of(const Strings *sorted, const char *folder, bool is_past) {
    size_t low = 0, high = sorted->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const char *name = sorted->items[middle];
        if (text_starts_with_nocase(name, folder) ? is_past : text_compare_nocase(name, folder) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const char *archive_directory_find_below(const ArchiveDirectory *directory, const char *folder) {
    const size_t first = bound_of(&directory->sorted, folder, false);
    const char *name = first < directory->sorted.count ? directory->sorted.items[first] : NULL;
    return name && text_starts_with_nocase(name, folder) ? name : NULL;
}

void archive_directory_list(const ArchiveDirectory *directory, const char *folder, Strings *names) {
    const Strings *sorted = &directory->sorted;
    const size_t length = strlen(folder), end = bound_of(sorted, folder, true);
    for (size_t i = bound_of(sorted, folder, false); i < end;) {
        const char *name = sorted->items[i], *slash = strchr(name + length, '/');
        char *entry = slash ? string_prefix(name, (size_t)(slash + 1 - name)) : string_copy(name);
        MUST_PUSH(*names, string_copy(entry + length));
        i = slash ? bound_of(sorted, entry, true) : i + 1;
        free(entry);
    }
}

void archive_directory_free(ArchiveDirectory *directory) {
    for (size_t i = 0; i < directory->entries.count; i++)
        free(directory->entries.items[i].name);
    free(directory->entries.items);
    free(directory->sorted.items);
    index_free(&directory->by_name);
    *directory = (ArchiveDirectory){0};
}
