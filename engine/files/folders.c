#include "engine/files/folders.h"

#include "engine/files/archive_cache.h"
#include "engine/files/letter_case.h"

static bool is_file(const SearchPath *search, const char *name) {
    if (path_is_absolute(name))
        return disk_is_file(name);
    char *found = search_path_find(search, name);
    const bool is_found = found != NULL;
    free(found);
    return is_found;
}

char *enclosing_archive(const SearchPath *search, const char *name) {
    for (const char *slash = name; *slash && (slash = strpbrk(slash + 1, "/\\"));) {
        char *start = string_prefix(name, (size_t)(slash - name));
        if (is_mod_archive_name(start) && is_file(search, start))
            return start;
        free(start);
    }
    return NULL;
}

// Opens the archive that a name leads into, and gives the rest of the name in `*inner`, clean and
// for the caller to free. Null if the name leads into no archive, or out of it again.
static CachedArchive *enter_archive(const SearchPath *search, const char *name, char **inner) {
    char *archive = enclosing_archive(search, name);
    *inner = archive ? search_name_clean(name + strlen(archive) + 1) : NULL;
    CachedArchive *cached = *inner ? archive_cache_acquire(search, archive) : NULL;
    free(archive);
    return cached;
}

// The archive is tried first, because a search of the disk for a file that is not there costs more.
wisp_status folder_read_file(const SearchPath *search, const char *name, size_t max_size,
                             wisp_file *file) {
    char *inner;
    CachedArchive *cached = enter_archive(search, name, &inner);
    wisp_status status = WISP_ERROR_READ;
    if (!cached)
        status = search_path_read(search, name, max_size, file);
    else if (cached->fault)
        file->cause = cached->fault;
    else
        status = archive_read(&cached->archive, inner, max_size, file);
    if (cached)
        archive_cache_release(cached);
    free(inner);
    return status;
}

// The entries that a listing has found so far, with their repeats.
typedef struct FolderEntries {
    Strings names;
    wisp_status status;
    const char *cause; // for WISP_ERROR_READ
} FolderEntries;

// A folder that cannot be read fails the listing, so that no sprite loses frames in silence.
static void note_folder(FolderEntries *entries, const char *fault) {
    if (entries->status != WISP_ERROR_READ) {
        entries->status = fault ? WISP_ERROR_READ : WISP_OK;
        entries->cause = fault;
    }
}

// The caller frees the result, which is empty or ends in a slash.
static char *with_slash(const char *folder) {
    return *folder ? path_join(folder, "") : string_copy("");
}

static void list_on_disk(FolderEntries *entries, const char *path) {
    if (!disk_is_folder(path))
        return;
    Strings names = {0};
    note_folder(entries, disk_read_folder(path, &names) ? NULL : disk_error());
    for (size_t i = 0; i < names.count; i++) {
        char *inside = path_join(path, names.items[i]);
        MUST_PUSH(entries->names, disk_is_folder(inside) ? with_slash(names.items[i])
                                                         : string_copy(names.items[i]));
        free(inside);
    }
    strings_free(&names);
}

static void list_in_archive(FolderEntries *entries, const Archive *archive, const char *folder) {
    if (!*folder || archive_directory_find_below(&archive->directory, folder))
        note_folder(entries, NULL);
    archive_directory_list(&archive->directory, folder, &entries->names);
}

// Adds the paths on disk of a folder in a layer of loose files. `folder` ends in a slash.
static void match_loose_folders(const Layer *layer, const char *folder, Strings *paths) {
    if (text_starts_with_nocase(folder, layer->prefix) && disk_is_folder(layer->path))
        match_folders_in_any_case(layer->path, folder + strlen(layer->prefix), paths);
}

static void list_in_layer(FolderEntries *entries, const Layer *layer, const char *folder) {
    if (layer->is_archive) {
        list_in_archive(entries, &layer->archive, folder);
        return;
    }
    if (!*folder && *layer->prefix)
        MUST_PUSH(entries->names, string_copy(layer->prefix));
    Strings paths = {0};
    match_loose_folders(layer, folder, &paths);
    for (size_t i = 0; i < paths.count; i++)
        list_on_disk(entries, paths.items[i]);
    strings_free(&paths);
}

