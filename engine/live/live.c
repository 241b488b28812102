#include "engine/live/live.h"

#include "engine/files/folders.h"
#include "engine/level/sprite_names.h"
#include "engine/maps/painted/painted.h"
#include "engine/platform/disk.h"
#include "engine/platform/display.h"
#include "engine/services/sprite_lookup.h"

// The library compares each changed file with every sprite's files. With more changes than this,
// it is quicker to have every sprite check its own files.
enum { MOST_SINGLE_CHANGES = 1000 };

// With this many files being written at once, more are likely to come.
enum { FEWEST_IN_A_BURST = 8 };
static const double FIRST_HOLD_SECONDS = 0.5;

static const char PALETTE_FILE[] = "gfx/palette.lmp";

// Returns null if the folder is null or the file is missing. The caller frees the path.
static char *real_path_in(const char *folder, const char *name) {
    char *path = folder ? string_format("%s/%s", folder, name) : NULL;
    char *real = path ? path_real(path) : NULL;
    free(path);
    return real;
}

static void ignore_folder(Watcher *watcher, const char *parent, const char *name) {
    char *folder = string_format("%s/%s", parent, name);
    watcher_ignore(watcher, folder);
    free(folder);
}

void live_start(Live *live, Level *level, const Display *display, const Cvars *cvars,
                LogLevel notice_level) {
    Services *services = live->services = level->services;
    live->autospawn =
        (Autospawn){.previews = {level, display, cvars, .notice_level = notice_level}};
    live->watcher = watcher_create(&services->log);
    char *user_folder = real_path_in(services->user_folder, ".");
    if (user_folder) {
        ignore_folder(&live->watcher, user_folder, "cache");
        ignore_folder(&live->watcher, user_folder, "screenshots");
    }
    free(user_folder);
    Strings files = {0};
    for (size_t i = services->files.count; i-- > 0;) {
        const Layer *layer = &services->files.items[i];
        if (!layer->is_archive)
            watcher_add_tree(&live->watcher, layer->path, &files);
        if (*layer->prefix) // A missing sprite or map may turn up beside ./gfx or ./locale.
            watcher_add_file(&live->watcher, layer->path);
    }
    live->shader_folder = real_path_in(services->assets_folder, "../shaders");
    if (live->shader_folder)
        watcher_add_tree(&live->watcher, live->shader_folder, &files);
    for (size_t i = 0; i < files.count; i++)
        known_files_add(&live->autospawn.known, files.items[i]);
    strings_free(&files);
}

void live_cancel_map_job(Live *live) {
    if (live->map_job)
        map_job_cancel(live->map_job);
    live->map_job = NULL;
}

void live_forget_map(Live *live) {
    live_cancel_map_job(live);
    strings_free(&live->saved_parts);
    free(live->failed_map);
    live->failed_map = NULL;
    autospawn_cancel(&live->autospawn);
}

void live_stop(Live *live) {
    live_forget_map(live);
    watcher_destroy(&live->watcher);
    autospawn_free(&live->autospawn);
    strings_free(&live->held_paths);
    free(live->shader_folder);
}

void live_watch_file(Live *live, const char *name) {
    if (!path_is_absolute(name))
        return;
    char *archive = enclosing_archive(&live->services->files, name);
    watcher_add_file(&live->watcher, archive ? archive : name);
    free(archive);
}

void live_watch_sprite(Live *live, wisp_sprite sprite, const char *name) {
    // A folder that failed to load might be a whole disk, so its subfolders are not watched.
    const wisp_library *library = live->services->library;
    char *outer = name && wisp_get_sprite(library, sprite) ? sprite_outer_name(name) : NULL;
    Strings files = {0};
    if (outer && path_is_absolute(outer) && disk_is_folder(outer))
        watcher_add_tree(&live->watcher, outer, &files);
    strings_free(&files);
    free(outer);
    const char *file;
    for (uint32_t i = 0; (file = wisp_get_file(library, sprite, i)); i++)
        live_watch_file(live, file);
}

void live_watch_failed_map(Live *live, const char *typed, Lookup lookup) {
    char *found = search_path_locate(&live->services->files, typed, "maps/", lookup);
    if (found)
        live_watch_file(live, found);
    free(found);
    free(live->failed_map);
    live->failed_map = string_copy(typed);
    live->failed_lookup = lookup;
}

static char *without_extension(const char *name) {
    const char *dot = strrchr(text_base_name(name), '.');
    return string_prefix(name, dot ? (size_t)(dot - name) : strlen(name));
}

