#include "engine/files/layers.h"

#include "engine/platform/locks.h"

#include <ctype.h>

// One lock serves every search path, so that a SearchPath is plain data that can be copied.
static ReadWriteLock lock;

void layers_lock(void) {
    read_lock(&lock);
}

void layers_unlock(void) {
    read_unlock(&lock);
}

// Compares the numbers that both texts begin with, however long they are, and steps over them.
static int compare_numbers(const char **a, const char **b) {
    *a += strspn(*a, "0");
    *b += strspn(*b, "0");
    const size_t a_digits = strspn(*a, "0123456789"), b_digits = strspn(*b, "0123456789");
    const int order = a_digits == b_digits  ? memcmp(*a, *b, a_digits)
                      : a_digits < b_digits ? -1
                                            : 1;
    *a += a_digits;
    *b += b_digits;
    return order;
}

// Orders names without regard to case, and each number in them by its value: pak001, pak2, pak10.
// Of two names that are otherwise equal, the one with more leading zeros comes later.
static int compare_naturally(const void *first, const void *second) {
    const char *first_name = *(char *const *)first, *second_name = *(char *const *)second;
    int order = 0;
    for (const char *a = first_name, *b = second_name; order == 0 && (*a || *b);) {
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b))
            order = compare_numbers(&a, &b);
        else
            order = tolower((unsigned char)*a++) - tolower((unsigned char)*b++);
    }
    if (order == 0)
        order = (int)strlen(first_name) - (int)strlen(second_name);
    return order != 0 ? order : strcmp(first_name, second_name);
}

// Takes the archive from the layers in `open` if it is among them, and otherwise opens it. True if
// it was newly opened.
static bool add_archive(SearchPath *search, const char *path, SearchPath *open, Log *log) {
    for (size_t i = 0; i < open->count; i++) {
        if (open->items[i].is_archive && strcmp(open->items[i].path, path) == 0) {
            MUST_PUSH(*search, open->items[i]);
            ARRAY_REMOVE(*open, i);
            return false;
        }
    }
    Layer layer = {.prefix = "", .is_archive = true};
    if (!disk_is_file(path) || !archive_open(&layer.archive, path, log))
        return false;
    layer.path = string_copy(path);
    MUST_PUSH(*search, layer);
    return true;
}

static bool add_archives(SearchPath *search, const char *folder, SearchPath *open, Log *log) {
    Strings names = disk_list(folder);
    if (names.count > 0)
        qsort(names.items, names.count, sizeof(char *), compare_naturally);
    bool opened_any = false;
    for (size_t i = 0; i < names.count; i++) {
        char *path = string_format("%s/%s", folder, names.items[i]);
        opened_any |= is_archive_name(path) && add_archive(search, path, open, log);
        free(path);
    }
    strings_free(&names);
    return opened_any;
}

static void free_layer(Layer *layer) {
    if (layer->is_archive)
        archive_close(&layer->archive);
    free(layer->path);
}

static void free_layers(SearchPath *search) {
    for (size_t i = 0; i < search->count; i++)
        free_layer(&search->items[i]);
    free(search->items);
}

// True for the layer of the folder's loose files, and for those of its archives.
static bool comes_from(const Layer *layer, const char *folder) {
    const size_t length =
        layer->is_archive ? (size_t)(strrchr(layer->path, '/') - layer->path) : strlen(layer->path);
    return strlen(folder) == length && strncmp(layer->path, folder, length) == 0;
}

void search_path_add(SearchPath *search, const char *folder, const char *prefix, Log *log) {
    char *path = path_real(folder);
    if (!path && *prefix && path_is_absolute(folder))
        path = string_copy(folder);
    if (!path)
        return;
    write_lock(&lock);
    for (size_t i = search->count; i-- > 0;) {
        if (comes_from(&search->items[i], path) && strcmp(search->items[i].prefix, prefix) == 0) {
            free_layer(&search->items[i]);
            ARRAY_REMOVE(*search, i);
        }
    }
    if (!*prefix)
        add_archives(search, path, &(SearchPath){0}, log);
    MUST_PUSH(*search, (Layer){.path = path, .prefix = prefix});
    write_unlock(&lock);
}

bool search_path_rescan(SearchPath *search, Log *log) {
    SearchPath folders = {0}, open = {0};
    bool has_changed = false;
    write_lock(&lock);
    for (size_t i = 0; i < search->count; i++) {
        Layer *layer = &search->items[i];
        if (!layer->is_archive) {
            MUST_PUSH(folders, *layer);
        } else if (archive_is_current(&layer->archive, layer->path)) {
            MUST_PUSH(open, *layer);
        } else {
            free_layer(layer);
            has_changed = true;
        }
    }
    search->count = 0;
    for (size_t i = 0; i < folders.count; i++) {
        if (!*folders.items[i].prefix)
            has_changed |= add_archives(search, folders.items[i].path, &open, log);
        MUST_PUSH(*search, folders.items[i]);
    }
    has_changed |= open.count > 0;
    free_layers(&open);
    write_unlock(&lock);
    free(folders.items);
    return has_changed;
}

bool search_path_set_language(SearchPath *search, const char *language) {
    size_t length = 0;
    while (isalnum((unsigned char)language[length]) || language[length] == '-' ||
           language[length] == '_')
        length++;
    if (language[length] || length >= sizeof search->language)
        return false;
    write_lock(&lock);
    memcpy(search->language, language, length + 1);
    write_unlock(&lock);
    return true;
}

void search_path_free(SearchPath *search) {
    free_layers(search);
}
