#include "engine/maps/textures/file_search.h"

#include "engine/files/folders.h"
#include "engine/platform/disk.h"

// The length of the folder that contains the innermost `maps` folder of a path, or 0 if it has
// none.
static size_t game_folder_length(const char *path) {
    size_t length = 0;
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
        if (text_starts_with_nocase(slash, "/maps/"))
            length = (size_t)(slash - path) + 1;
    return length;
}

void file_search_open(FileSearch *search, Map *map, const MapRequest *request) {
    *search = (FileSearch){.map = map, .request = request};
    char *map_folder = string_prefix(map->name, (size_t)(text_base_name(map->name) - map->name));
    MUST_PUSH(search->roots, map_folder);
    // The map may belong to a game that is not on the search path.
    if (path_is_absolute(map_folder) && game_folder_length(map_folder) > 0)
        MUST_PUSH(search->roots, string_prefix(map_folder, game_folder_length(map_folder)));
    if (*map_folder)
        MUST_PUSH(search->roots, string_copy(""));
}

void file_search_close(FileSearch *search) {
    wisp_destroy_library(search->library);
    strings_free(&search->roots);
    dictionary_free(&search->listed_folders);
    dictionary_free(&search->entries);
}

static void list_folder(FileSearch *search, const char *folder) {
    if (dictionary_get(&search->listed_folders, folder))
        return;
    dictionary_set(&search->listed_folders, folder, "");
    Strings names = {0};
    if (path_is_absolute(folder))
        disk_list_as(folder, folder, &names);
    else
        folder_list_names(search->request->files, folder, &names);
    for (size_t i = 0; i < names.count; i++)
        dictionary_set(&search->entries, names.items[i], names.items[i]);
    strings_free(&names);
}

// Lists each folder on the way from the root to the named file, until one does not exist.
static void list_parents(FileSearch *search, const char *root, const char *name) {
    const char *end = name;
    for (const char *folder = root; folder;) {
        list_folder(search, folder);
        end = strchr(end, '/');
        if (!end)
            return;
        end++;
        char *next = string_format("%s%.*s", root, (int)(end - name), name);
        folder = dictionary_get(&search->entries, next);
        free(next);
    }
}

// The caller frees the result.
static char *with_forward_slashes(const char *name) {
    char *copy = string_copy(name);
    for (char *slash = copy; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return copy;
}

// Whether the name cannot lead out of the folder that it is looked up in.
static bool stays_inside(const char *name) {
    return !path_is_absolute(name) && !strstr(name, "./") && !strstr(name, "//");
}

// Returns one of the extensions to try, or null past the last one.
typedef const char *ExtensionList(uint32_t index);

static const char *no_extension(uint32_t index) {
    return index == 0 ? "" : NULL;
}

// For a missing file only the first extension is added to the map's sources, which would otherwise
// run to thousands.
static const char *find_under(FileSearch *search, const char *root, const char *stem,
                              ExtensionList *extension) {
    if (!stays_inside(stem))
        return NULL;
    list_parents(search, root, stem);
    const char *found = NULL;
    for (uint32_t k = 0; !found && extension(k); k++) {
        char *name = string_format("%s%s%s", root, stem, extension(k));
        found = dictionary_get(&search->entries, name);
        if (found || k == 0)
            MUST_PUSH(search->map->sources, string_copy(found ? found : name));
        free(name);
    }
    return found ? search->map->sources.items[search->map->sources.count - 1] : NULL;
}

static const char *find(FileSearch *search, const char *stem, ExtensionList *extension) {
    char *clean = with_forward_slashes(stem);
    const char *found = NULL;
    for (size_t i = 0; !found && i < search->roots.count; i++)
        found = find_under(search, search->roots.items[i], clean, extension);
    free(clean);
    return found;
}

// Removes the last part of a folder's name, which ends in a slash. Returns false at the root of the
// disk or of the search path.
static bool go_up(char *folder) {
    const char *inside_root = path_without_root(folder);
    if (!*inside_root)
        return false;
    char *end = folder + strlen(folder) - 1;
    while (end > inside_root && end[-1] != '/')
        end--;
    *end = '\0';
    return true;
}

const char *file_search_follow(FileSearch *search, const char *path) {
    char *clean = with_forward_slashes(path), *folder = string_copy(search->roots.items[0]);
    const char *rest = clean;
    bool is_inside = true;
    while (is_inside && (strncmp(rest, "./", 2) == 0 || strncmp(rest, "../", 3) == 0)) {
        is_inside = rest[1] == '/' || go_up(folder);
        rest = strchr(rest, '/') + 1;
    }
    const char *found =
        is_inside && rest != clean ? find_under(search, folder, rest, no_extension) : NULL;
    free(folder);
    free(clean);
    return found;
}

const char *file_search_find(FileSearch *search, const char *name) {
    return find(search, name, no_extension);
}

const char *file_search_find_image(FileSearch *search, const char *stem) {
    return find(search, stem, wisp_picture_extension);
}

static wisp_status read_file(void *search, const char *name, size_t max_size, wisp_file *file) {
    return search_path_read(((FileSearch *)search)->request->files, name, max_size, file);
}

static void release_file(void *search, const wisp_file *file) {
    (void)search;
    free((void *)file->data);
}

// The map still opens without the image, so even a decoder's error is only a warning.
static void log_as_warning(void *search, wisp_log_level level, const char *message) {
    (void)level;
    log_warning(((FileSearch *)search)->request->log, "%s", message);
}

wisp_sprite file_search_load_image(FileSearch *search, const char *file) {
    const wisp_host host = {.user = search,
                            .read_file = read_file,
                            .release_file = release_file,
                            .log = log_as_warning};
    if (!search->library && wisp_create_library(&host, &search->library) != WISP_OK)
        out_of_memory();
    wisp_sprite sprite = {0};
    const wisp_status status = wisp_load_sprite(
        search->library, file, WISP_LOAD_NO_SETTINGS | WISP_LOAD_KEEP_PIXELS, &sprite);
    if (status != WISP_OK || wisp_get_sprite(search->library, sprite)->damaged)
        map_mark_damaged(search->map, file);
    if (status == WISP_OK)
        return sprite;
    wisp_unload_sprite(search->library, sprite);
    return (wisp_sprite){0};
}
