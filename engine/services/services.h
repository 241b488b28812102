// Services are what both the engine and the file tools stand on: the log, the search path, the
// cache and the sprite library. This module sets them up from the flags, and acts as the library's
// host. The library reads through the search path, decodes on the thread pool, keeps what it has
// decoded in the cache, and reports to the log.
#ifndef ENGINE_SERVICES_SERVICES_H
#define ENGINE_SERVICES_SERVICES_H

#include "engine/base/flags.h"
#include "engine/files/cache.h"
#include "engine/files/search_path.h"

#include <wisp/sprite.h>

typedef struct Services {
    Log log;
    SearchPath files;
    Cache *cache; // owned; null for the file tools, which write only what they are asked to
    wisp_library *library;
    char *assets_folder; // owned; null if the bundled data is missing
    char *user_folder;   // owned
    bool drops_notes;    // the library's notes stay off standard output, which is for JSON
    // Frames are drawn in real time, so a setting that needs decoding is left to a worker.
    bool defers_settings;
    bool has_deferred_setting; // one may still be waiting
} Services;

// `services` must be zeroed, and must not move afterwards. A failure is logged; stop the services
// either way. `makes_folders` creates the user directory and its gfx/, and opens the cache there.
bool services_start(Services *services, const Flags *flags, bool makes_folders);
void services_stop(Services *services);

// As wisp_set_setting, or as wisp_request_setting with `defers_settings`.
wisp_status services_set_setting(Services *services, wisp_sprite sprite, const char *key,
                                 const char *json);
// Completes the deferred settings. Call it before relying on a sprite's overrides.
void services_finish_settings(Services *services);

// Reloads the sprites that the language affects, in the background. False, with nothing changed, if
// the text cannot be a language's name.
bool services_set_language(Services *services, const char *language);
// Reloads the sprites that use a file which was made, changed or removed, in the background. The
// path is absolute. For a file on the search path it must begin with its layer's own path.
void services_file_changed(Services *services, const char *path);

// The library's name for the sprite that the user means. If there is no such file, the name stays
// as it was typed, and the load that follows reports it. The caller frees the result.
char *services_sprite_name(const Services *services, const char *typed, Lookup lookup);

// Warns once of what is wrong with the archive that a sprite's name leads into, if it has one. The
// library cannot, as it sees only a folder.
void services_check_archive(Services *services, const char *sprite);

// Whether a file may have come from someone else. That holds for every search name but those that
// lead to a loose file in the user directory.
bool services_may_be_download(const Services *services, const char *name);

#endif
