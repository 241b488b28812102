#include "engine/services/sprite_lookup.h"

#include "engine/files/folders.h"

#include <ctype.h>

char *sprite_outer_name(const char *name) {
    const char *inner = wisp_inner_name(name);
    return inner ? string_prefix(name, (size_t)(inner - 1 - name)) : string_copy(name);
}

// The files that a folder or a pattern draws on are those in `folder` whose names begin with
// `start`. Both strings are owned.
typedef struct FileSet {
    char *folder; // empty, or with a slash at its end
    char *start;
} FileSet;

static FileSet files_of_folder(const char *name) {
    return (FileSet){path_join(name, ""), string_copy("")};
}

static FileSet files_of_pattern(const char *name) {
    const char *base = text_base_name(name);
    return (FileSet){string_prefix(name, (size_t)(base - name)),
                     string_prefix(base, strcspn(base, "#%"))};
}

static void file_set_free(FileSet *set) {
    free(set->folder);
    free(set->start);
}

bool is_frame_pattern(const char *name) {
    return strpbrk(text_base_name(name), "#%") && !text_ends_with_nocase(name, ".json");
}

// The search name of one of the set's files or subfolders in that layer, or null.
static char *find_in_layer(const SearchPath *files, size_t layer, const FileSet *set) {
    const SearchPath alone = search_path_layer(files, layer);
    Strings names = {0};
    folder_list_names(&alone, set->folder, &names);
    char *found = NULL;
    for (size_t i = 0; !found && i < names.count; i++) {
        const char *base = names.items[i] + strlen(set->folder);
        if (text_starts_with_nocase(base, set->start) && !text_ends_with_nocase(base, ".json") &&
            (!*set->start || isdigit((unsigned char)base[strlen(set->start)])))
            found = string_copy(names.items[i]);
    }
    strings_free(&names);
    return found;
}

char *sprite_trace(const SearchPath *files, const char *name, const Layer **layer) {
    char *found = search_path_trace(files, name, layer), *outer = sprite_outer_name(name);
    char *archive = enclosing_archive(files, outer);
    if (!found)
        found = search_path_trace(files, archive ? archive : outer, layer);
    FileSet set = is_frame_pattern(outer) ? files_of_pattern(outer) : files_of_folder(outer);
    for (size_t i = files->count; !found && i-- > 0;) {
        found = find_in_layer(files, i, &set);
        *layer = found ? &files->items[i] : NULL;
    }
    file_set_free(&set);
    free(archive);
    free(outer);
    return found;
}

// A folder or a pattern on disk gets its search name only if no other layer adds files to it,
// because the user means the files at that path. It frees the path.
static char *prefer_search_name(const SearchPath *files, char *path, bool is_pattern) {
    for (size_t i = files->count; i-- > 0;) {
        char *slashed = path_join(path, "");
        char *name = name_in_layer(&files->items[i], slashed);
        free(slashed);
        bool is_alone = name && *name;
        if (is_alone) {
            name[strlen(name) - 1] = '\0';
            FileSet set = is_pattern ? files_of_pattern(name) : files_of_folder(name);
            for (size_t k = 0; is_alone && k < files->count; k++) {
                char *other = k != i ? find_in_layer(files, k, &set) : NULL;
                is_alone = !other;
                free(other);
            }
            file_set_free(&set);
        }
        if (is_alone) {
            free(path);
            return name;
        }
        free(name);
    }
    return path;
}

// The absolute path of a typed folder, or null. A link keeps its own name, as a file's does,
// because the settings lie beside the link.
static char *folder_on_disk(const char *typed) {
    char *path = typed_to_absolute(typed);
    const char *base = path ? text_base_name(path) : "";
    char *folder = !path || !disk_is_folder(path)    ? NULL
                   : base[strspn(base, ".")] == '\0' ? path_real(path)
                                                     : string_copy(path);
    free(path);
    return folder;
}

// Each of these two gives the name of a folder, or of a pattern whose folder exists, or else null.

static char *group_on_disk(const SearchPath *files, const char *typed) {
    char *folder = folder_on_disk(typed);
    if (folder || !is_frame_pattern(typed))
        return folder ? prefer_search_name(files, folder, false) : NULL;
    const char *base = text_base_name(typed);
    char *typed_folder = string_format("%.*s.", (int)(base - typed), typed);
    folder = folder_on_disk(typed_folder);
    char *name = folder ? prefer_search_name(files, path_join(folder, base), true) : NULL;
    free(typed_folder);
    free(folder);
    return name;
}

static char *group_on_search_path(const SearchPath *files, const char *typed) {
    char *folder = folder_find(files, typed);
    if (folder || !is_frame_pattern(typed))
        return folder;
    const char *base = text_base_name(typed);
    char *parent = string_prefix(typed, (size_t)(base - typed));
    folder = folder_find(files, parent);
    char *name = !*parent ? string_copy(base) : folder ? path_join(folder, base) : NULL;
    free(parent);
    free(folder);
    return name;
}

