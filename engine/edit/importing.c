#include "engine/edit/importing.h"

#include "engine/files/folders.h"
#include "engine/platform/disk.h"
#include "engine/services/sprite_lookup.h"

// The files of one sprite. All paths are absolute and owned.
typedef struct SpriteFiles {
    char *name;      // the sprite's own
    char *root;      // the deepest folder that holds them all, with its slash
    Strings present; // the files to copy; an archive stands for what was read from it
    Strings absent; // those that the sprite looked for in vain, which the copy must not find either
} SpriteFiles;

static void narrow_root(char *root, const char *path) {
    size_t shared = 0;
    for (size_t i = 0; root[i] && root[i] == path[i]; i++)
        shared = root[i] == '/' ? i + 1 : shared;
    root[shared] = '\0';
}

static SpriteFiles list_files(const Services *services, wisp_sprite sprite, const char *name) {
    SpriteFiles files = {.name = string_copy(name), .root = sprite_outer_name(name)};
    if (text_ends_with_nocase(files.root, "/"))
        files.root[strlen(files.root) - 1] = '\0';
    narrow_root(files.root, name);
    const char *file;
    for (uint32_t i = 0; (file = wisp_get_file(services->library, sprite, i)); i++) {
        if (!path_is_absolute(file)) // such as the game's palette
            continue;
        char *archive = enclosing_archive(&services->files, file);
        char *path = archive ? archive : string_copy(file);
        const Strings *present = &files.present;
        const bool is_repeat =
            present->count > 0 && strcmp(path, present->items[present->count - 1]) == 0;
        if (!is_repeat && disk_is_file(path)) {
            narrow_root(files.root, path);
            MUST_PUSH(files.present, path);
        } else if (!is_repeat && !disk_exists(path)) {
            MUST_PUSH(files.absent, path);
        } else {
            free(path);
        }
    }
    return files;
}

// The search name of a file's copy. The caller frees it.
static char *name_in(const char *folder, const SpriteFiles *files, const char *path) {
    return string_format("%s%s", folder, path + strlen(files->root));
}

static bool is_same_file(const SearchPath *search, const char *name, const char *path) {
    wisp_file copy = {0}, original = {0};
    const size_t size = disk_status(path).size;
    const bool is_same = search_path_read(search, name, size, &copy) == WISP_OK &&
                         disk_read(path, size, &original) == WISP_OK &&
                         copy.size == original.size &&
                         (size == 0 || memcmp(copy.data, original.data, copy.size) == 0);
    free((void *)copy.data);
    free((void *)original.data);
    return is_same;
}

// Counts the paths whose names in the folder are taken, and how many of those by an equal file.
static size_t count_taken(const SearchPath *search, const char *folder, const SpriteFiles *files,
                          const Strings *paths, size_t *equal) {
    size_t taken = 0;
    for (size_t i = 0; i < paths->count; i++) {
        if (strncmp(paths->items[i], files->root, strlen(files->root)) != 0)
            continue;
        char *name = name_in(folder, files, paths->items[i]);
        char *found = search_path_find(search, name);
        taken += found != NULL;
        *equal += found && is_same_file(search, found, paths->items[i]);
        free(found);
        free(name);
    }
    return taken;
}

// A folder suits if the sprite is new to it. So does one with an equal copy, unless the sprite has
// overrides, which would change what shows that copy.
static bool suits(const Services *services, const char *folder, const SpriteFiles *files,
                  bool has_overrides) {
    size_t equal = 0;
    const size_t taken = count_taken(&services->files, folder, files, &files->present, &equal) +
                         count_taken(&services->files, folder, files, &files->absent, &equal);
    char *name = name_in(folder, files, files->name);
    char *found = sprite_trace(&services->files, name, &(const Layer *){0});
    const bool is_new = !found;
    free(found);
    free(name);
    return taken == equal && (is_new || (equal == files->present.count && !has_overrides));
}

// Tries gfx/, and then gfx/hero-2/ and so on. The caller frees the result.
static char *choose_folder(const Services *services, const SpriteFiles *files, bool has_overrides) {
    const char *base = files->name + strlen(files->root);
    char *folder = string_copy("gfx/");
    for (uint32_t number = 2; !suits(services, folder, files, has_overrides); number++) {
        free(folder);
        folder = string_format("gfx/%.*s-%u/", (int)strcspn(base, "./:#%"), base, number);
    }
    return folder;
}

// The caller frees the path.
static char *user_path(const Editor *editor, const char *name) {
    return string_format("%s/%s", editor->level->services->user_folder, name);
}

static bool copy_file(Editor *editor, const char *from, const char *name) {
    char *existing = search_path_find(&editor->level->services->files, name);
    const bool is_there = existing != NULL; // `suits` has found it equal
    free(existing);
    if (is_there)
        return true;
    char *path = user_path(editor, name);
    wisp_file file = {0};
    const bool is_copied =
        disk_read(from, disk_status(from).size, &file) == WISP_OK &&
        disk_replace(path, &(Writer){.data = (uint8_t *)file.data, .size = file.size}, false);
    if (!is_copied)
        log_write(editor_log(editor), LOG_ERROR, "%s: cannot copy it to %s: %s", from, path,
                  disk_error());
    char *real = path_real(path);
    if (real)
        known_files_add(editor->known_files, real);
    free(real);
    free((void *)file.data);
    free(path);
    return is_copied;
}

// The overrides go to the loaded copy and from there to its settings file, so that they are saved
// by the same rules as any other sprite's.
static bool show_copy(Editor *editor, wisp_sprite sprite, const char *name) {
    Level *level = editor->level;
    wisp_library *library = level->services->library;
    wisp_sprite copy;
    if (sprite_set_load(level->sprites, name, 0, &copy) != WISP_OK)
        return false;
    bool is_shown = true;
    const char *key, *json;
    for (uint32_t i = 0; is_shown && wisp_get_setting(library, sprite, i, &key, &json); i++) {
        char *own_key = string_copy(key), *own_json = string_copy(json);
        is_shown = wisp_set_setting(library, copy, own_key, own_json) == WISP_OK;
        free(own_key);
        free(own_json);
    }
    if (is_shown) {
        entities_replace_sprite(&level->entities, sprite, copy);
        history_replace_sprite(&editor->history, sprite, copy);
    }
    return is_shown;
}

bool editor_import_sprite(Editor *editor, wisp_sprite sprite) {
    const Services *services = editor->level->services;
    SpriteFiles files =
        list_files(services, sprite, sprite_set_name(editor->level->sprites, sprite));
    const char *key, *json;
    char *folder = choose_folder(services, &files,
                                 wisp_get_setting(services->library, sprite, 0, &key, &json));
    bool is_imported = true;
    for (size_t i = 0; is_imported && i < files.present.count; i++) {
        char *name = name_in(folder, &files, files.present.items[i]);
        is_imported = copy_file(editor, files.present.items[i], name);
        free(name);
    }
    char *typed = name_in(folder, &files, files.name);
    char *name = services_sprite_name(services, typed, SEARCH_PATH_ONLY);
    is_imported = is_imported && show_copy(editor, sprite, name);
    if (is_imported)
        log_write(editor_log(editor), editor->notice_level, "copied %s to %s",
                  text_base_name(files.name), name);
    free(name);
    free(typed);
    free(folder);
    free(files.name);
    free(files.root);
    strings_free(&files.present);
    strings_free(&files.absent);
    return is_imported;
}
