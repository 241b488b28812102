#include "engine/live/known_files.h"

#include "engine/platform/disk.h"

static size_t find(const KnownFiles *known, const char *path) {
    return index_find(&known->by_path, exact_name_key(path));
}

void known_files_add(KnownFiles *known, const char *path) {
    if (find(known, path) != INDEX_NONE)
        return;
    MUST_PUSH(known->paths, string_copy(path));
    MUST(index_push(&known->by_path, exact_name_key(path)));
}

static void forget_if_gone(KnownFiles *known, size_t place) {
    if (disk_is_file(known->paths.items[place]))
        return;
    free(known->paths.items[place]);
    known->paths.items[place] = known->paths.items[--known->paths.count];
    index_remove(&known->by_path, place);
}

static bool lies_below_any(const char *path, const Index *folders) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *folder = string_prefix(path, (size_t)(slash + 1 - path));
        const bool is_below = index_find(folders, exact_name_key(folder)) != INDEX_NONE;
        free(folder);
        if (is_below)
            return true;
    }
    return false;
}

void known_files_update(KnownFiles *known, const Strings *changed, Strings *new_paths) {
    Index folders = {0};
    for (size_t i = 0; i < changed->count; i++) {
        const char *path = changed->items[i];
        const size_t place = find(known, path);
        if (text_ends_with_nocase(path, "/")) {
            MUST(index_push(&folders, exact_name_key(path)));
        } else if (place != INDEX_NONE) {
            forget_if_gone(known, place);
        } else if (disk_is_file(path)) {
            known_files_add(known, path);
            MUST_PUSH(*new_paths, string_copy(path));
        }
    }
    for (size_t i = known->paths.count; folders.links.count > 0 && i-- > 0;)
        if (lies_below_any(known->paths.items[i], &folders))
            forget_if_gone(known, i);
    index_free(&folders);
}

void known_files_free(KnownFiles *known) {
    strings_free(&known->paths);
    index_free(&known->by_path);
}
