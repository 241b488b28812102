#include "engine/files/search_path.h"

#include "engine/files/letter_case.h"

// A file that a search name led to.
typedef struct SearchHit {
    const Layer *layer;   // null if there is none
    char *inner_name;     // owned; as the layer spells it, without its prefix
    size_t locale_length; // of the "locale/de/" in front of a translation's name, or 0
} SearchHit;

static char *find_in_layer(const Layer *layer, const char *name) {
    if (!text_starts_with_nocase(name, layer->prefix))
        return NULL;
    if (layer->is_archive) {
        const ArchiveEntry *entry = archive_directory_find(&layer->archive.directory, name);
        return entry ? string_copy(entry->name) : NULL;
    }
    char *path = match_any_case(layer->path, name + strlen(layer->prefix));
    char *found = path && disk_is_file(path) ? string_copy(path + strlen(layer->path) + 1) : NULL;
    free(path);
    return found;
}

static SearchHit find(const SearchPath *search, const char *name) {
    char *clean = search_name_clean(name);
    SearchHit hit = {0};
    for (size_t i = search->count; clean && !hit.layer && i-- > 0;) {
        hit.inner_name = find_in_layer(&search->items[i], clean);
        hit.layer = hit.inner_name ? &search->items[i] : NULL;
    }
    free(clean);
    return hit;
}

Strings search_path_translations(const SearchPath *search, const char *name) {
    const char *language = search->language;
    Strings names = {0};
    for (size_t length = strlen(language); length > 0 && !strspn(name, "/\\"); length--)
        if (!language[length] || language[length] == '-' || language[length] == '_')
            MUST_PUSH(names, string_format(LOCALE_FOLDER "%.*s/%s", (int)length, language, name));
    MUST_PUSH(names, string_copy(name));
    return names;
}

static SearchHit find_in_language(const SearchPath *search, const char *name) {
    Strings names = search_path_translations(search, name);
    SearchHit hit = {0};
    for (size_t i = 0; !hit.layer && i < names.count; i++) {
        hit = find(search, names.items[i]);
        hit.locale_length = strlen(names.items[i]) - strlen(name);
    }
    strings_free(&names);
    return hit;
}

// The hit's search name, or null if nothing was found. It frees the hit's inner name.
static char *whole_name(SearchHit hit) {
    char *whole = hit.layer ? string_format("%s%s", hit.layer->prefix, hit.inner_name) : NULL;
    free(hit.inner_name);
    return whole;
}

char *search_path_trace(const SearchPath *search, const char *name, const Layer **layer) {
    const SearchHit hit = find_in_language(search, name);
    *layer = hit.layer;
    return whole_name(hit);
}

char *search_path_on_disk(const SearchPath *search, const char *name) {
    if (path_is_absolute(name))
        return string_copy(name);
    const Layer *layer = NULL;
    char *found = search_path_trace(search, name, &layer);
    char *path = layer ? path_join(layer->path, found + strlen(layer->prefix)) : NULL;
    free(found);
    return path;
}

SearchPath search_path_layer(const SearchPath *search, size_t index) {
    return (SearchPath){.items = &search->items[index], .count = 1};
}

// A translation's spelling is used only if there is no original, so that a file has one name in
// every language.
char *search_path_find(const SearchPath *search, const char *name) {
    layers_lock();
    SearchHit hit = find(search, name);
    if (!hit.layer)
        hit = find_in_language(search, name);
    char *whole = whole_name(hit);
    layers_unlock();
    char *found = whole ? string_copy(whole + hit.locale_length) : NULL;
    free(whole);
    return found;
}

// The file itself may be a link, and its settings lie beside the link, so only its folder is
// resolved.
char *typed_to_absolute(const char *typed) {
    char *path = path_from_user(typed);
    for (char *slash; !disk_exists(path) && (slash = strchr(path, '\\'));)
        *slash = '/';
    const char *last_slash = strrchr(path, '/'), *base = last_slash ? last_slash + 1 : path;
    char *folder = string_format("%.*s.", (int)(base - path), path);
    char *real = disk_exists(path) ? path_real(folder) : NULL;
    char *spelled = real ? spell_as_on_disk(real, base) : NULL;
    char *absolute = real ? path_join(real, text_base_name(spelled)) : NULL;
    free(spelled);
    free(real);
    free(folder);
    free(path);
    return absolute;
}

char *name_in_layer(const Layer *layer, const char *path) {
    const size_t length = strlen(layer->path);
    return strncmp(path, layer->path, length) == 0 && path[length] == '/'
               ? string_format("%s%s", layer->prefix, path + length + 1)
               : NULL;
}

