#include "engine/files/search_path.h"

#include "engine/files/disk.h"

#include <ctype.h>

// pak2 comes before pak10.
static int compare_naturally(const void *first, const void *second) {
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    for (; *a && !isdigit((unsigned char)*a) &&
           tolower((unsigned char)*a) == tolower((unsigned char)*b);
         a++)
        b++;
    const size_t a_digits = strspn(a, "0123456789"), b_digits = strspn(b, "0123456789");
    if (a_digits > 0 && b_digits > 0 && a_digits != b_digits)
        return a_digits < b_digits ? -1 : 1;
    return text_compare(a, b);
}

static void add_archives(SearchPath *search, const char *folder, Log *log) {
    Strings names = disk_list(folder);
    if (names.count > 0)
        qsort(names.items, names.count, sizeof(char *), compare_naturally);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        Layer layer = {string_format("%s/%s", folder, name), .prefix = "", .is_archive = true};
        if ((text_ends_with(name, ".pak") || text_ends_with(name, ".pk3")) &&
            disk_is_file(layer.path) && archive_open(&layer.archive, layer.path, log))
            MUST_PUSH(*search, layer);
        else
            free(layer.path);
    }
    strings_free(&names);
}

static void free_layer(Layer *layer) {
    if (layer->is_archive)
        archive_close(&layer->archive, layer->path);
    free(layer->path);
}

static bool is_part_of(const Layer *layer, const char *folder) {
    const size_t length = layer->is_archive ? (size_t)(base_name(layer->path) - layer->path - 1)
                                            : strlen(layer->path);
    return strlen(folder) == length && strncmp(layer->path, folder, length) == 0;
}

void search_path_add(SearchPath *search, const char *folder, const char *prefix, Log *log) {
    char *path = realpath(folder, NULL);
    if (!path)
        return;
    // PhysicsFS mounts an archive only once, so a folder that is named again moves to the end.
    for (size_t i = search->count; i-- > 0;) {
        if (is_part_of(&search->items[i], path) && strcmp(search->items[i].prefix, prefix) == 0) {
            free_layer(&search->items[i]);
            ARRAY_REMOVE(*search, i);
        }
    }
    if (!*prefix)
        add_archives(search, path, log);
    MUST_PUSH(*search, (Layer){.path = path, .prefix = prefix});
}

void search_path_free(SearchPath *search) {
    for (size_t i = 0; i < search->count; i++)
        free_layer(&search->items[i]);
    free(search->items);
    archives_shut_down();
}

// With forward slashes and no empty or "." parts; null if it is absolute or has "..".
static char *clean_name(const char *name) {
    Writer clean = {0};
    bool escapes = *name == '/' || *name == '\\';
    while (*name && !escapes) {
        const size_t length = strcspn(name, "/\\");
        escapes = length == 2 && strncmp(name, "..", 2) == 0;
        if (length > 1 || (length == 1 && *name != '.')) {
            write_text(&clean, clean.size > 0 ? "/" : "");
            write_bytes(&clean, name, length);
        }
        name += length + (name[length] != '\0');
    }
    if (escapes)
        writer_free(&clean);
    return escapes ? NULL : string_take(&clean);
}

// A file that a search name led to.
typedef struct Hit {
    const Layer *layer; // null if there is none
    char *inner_name;   // owned; as the layer spells it, without its prefix
} Hit;

static char *find_in_layer(const Layer *layer, const char *name) {
    if (!text_starts_with(name, layer->prefix))
        return NULL;
    if (layer->is_archive) {
        const char *found = archive_find(&layer->archive, name);
        return found ? string_copy(found) : NULL;
    }
    char *path = disk_match(layer->path, name + strlen(layer->prefix));
    char *found = path && disk_is_file(path) ? string_copy(path + strlen(layer->path) + 1) : NULL;
    free(path);
    return found;
}

static Hit find(const SearchPath *search, const char *name) {
    char *clean = clean_name(name);
    Hit hit = {0};
    for (size_t i = search->count; clean && !hit.layer && i-- > 0;) {
        hit.inner_name = find_in_layer(&search->items[i], clean);
        hit.layer = hit.inner_name ? &search->items[i] : NULL;
    }
    free(clean);
    return hit;
}

char *search_path_find(const SearchPath *search, const char *name) {
    const Hit hit = find(search, name);
    char *found = hit.layer ? string_format("%s%s", hit.layer->prefix, hit.inner_name) : NULL;
    free(hit.inner_name);
    return found;
}