// The names that stand for a folder in the current language, each clean and with a slash after it.
// There are none for a name that would leave the search path.
static Strings translated_folders(const SearchPath *search, const char *name) {
    char *clean = search_name_clean(name), *folder = clean ? with_slash(clean) : NULL;
    const Strings folders = folder ? search_path_translations(search, folder) : (Strings){0};
    free(folder);
    free(clean);
    return folders;
}

static void list_in_layers(FolderEntries *entries, const SearchPath *search, const char *name) {
    layers_lock();
    Strings folders = translated_folders(search, name);
    for (size_t k = 0; k < folders.count; k++)
        for (size_t i = search->count; i-- > 0;)
            list_in_layer(entries, &search->items[i], folders.items[k]);
    layers_unlock();
    strings_free(&folders);
}

static void list_anywhere(FolderEntries *entries, const SearchPath *search, const char *folder) {
    char *inner;
    CachedArchive *cached = enter_archive(search, folder, &inner);
    if (cached) {
        char *inner_folder = with_slash(inner);
        if (cached->fault)
            note_folder(entries, cached->fault);
        list_in_archive(entries, &cached->archive, inner_folder);
        free(inner_folder);
        archive_cache_release(cached);
    } else if (path_is_absolute(folder)) {
        list_on_disk(entries, folder);
    } else {
        list_in_layers(entries, search, folder);
    }
    free(inner);
}

wisp_status folder_list(const SearchPath *search, const char *folder, Strings *names,
                        const char **cause) {
    FolderEntries entries = {.status = WISP_ERROR_NOT_FOUND};
    char *slashed = with_slash(folder);
    list_anywhere(&entries, search, slashed);
    free(slashed);
    strings_drop_hidden(&entries.names);
    Index seen = {0};
    for (size_t i = 0; i < entries.names.count; i++) {
        const Hash key = name_key(entries.names.items[i]);
        if (index_find(&seen, key) == INDEX_NONE) {
            MUST(index_push(&seen, key));
            MUST_PUSH(*names, string_copy(entries.names.items[i]));
        }
    }
    index_free(&seen);
    strings_free(&entries.names);
    *cause = entries.cause;
    return entries.status;
}

wisp_status folder_serve_listing(const SearchPath *search, const char *folder, wisp_add_entry *add,
                                 void *listing) {
    Strings names = {0};
    const wisp_status status = folder_list(search, folder, &names, &(const char *){0});
    for (size_t i = 0; status == WISP_OK && i < names.count && add(listing, names.items[i]);)
        i++;
    strings_free(&names);
    return status;
}

void folder_list_names(const SearchPath *search, const char *folder, Strings *names) {
    Strings found = {0};
    folder_list(search, folder, &found, &(const char *){0});
    for (size_t i = 0; i < found.count; i++)
        MUST_PUSH(*names, string_format("%s%s", folder, found.items[i]));
    strings_free(&found);
}

// The folder's name as the layer spells it, with a slash after it, or null.
static char *spelling_in_layer(const Layer *layer, const char *folder) {
    if (layer->is_archive) {
        const char *below = archive_directory_find_below(&layer->archive.directory, folder);
        return below ? string_prefix(below, strlen(folder)) : NULL;
    }
    Strings paths = {0};
    match_loose_folders(layer, folder, &paths);
    char *path = paths.count > 0 ? with_slash(paths.items[0]) : NULL;
    char *name = path ? name_in_layer(layer, path) : NULL;
    free(path);
    strings_free(&paths);
    return name;
}

// A translation's spelling is used only if there is no original, as it is for a file.
char *folder_find(const SearchPath *search, const char *name) {
    layers_lock();
    Strings folders = translated_folders(search, name);
    char *found = NULL;
    for (size_t k = folders.count; !found && k-- > 0;)
        for (size_t i = search->count; !found && i-- > 0;)
            found = spelling_in_layer(&search->items[i], folders.items[k]);
    layers_unlock();
    const size_t length = found ? strlen(folders.items[folders.count - 1]) : 0;
    char *own = length > 0 ? string_prefix(found + strlen(found) - length, length - 1) : NULL;
    free(found);
    strings_free(&folders);
    return own;
}

bool folder_exists(const SearchPath *search, const char *name) {
    char *found = path_is_absolute(name) ? NULL : folder_find(search, name);
    const bool exists = found || (path_is_absolute(name) && disk_is_folder(name));
    free(found);
    return exists;
}
