#include "engine/platform/paths.h"

#include "engine/base/memory.h"

bool path_is_absolute(const char *path) {
    return path_root_length(path) > 0;
}

const char *path_without_root(const char *path) {
    while (path_is_absolute(path))
        path += path_root_length(path);
    return path;
}

char *path_join(const char *folder, const char *name) {
    return string_format("%s%s%s", folder, text_ends_with_nocase(folder, "/") ? "" : "/", name);
}

char *path_parent(const char *path) {
    const char *slash = strrchr(path, '/');
    return string_prefix(path, MAX(slash ? (size_t)(slash - path) : 0, path_root_length(path)));
}

char *path_from_user(const char *typed) {
    char *path = string_copy(typed);
    path_use_slashes(path);
    const char *home = strncmp(path, "~/", 2) == 0 ? system_home_folder() : NULL;
    if (!home)
        return path;
    char *expanded = string_format("%s%s", home, path + 1);
    path_use_slashes(expanded);
    free(path);
    return expanded;
}