// The file itself may be a link, and its settings lie beside the link, so only its folder is
// resolved.
static char *absolute_path(const char *typed) {
    char *path = disk_expand_home(typed);
    for (char *slash; !disk_exists(path) && (slash = strchr(path, '\\'));)
        *slash = '/';
    char *folder = string_format("%.*s.", (int)(base_name(path) - path), path);
    char *real = disk_exists(path) ? realpath(folder, NULL) : NULL;
    char *absolute = real ? string_format("%s/%s", real[1] ? real : "", base_name(path)) : NULL;
    free(real);
    free(folder);
    free(path);
    return absolute;
}

// The search name that leads to this very file, if there is one.
static char *search_name_of(const SearchPath *search, const char *path) {
    for (size_t i = search->count; i-- > 0;) {
        const Layer *layer = &search->items[i];
        const size_t length = strlen(layer->path);
        if (strncmp(path, layer->path, length) != 0 || path[length] != '/')
            continue;
        char *name = string_format("%s%s", layer->prefix, path + length + 1);
        const Hit hit = find(search, name);
        const bool leads_here =
            hit.layer == layer && strcmp(hit.inner_name, path + length + 1) == 0;
        free(hit.inner_name);
        if (leads_here)
            return name;
        free(name);
    }
    return NULL;
}

static char *locate_on_disk(const SearchPath *search, const char *typed) {
    char *path = absolute_path(typed);
    char *name = path ? search_name_of(search, path) : NULL;
    if (!name)
        return path;
    free(path);
    return name;
}

char *search_path_locate(const SearchPath *search, const char *typed, const char *folder,
                         Lookup lookup) {
    const bool disk_first =
        lookup == DISK_FIRST || (lookup == SEARCH_PATH_FIRST && strncmp(typed, "./", 2) == 0);
    char *name = disk_first ? locate_on_disk(search, typed) : NULL;
    if (!name)
        name = search_path_find(search, typed);
    if (!name && lookup != SEARCH_PATH_ONLY)
        name = locate_on_disk(search, typed);
    if (!name && *folder && *typed != '/') {
        char *inside = string_format("%s%s", folder, typed);
        name = search_path_find(search, inside);
        free(inside);
    }
    return name;
}

static wisp_status read_absolute(const char *name, size_t max_size, wisp_file *file) {
    char *folder = string_prefix(name, (size_t)(base_name(name) - name));
    char *path = disk_match(folder, base_name(name)); // FLAME.PNG finds flame.png.json
    const wisp_status status = disk_read(path ? path : name, max_size, file);
    free(path);
    free(folder);
    return status;
}

wisp_status search_path_read(const SearchPath *search, const char *name, size_t max_size,
                             wisp_file *file) {
    if (*name == '/')
        return read_absolute(name, max_size, file);
    const Hit hit = find(search, name);
    if (!hit.layer)
        return WISP_ERROR_NOT_FOUND;
    char *path = string_format("%s/%s", hit.layer->path, hit.inner_name);
    const wisp_status status =
        hit.layer->is_archive ? archive_read(&hit.layer->archive, hit.inner_name, max_size, file)
                              : disk_read(path, max_size, file);
    free(path);
    free(hit.inner_name);
    return status;
}

bool search_path_load(const SearchPath *search, const char *name, size_t max_size, wisp_file *file,
                      Log *log) {
    *file = (wisp_file){0};
    switch (search_path_read(search, name, max_size, file)) {
    case WISP_OK:
        return true;
    case WISP_ERROR_NOT_FOUND:
        return log_error(log, "%s: file not found", name);
    case WISP_ERROR_LIMIT:
        return log_error(log, "%s: the file is over the limit of %zu MiB", name, max_size >> 20);
    default:
        return log_error(log, "%s: cannot read the file: %s", name,
                         file->cause ? file->cause : "out of memory");
    }
}

// Adds the part of a name that is directly in the folder.
static void list_name(const char *name, const char *folder, Strings *names) {
    if (!text_starts_with(name, folder))
        return;
    const char *slash = strchr(name + strlen(folder), '/');
    MUST_PUSH(*names, slash ? string_prefix(name, (size_t)(slash - name) + 1) : string_copy(name));
}

static void list_loose(const Layer *layer, const char *folder, Strings *names) {
    if (!text_starts_with(folder, layer->prefix)) {
        list_name(layer->prefix, folder, names);
        return;
    }
    char *inner = clean_name(folder + strlen(layer->prefix));
    char *path = inner ? disk_match(layer->path, inner) : NULL;
    if (path)
        disk_list_as(path, folder, names);
    free(path);
    free(inner);
}

void search_path_list(const SearchPath *search, const char *folder, Strings *names) {
    for (size_t i = 0; i < search->count; i++) {
        const Layer *layer = &search->items[i];
        for (size_t k = 0; k < layer->archive.names.count; k++)
            list_name(layer->archive.names.items[k], folder, names);
        if (!layer->is_archive)
            list_loose(layer, folder, names);
    }
}
