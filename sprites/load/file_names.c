#include "sprites/load/file_names.h"

#include "common/allocator.h"
#include "common/text.h"

#include <stdio.h>

enum { LONGEST_ENTRY_BYTES = 1024 };

// Steps through the parts of a path.
typedef struct PathWalk {
    const char *rest; // starts at the next part; empty at the end
    Hash key;         // of the parts so far
} PathWalk;

static void skip_empty_parts(PathWalk *walk) {
    for (const char *c = walk->rest; *c; c = ++walk->rest)
        if (!strchr("/\\", c[*c == '.'])) // this also matches the end of the text
            return;
}

static PathWalk start_walk(const char *path) {
    PathWalk walk = {path, number_key(*path == '/' || *path == '\\')};
    skip_empty_parts(&walk);
    return walk;
}

static void step_over_part(PathWalk *walk) {
    const size_t length = strcspn(walk->rest, "/\\");
    walk->key = hash_bytes_nocase(walk->key, walk->rest, length);
    walk->rest += length;
    skip_empty_parts(walk);
}

static Hash path_key(const char *path) {
    PathWalk walk = start_walk(path);
    while (*walk.rest)
        step_over_part(&walk);
    return walk.key;
}

static bool has_key(const Index *index, Hash key) {
    return index_find(index, key) != INDEX_NONE;
}

static bool add_ancestors(FileNames *names, const char *path) {
    for (PathWalk walk = start_walk(path); *walk.rest; step_over_part(&walk))
        if (!has_key(&names->ancestors, walk.key) && !index_push(&names->ancestors, walk.key))
            return false;
    return true;
}

// A file and a folder of the same name are two items of the list.
static bool add_name(FileNames *names, const char *name, bool is_folder) {
    const Hash key = hash_number(path_key(name), is_folder);
    if (has_key(&names->index, key))
        return true;
    char *copy = text_copy(name);
    if (!copy || !add_ancestors(names, name) ||
        !ARRAY_RESERVE(names->list, names->list.count + 1) || !index_push(&names->index, key)) {
        memory_free(copy);
        return false;
    }
    names->list.items[names->list.count++] = copy;
    return true;
}

bool file_names_add(FileNames *names, const char *file) {
    return add_name(names, file, false);
}

bool file_names_add_folder(FileNames *names, const char *folder, EntryFilter filter) {
    char *argument = text_copy(filter.argument ? filter.argument : "");
    if (!argument || !add_name(names, *folder ? folder : "./", true) ||
        !ARRAY_RESERVE(names->filters, names->filters.count + 1) ||
        !index_push(&names->filter_index, path_key(folder))) {
        memory_free(argument);
        return false;
    }
    names->filters.items[names->filters.count++] = (EntryFilter){filter.accepts, argument};
    return true;
}

bool file_names_contain(const FileNames *names, const char *file) {
    return has_key(&names->index, hash_number(path_key(file), false));
}

// Whether the filter accepts the first part of the path. A last part without an extension may be a
// file or a folder.
static bool accepts_first_part(const EntryFilter *filter, const char *path) {
    const int length = (int)MIN(strcspn(path, "/\\"), LONGEST_ENTRY_BYTES);
    char as_folder[LONGEST_ENTRY_BYTES + sizeof "/"];
    snprintf(as_folder, sizeof as_folder, "%.*s/", length, path);
    return (!path[length] && filter->accepts(path, filter->argument)) ||
           ((path[length] || !strchr(path, '.')) && filter->accepts(as_folder, filter->argument));
}

// Only the deepest folder that was listed decides, as the ones above it accept the way down to it.
bool file_names_depend_on(const FileNames *names, const char *changed) {
    const Index *filters = &names->filter_index;
    bool is_accepted = false;
    PathWalk walk = start_walk(changed);
    for (; *walk.rest; step_over_part(&walk)) {
        size_t i = index_find(filters, walk.key);
        is_accepted &= i == INDEX_NONE;
        for (; i != INDEX_NONE; i = index_find_next(filters, i))
            is_accepted |= accepts_first_part(&names->filters.items[i], walk.rest);
    }
    return is_accepted || has_key(&names->index, hash_number(walk.key, false)) ||
           has_key(&names->ancestors, walk.key) || has_key(filters, walk.key);
}

void file_names_free(FileNames *names) {
    for (size_t i = 0; i < names->list.count; i++)
        memory_free(names->list.items[i]);
    for (size_t i = 0; i < names->filters.count; i++)
        memory_free((char *)names->filters.items[i].argument);
    memory_free(names->list.items);
    memory_free(names->filters.items);
    index_free(&names->index);
    index_free(&names->ancestors);
    index_free(&names->filter_index);
    *names = (FileNames){0};
}
