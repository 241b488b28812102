#include "engine/maps/textures/file_search.h"

#include "engine/platform/disk.h"

void file_search_open(FileSearch *search, Map *map, const MapRequest *request) {
    *search = (FileSearch){.map = map, .request = request};
    char *map_folder = string_prefix(map->name, (size_t)(text_base_name(map->name) - map->name));
    MUST_PUSH(search->roots, map_folder);
    // The map may belong to a game that is not on the search path.
    if (path_is_absolute(map_folder) && text_ends_with_nocase(map_folder, "/maps/"))
        MUST_PUSH(search->roots, string_prefix(map_folder, strlen(map_folder) - strlen("maps/")));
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
        search_path_list(search->request->files, folder, &names);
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

// Returns the name with forward slashes, for the caller to free, or null if it could lead out of
// the folder that it is looked up in.
static char *clean_name(const char *name) {
    char *clean = string_copy(name);
    for (char *slash = clean; (slash = strchr(slash, '\\'));)
        *slash = '/';
    if (!path_is_absolute(clean) && !strstr(clean, "./") && !strstr(clean, "//"))
        return clean;
    free(clean);
    return NULL;
}

// Returns one of the extensions to try, or null past the last one.
typedef const char *ExtensionList(uint32_t index);

static const char *no_extension(uint32_t index) {
    return index == 0 ? "" : NULL;
}

// For a missing file only the first extension is added to the map's sources, which would otherwise
// run to thousands.
static const char *find(FileSearch *search, const char *stem, ExtensionList *extension) {
    char *clean = clean_name(stem);
    const char *found = NULL;
    for (size_t i = 0; clean && !found && i < search->roots.count; i++) {
        list_parents(search, search->roots.items[i], clean);
        for (uint32_t k = 0; !found && extension(k); k++) {
            char *name = string_format("%s%s%s", search->roots.items[i], clean, extension(k));
            found = dictionary_get(&search->entries, name);
            if (found || k == 0)
                MUST_PUSH(search->map->sources, string_copy(found ? found : name));
            free(name);
        }
    }
    free(clean);
    return found ? search->map->sources.items[search->map->sources.count - 1] : NULL;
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