static void add_candidate(Strings *candidates, char *name) {
    if (name &&
        (candidates->count == 0 || strcmp(candidates->items[candidates->count - 1], name) != 0))
        MUST_PUSH(*candidates, name);
    else
        free(name);
}

// Tries the places in the order in which search_path_locate does, and takes the first that holds
// sprites. If none does, the last is the place in which to wait for them.
static char *locate_group(const SearchPath *files, const wisp_library *library, const char *typed,
                          Lookup lookup) {
    const bool disk_first = lookup_is_disk_first(typed, lookup);
    Strings candidates = {0};
    add_candidate(&candidates, disk_first ? group_on_disk(files, typed) : NULL);
    add_candidate(&candidates, group_on_search_path(files, typed));
    if (!disk_first && lookup != SEARCH_PATH_ONLY)
        add_candidate(&candidates, group_on_disk(files, typed));
    char *in_gfx = string_format("gfx/%s", typed);
    if (!path_is_absolute(typed) && *typed != '.')
        add_candidate(&candidates, group_on_search_path(files, in_gfx));
    free(in_gfx);
    size_t chosen = 0;
    while (chosen + 1 < candidates.count &&
           wisp_inspect_name(library, candidates.items[chosen]) == WISP_NAME_OTHER)
        chosen++;
    char *name = candidates.count > 0 ? string_copy(candidates.items[chosen]) : NULL;
    strings_free(&candidates);
    return name;
}

static char *locate_file(const SearchPath *files, const char *typed, Lookup lookup) {
    char *name = search_path_locate(files, typed, "gfx/", lookup);
    if (!name || !path_is_absolute(name) || !disk_is_folder(name))
        return name;
    free(name);
    return NULL;
}

// For a name such as art.zip/walk.
static char *locate_in_archive(const SearchPath *files, const char *typed, Lookup lookup) {
    char *name = NULL;
    for (const char *slash = typed; !name && *slash && (slash = strpbrk(slash + 1, "/\\"));) {
        char *start = string_prefix(typed, (size_t)(slash - typed));
        char *archive = is_mod_archive_name(start) ? locate_file(files, start, lookup) : NULL;
        name = archive ? path_join(archive, slash + 1) : NULL;
        free(archive);
        free(start);
    }
    return name;
}

static char *locate_outer(const SearchPath *files, const wisp_library *library, const char *typed,
                          Lookup lookup) {
    size_t length = strlen(typed);
    while (length > 1 && strchr("/\\", typed[length - 1]))
        length--;
    char *bare = string_prefix(typed, length), *name = locate_file(files, bare, lookup);
    if (!name)
        name = locate_in_archive(files, bare, lookup);
    if (!name && *bare)
        name = locate_group(files, library, bare, lookup);
    if (!name)
        return bare;
    free(bare);
    return name;
}

static void note_found(void *is_found, const char *inner_name) {
    (void)inner_name;
    *(bool *)is_found = true;
}

// The library takes a name such as walk.zip for a collection and walk.png for a file, and needs a
// slash to look for frames in them. An archive that has Doom sprites gets one only if it was typed.
static bool needs_slash(const wisp_library *library, const char *name, bool is_typed_with_slash) {
    if (wisp_classify_name(name) == WISP_NAME_OTHER || wisp_inner_name(name))
        return false;
    char *folder = path_join(name, "");
    const bool has_frames = wisp_inspect_name(library, folder) == WISP_NAME_SPRITE;
    free(folder);
    bool is_mod = false;
    if (has_frames && !is_typed_with_slash && is_mod_archive_name(name))
        wisp_list_collection(library, name, note_found, &is_mod);
    return has_frames && !is_mod;
}

char *sprite_lookup(const SearchPath *files, const wisp_library *library, const char *typed,
                    Lookup lookup) {
    typed = lookup_name(typed, lookup);
    const char *inner = wisp_inner_name(typed);
    char *name = inner ? locate_file(files, typed, lookup) : NULL; // a file may have such a name
    if (name)
        return name;
    char *outer = sprite_outer_name(typed), *found = locate_outer(files, library, outer, lookup);
    const bool has_slash = text_ends_with_nocase(typed, "/");
    if (inner)
        name = string_format("%s:%s", found, inner);
    else if ((has_slash || is_mod_archive_name(found) || folder_exists(files, found)) &&
             needs_slash(library, found, has_slash))
        name = path_join(found, "");
    else
        name = string_copy(found);
    for (char *c = name + strlen(found); *c; c++)
        *c = (char)toupper((unsigned char)*c);
    free(found);
    free(outer);
    return name;
}
