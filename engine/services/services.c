#include "engine/services/services.h"

#include "engine/files/archive_cache.h"
#include "engine/files/bundled.h"
#include "engine/files/folders.h"
#include "engine/files/letter_case.h"
#include "engine/platform/jobs.h"
#include "engine/services/sprite_lookup.h"

static wisp_status read_file(void *services, const char *name, size_t max_size, wisp_file *file) {
    return folder_read_file(&((Services *)services)->files, name, max_size, file);
}

static wisp_status list_folder(void *services, const char *folder, wisp_add_entry *add,
                               void *listing) {
    return folder_serve_listing(&((Services *)services)->files, folder, add, listing);
}

static void release_file(void *services, const wisp_file *file) {
    (void)services;
    free((void *)file->data);
}

static void write_log(void *services, wisp_log_level level, const char *message) {
    static const LogLevel levels[] = {LOG_NOTICE, LOG_WARNING, LOG_ERROR};
    if (level != WISP_LOG_INFO || !((Services *)services)->drops_notes)
        log_write(&((Services *)services)->log, levels[level], "%s", message);
}

// The library checks its own entries.
static bool read_cache(void *services, const char *key, wisp_file *file) {
    return cache_read_unchecked(((Services *)services)->cache, key, file);
}

static void write_cache(void *services, const char *key, const void *data, size_t size) {
    cache_write(((Services *)services)->cache, key, data, size);
}

// Adds parent/name in any letter case. False if there is no such folder.
static bool add_matching(Services *services, const char *parent, const char *name,
                         const char *prefix) {
    char *folder = match_any_case(parent, name);
    const bool found = folder && disk_is_folder(folder);
    if (found)
        search_path_add(&services->files, folder, prefix, &services->log);
    free(folder);
    return found;
}

static bool add_game_folders(Services *services, const Flags *flags) {
    const char *base = flags->basedir ? flags->basedir : ".";
    if (!flags->basedir && flags->games.count == 0)
        return true;
    if (!disk_is_folder(base))
        return log_error(&services->log, "-basedir %s: no such folder", base);
    if (!add_matching(services, base, "id1", "") && flags->games.count == 0)
        log_warning(&services->log, "-basedir %s: it has no id1 folder", base);
    for (size_t i = 0; i < flags->games.count; i++)
        if (!add_matching(services, base, flags->games.items[i], ""))
            log_warning(&services->log, "-game %s: %s has no such folder", flags->games.items[i],
                        base);
    return true;
}

// Adds a folder that lies in the current one. It is on the search path even before it is made.
static void add_from_current(Services *services, const char *name, const char *prefix) {
    char *current = add_matching(services, ".", name, prefix) ? NULL : path_real(".");
    char *folder = current ? path_join(current, name) : NULL;
    if (folder)
        search_path_add(&services->files, folder, prefix, &services->log);
    free(folder);
    free(current);
}

bool services_start(Services *services, const Flags *flags, bool makes_folders) {
    services->drops_notes = flags->json;
    services->assets_folder = bundled_find_assets();
    services->user_folder = flags->userdir ? string_copy(flags->userdir) : system_user_folder();
    char *user_gfx = string_format("%s/gfx", services->user_folder);
    if (makes_folders && !disk_make_folders(user_gfx))
        log_warning(&services->log, "%s: cannot make the folder: %s", user_gfx, disk_error());
    free(user_gfx);
    char *cache_folder = string_format("%s/cache", services->user_folder);
    services->cache = makes_folders ? cache_open(cache_folder) : NULL;
    free(cache_folder);

    if (services->assets_folder) {
        search_path_add(&services->files, services->assets_folder, "", &services->log);
        add_matching(services, services->assets_folder, "../maps", "maps/");
    }
    if (!add_game_folders(services, flags))
        return false;
    search_path_add(&services->files, services->user_folder, "", &services->log);
    add_from_current(services, "gfx", "gfx/");
    add_from_current(services, "locale", LOCALE_FOLDER);

    wisp_host host = {.user = services,
                      .read_file = read_file,
                      .release_file = release_file,
                      .list_folder = list_folder,
                      .log = write_log,
                      .read_cache = services->cache ? read_cache : NULL,
                      .release_cache = services->cache ? release_file : NULL,
                      .write_cache = services->cache ? write_cache : NULL};
    jobs_serve_host(&host);
    if (wisp_create_library(&host, &services->library) != WISP_OK)
        out_of_memory();
    return true;
}

void services_stop(Services *services) {
    wisp_destroy_library(services->library);
    jobs_stop_threads();
    cache_close(services->cache);
    archive_cache_clear();
    search_path_free(&services->files);
    free(services->assets_folder);
    free(services->user_folder);
    log_clear(&services->log);
}

wisp_status services_set_setting(Services *services, wisp_sprite sprite, const char *key,
                                 const char *json) {
    if (!services->defers_settings)
        return wisp_set_setting(services->library, sprite, key, json);
    const wisp_status status = wisp_request_setting(services->library, sprite, key, json);
    services->has_deferred_setting = wisp_count_pending_loads(services->library) > 0;
    return status;
}

void services_finish_settings(Services *services) {
    if (services->has_deferred_setting)
        wisp_finish_loads(services->library);
    services->has_deferred_setting = false;
}

bool services_set_language(Services *services, const char *language) {
    if (strcmp(language, services->files.language) == 0)
        return true;
    if (!search_path_set_language(&services->files, language))
        return false;
    wisp_file_changed(services->library, NULL);
    return true;
}

void services_file_changed(Services *services, const char *path) {
    Strings names = {0};
    search_path_names_for(&services->files, path, &names);
    for (size_t i = 0; i < names.count; i++)
        wisp_file_changed(services->library, names.items[i]);
    strings_free(&names);
    wisp_file_changed(services->library, path);
}

char *services_sprite_name(const Services *services, const char *typed, Lookup lookup) {
    return sprite_lookup(&services->files, services->library, typed, lookup);
}

void services_check_archive(Services *services, const char *sprite) {
    char *outer = sprite_outer_name(sprite), *archive = enclosing_archive(&services->files, outer);
    archive_cache_warn(&services->files, archive ? archive : outer, &services->log);
    free(archive);
    free(outer);
}

bool services_may_be_download(const Services *services, const char *name) {
    const Layer *layer;
    free(search_path_trace(&services->files, name, &layer));
    return !path_is_absolute(name) && !(layer && disk_is_same(layer->path, services->user_folder));
}