static bool is_source_of(const Map *map, const char *name) {
    for (size_t i = 0; i < map->sources.count; i++)
        if (text_equal_nocase(name, map->sources.items[i]))
            return true;
    return false;
}

// A map that looked for a picture in every format lists only the PNG's name among its sources.
static bool is_wanted_by(const Map *map, const char *name) {
    char *stem = without_extension(name), *picture = string_format("%s.png", stem);
    const bool is_wanted = is_source_of(map, is_sprite_file(name) ? picture : name) ||
                           text_equal_nocase(name, PALETTE_FILE);
    free(picture);
    free(stem);
    return is_wanted;
}

static bool has_source_in(const Map *map, const char *folder) {
    for (size_t i = 0; i < map->sources.count; i++)
        if (text_starts_with_nocase(map->sources.items[i], folder))
            return true;
    return text_starts_with_nocase(PALETTE_FILE, folder) || strcmp(folder, WATCHER_ANY_PATH) == 0;
}

// Whether the changed file may be the map that the user asked for by the name `typed`.
static bool may_be_map(const char *path, const char *typed) {
    const char *base = text_base_name(path), *wanted = text_base_name(typed);
    char *stem = without_extension(base);
    const bool is_level = is_map_file(base) || is_aseprite_file(base);
    const bool fits =
        is_level && (text_equal_nocase(base, wanted) || text_equal_nocase(stem, wanted));
    free(stem);
    return fits;
}

static bool lists_map(const SearchPath *files, const char *typed) {
    Strings names = {0};
    map_list(files, &names);
    strings_sort_unique(&names);
    char *stem = without_extension(text_base_name(typed));
    const bool is_listed = strings_find_sorted(&names, stem) != NULL;
    free(stem);
    strings_free(&names);
    return is_listed;
}

// The watcher reports a folder when it cannot say which files inside have changed.
static bool is_folder_change(const char *path) {
    return text_ends_with_nocase(path, "/");
}

static void remount_archives(Live *live, FileChanges *changes) {
    Services *services = live->services;
    bool has_any = false;
    for (size_t i = 0; i < changes->paths.count; i++)
        has_any |=
            is_archive_name(changes->paths.items[i]) || is_folder_change(changes->paths.items[i]);
    if (!has_any || !search_path_rescan(&services->files, &services->log))
        return;
    changes->all_sprites = changes->map = true;
    changes->failed_map = live->failed_map && lists_map(&services->files, live->failed_map);
}

static void note_change(Live *live, const Map *map, const char *path, FileChanges *changes) {
    const bool is_folder = is_folder_change(path);
    changes->all_sprites |= is_folder;
    Strings names = {0};
    search_path_names_for(&live->services->files, path, &names);
    MUST_PUSH(names, string_copy(path));
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const bool is_source = is_source_of(map, name);
        changes->classes |= text_equal_nocase(name, CLASS_FILE);
        changes->map |= is_folder ? has_source_in(map, name) : is_source || is_wanted_by(map, name);
        if (is_source && !text_equal_nocase(name, map->name))
            MUST_PUSH(live->saved_parts, string_copy(name));
    }
    strings_free(&names);
    changes->failed_map |= live->failed_map && may_be_map(path, live->failed_map);
    changes->shaders |= live->shader_folder && text_starts_with_nocase(path, live->shader_folder);
}

// While files keep pouring in, as when a folder is being copied, their changes are held back. Each
// wait is as long as all before it, so a sprite of many frames reloads only a few times in all.
static bool holds_changes(Live *live, double now) {
    if (watcher_count_unsettled(&live->watcher) < FEWEST_IN_A_BURST) {
        live->is_in_burst = false;
        return false;
    }
    if (!live->is_in_burst) {
        live->is_in_burst = true;
        live->burst_start = now;
        live->hold_end = now + FIRST_HOLD_SECONDS;
    }
    if (now < live->hold_end)
        return true;
    live->hold_end = now + (now - live->burst_start);
    return false;
}

FileChanges live_poll(Live *live, const Map *map, bool takes_all) {
    const double now = real_seconds();
    watcher_poll(&live->watcher, now, takes_all, &live->held_paths);
    if (holds_changes(live, now))
        return (FileChanges){0};
    FileChanges changes = {.paths = live->held_paths};
    live->held_paths = (Strings){0};
    changes.all_sprites = changes.paths.count > MOST_SINGLE_CHANGES;
    remount_archives(live, &changes); // first, because the search path gives the files their names
    for (size_t i = 0; i < changes.paths.count; i++)
        note_change(live, map, changes.paths.items[i], &changes);
    strings_sort_unique(&live->saved_parts);
    return changes;
}