void search_path_names_for(const SearchPath *search, const char *path, Strings *names) {
    layers_lock();
    for (size_t i = 0; i < search->count; i++) {
        char *name = name_in_layer(&search->items[i], path);
        if (!name)
            continue;
        MUST_PUSH(*names, name);
        const char *original = text_starts_with_nocase(name, LOCALE_FOLDER)
                                   ? strchr(name + strlen(LOCALE_FOLDER), '/')
                                   : NULL;
        if (original)
            MUST_PUSH(*names, string_copy(original + 1));
    }
    layers_unlock();
}

// The search name that leads to this very file, if there is one.
static char *search_name_of(const SearchPath *search, const char *path) {
    for (size_t i = search->count; i-- > 0;) {
        const Layer *layer = &search->items[i];
        char *name = name_in_layer(layer, path);
        if (!name)
            continue;
        const SearchHit hit = find(search, name);
        const bool leads_here =
            hit.layer == layer && strcmp(hit.inner_name, name + strlen(layer->prefix)) == 0;
        free(hit.inner_name);
        if (leads_here)
            return name;
        free(name);
    }
    return NULL;
}

static char *locate_on_disk(const SearchPath *search, const char *typed) {
    char *path = typed_to_absolute(typed);
    layers_lock();
    char *name = path ? search_name_of(search, path) : NULL;
    layers_unlock();
    if (!name)
        return path;
    free(path);
    return name;
}

char *search_path_locate(const SearchPath *search, const char *typed, const char *folder,
                         Lookup lookup) {
    char *name = lookup_is_disk_first(typed, lookup) ? locate_on_disk(search, typed) : NULL;
    if (!name)
        name = search_path_find(search, typed);
    if (!name && lookup != SEARCH_PATH_ONLY)
        name = locate_on_disk(search, typed);
    if (!name && *folder && !path_is_absolute(typed)) {
        char *inside = string_format("%s%s", folder, typed);
        name = search_path_find(search, inside);
        free(inside);
    }
    return name;
}

static wisp_status read_absolute(const char *name, size_t max_size, wisp_file *file) {
    char *folder = string_prefix(name, (size_t)(text_base_name(name) - name));
    char *path = match_any_case(folder, text_base_name(name)); // The case may differ here too.
    const wisp_status status = disk_read(path ? path : name, max_size, file);
    free(path);
    free(folder);
    return status;
}

// For a search name that is found, `*path` gets the path to show in messages, which the caller
// frees. Otherwise it is null.
static wisp_status read_from(const SearchPath *search, const char *name, size_t max_size,
                             wisp_file *file, char **path) {
    *path = NULL;
    if (path_is_absolute(name))
        return read_absolute(name, max_size, file);
    layers_lock();
    const SearchHit hit = find_in_language(search, name);
    const bool is_loose = hit.layer && !hit.layer->is_archive;
    wisp_status status = WISP_ERROR_NOT_FOUND;
    if (hit.layer)
        *path = string_format("%s/%s", hit.layer->path, hit.inner_name);
    if (hit.layer && !is_loose)
        status = archive_read(&hit.layer->archive, hit.inner_name, max_size, file);
    layers_unlock();
    free(hit.inner_name);
    return is_loose ? disk_read(*path, max_size, file) : status;
}

wisp_status search_path_read(const SearchPath *search, const char *name, size_t max_size,
                             wisp_file *file) {
    char *path;
    const wisp_status status = read_from(search, name, max_size, file, &path);
    free(path);
    return status;
}

static void log_read_failure(Log *log, LogLevel level, const char *name, wisp_status status,
                             size_t max_size, const wisp_file *file) {
    if (status == WISP_ERROR_NOT_FOUND)
        log_write(log, level, "%s: file not found", name);
    else if (status == WISP_ERROR_LIMIT)
        log_write(log, level, "%s: the file is over the limit of %zu MiB", name, max_size >> 20);
    else
        log_write(log, level, "%s: cannot read the file: %s", name,
                  file->cause ? file->cause : "out of memory");
}

bool search_path_load(const SearchPath *search, const char *name, size_t max_size, wisp_file *file,
                      Log *log) {
    *file = (wisp_file){0};
    const wisp_status status = search_path_read(search, name, max_size, file);
    if (status != WISP_OK)
        log_read_failure(log, LOG_ERROR, name, status, max_size, file);
    return status == WISP_OK;
}

wisp_status search_path_load_optional(const SearchPath *search, const char *name, size_t max_size,
                                      wisp_file *file, Log *log) {
    *file = (wisp_file){0};
    char *path;
    const wisp_status status = read_from(search, name, max_size, file, &path);
    if (status != WISP_OK && status != WISP_ERROR_NOT_FOUND)
        log_read_failure(log, LOG_WARNING, path ? path : name, status, max_size, file);
    free(path);
    return status;
}
