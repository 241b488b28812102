#include "engine/maps/finder.h"

#include "engine/files/disk.h"

static const char *const IMAGE_EXTENSIONS[] = {".png", ".aseprite", ".ase", ".tga",  ".webp",
                                               ".gif", ".apng",     ".jpg", ".jpeg", ".bmp"};

static size_t folder_length(const char *name) {
    return (size_t)(text_base_name(name) - name);
}

void finder_open(Finder *finder, Map *map, const MapRequest *request) {
    *finder = (Finder){.map = map, .request = request};
    char *beside = string_prefix(map->name, folder_length(map->name));
    MUST_PUSH(finder->roots, beside);
    if (*beside == '/' && text_ends_with(beside, "/maps/")) // a game that is not on the search path
        MUST_PUSH(finder->roots, string_prefix(beside, strlen(beside) - strlen("maps/")));
    if (*beside)
        MUST_PUSH(finder->roots, string_copy(""));
}

void finder_close(Finder *finder) {
    wisp_destroy_library(finder->library);
    strings_free(&finder->roots);
    strings_free(&finder->folders);
    strings_free(&finder->files);
}

// Both end in a slash, unless `inner` is empty.
static void list_on_disk(const char *root, const char *inner, Strings *names) {
    char *top = string_prefix(root, strlen(root) - 1),
         *below = string_prefix(inner, MAX(strlen(inner), 1) - 1);
    char *path = *below ? disk_match(top, below) : string_copy(top);
    char *prefix = path ? string_format("%s/", path) : NULL;
    if (prefix)
        disk_list_as(prefix, prefix, names);
    free(prefix);
    free(path);
    free(below);
    free(top);
}

static void list_folder(Finder *finder, const char *root, const char *name) {
    char *folder = string_format("%s%.*s", root, (int)folder_length(name), name);
    for (size_t i = 0; i < finder->folders.count; i++) {
        if (text_equal(finder->folders.items[i], folder)) {
            free(folder);
            return;
        }
    }
    MUST_PUSH(finder->folders, folder);
    if (*root == '/') {
        list_on_disk(root, folder + strlen(root), &finder->files);
    } else {
        search_path_list(finder->request->files, folder, &finder->files);
    }
    strings_sort_unique(&finder->files);
}

static int compare_name(const void *name, const void *listed) {
    return text_compare(name, *(char *const *)listed);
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
    char *const *found = NULL;
    for (size_t i = 0; tidy && !found && i < finder->roots.count; i++) {
        list_folder(finder, finder->roots.items[i], tidy);
        for (size_t k = 0; !found && k < count; k++) {
            char *name = string_format("%s%s%s", finder->roots.items[i], tidy, extensions[k]);
            if (finder->files.count > 0)
                found = bsearch(name, finder->files.items, finder->files.count, sizeof(char *),
                                compare_name);
            if (found || k == 0)
                MUST_PUSH(finder->map->sources, string_copy(found ? *found : name));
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
