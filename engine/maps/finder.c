#include "engine/maps/finder.h"

#include "engine/platform/disk.h"

static const char *const IMAGE_EXTENSIONS[] = {".png", ".aseprite", ".ase", ".tga",  ".webp",
                                               ".gif", ".apng",     ".jpg", ".jpeg", ".bmp"};

void finder_open(Finder *finder, Map *map, const MapRequest *request) {
    *finder = (Finder){.map = map, .request = request};
    char *beside = string_prefix(map->name, (size_t)(text_base_name(map->name) - map->name));
    MUST_PUSH(finder->roots, beside);
    if (*beside == '/' &&
        text_ends_with_nocase(beside, "/maps/")) // a game that is not on the search path
        MUST_PUSH(finder->roots, string_prefix(beside, strlen(beside) - strlen("maps/")));
    if (*beside)
        MUST_PUSH(finder->roots, string_copy(""));
}

void finder_close(Finder *finder) {
    wisp_destroy_library(finder->library);
    strings_free(&finder->roots);
    dictionary_free(&finder->folders);
    dictionary_free(&finder->files);
}

static void list_folder(Finder *finder, const char *folder) {
    if (dictionary_get(&finder->folders, folder))
        return;
    dictionary_set(&finder->folders, folder, "");
    Strings names = {0};
    if (*folder == '/')
        disk_list_as(folder, folder, &names);
    else
        search_path_list(finder->request->files, folder, &names);
    for (size_t i = 0; i < names.count; i++)
        dictionary_set(&finder->files, names.items[i], names.items[i]);
    strings_free(&names);
}

// Lists the folders from the root down to the name's, as far as they are there.
static void list_towards(Finder *finder, const char *root, const char *name) {
    const char *end = name;
    for (const char *folder = root; folder;) {
        list_folder(finder, folder);
        end = strchr(end, '/');
        if (!end)
            return;
        end++;
        char *next = string_format("%s%.*s", root, (int)(end - name), name);
        folder = dictionary_get(&finder->files, next);
        free(next);
    }
}

// With forward slashes; null for one that could lead out of its root.
static char *tidy_name(const char *name) {
    char *tidy = string_copy(name);
    for (char *slash = tidy; (slash = strchr(slash, '\\'));)
        *slash = '/';
    if (*tidy != '/' && !strstr(tidy, "./") && !strstr(tidy, "//"))
        return tidy;
    free(tidy);
    return NULL;
}

// Only the first extension is noted when none is found, or the sources would run to thousands.
static const char *find(Finder *finder, const char *stem, const char *const *extensions,
                        size_t count) {
    char *tidy = tidy_name(stem);
    const char *found = NULL;
    for (size_t i = 0; tidy && !found && i < finder->roots.count; i++) {
        list_towards(finder, finder->roots.items[i], tidy);
        for (size_t k = 0; !found && k < count; k++) {
            char *name = string_format("%s%s%s", finder->roots.items[i], tidy, extensions[k]);
            found = dictionary_get(&finder->files, name);
            if (found || k == 0)
                MUST_PUSH(finder->map->sources, string_copy(found ? found : name));
            free(name);
        }
    }
    free(tidy);
    return found ? finder->map->sources.items[finder->map->sources.count - 1] : NULL;
}

const char *finder_find(Finder *finder, const char *name) {
    return find(finder, name, (const char *[]){""}, 1);
}

const char *finder_find_image(Finder *finder, const char *stem) {
    return find(finder, stem, IMAGE_EXTENSIONS, COUNT_OF(IMAGE_EXTENSIONS));
}

static wisp_status read_file(void *finder, const char *name, size_t max_size, wisp_file *file) {
    return search_path_read(((Finder *)finder)->request->files, name, max_size, file);
}

static void release_file(void *finder, const wisp_file *file) {
    (void)finder;
    free((void *)file->data);
}

// The map opens without the picture, so nothing here is an error.
static void warn(void *finder, wisp_log_level level, const char *message) {
    (void)level;
    log_warning(((Finder *)finder)->request->log, "%s", message);
}

wisp_sprite finder_load_image(Finder *finder, const char *file) {
    const wisp_host host = {
        .user = finder, .read_file = read_file, .release_file = release_file, .log = warn};
    if (!finder->library && wisp_create_library(&host, &finder->library) != WISP_OK)
        out_of_memory();
    wisp_sprite sprite = {0};
    const wisp_status status = wisp_load_sprite(
        finder->library, file, WISP_LOAD_NO_SETTINGS | WISP_LOAD_KEEP_PIXELS, &sprite);
    if (status != WISP_OK || wisp_get_sprite(finder->library, sprite)->damaged)
        map_note_damage(finder->map, file);
    if (status == WISP_OK)
        return sprite;
    wisp_unload_sprite(finder->library, sprite);
    return (wisp_sprite){0};
}
