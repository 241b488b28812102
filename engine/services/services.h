// What both the engine and the file tools stand on: the log, the search path and the library.
#ifndef ENGINE_SERVICES_SERVICES_H
#define ENGINE_SERVICES_SERVICES_H

#include "engine/base/flags.h"
#include "engine/files/cache.h"
#include "engine/files/search_path.h"
#include "engine/platform/jobs.h"

#include <wisp/sprite.h>

typedef struct Services {
    Log log;
    SearchPath files;
    Workers *workers; // owned
    Cache *cache;     // owned; null for the file tools, which write only what they are asked to
    wisp_library *library;
    char *assets_folder; // owned; null if the bundled data is missing
    char *user_folder;   // owned
} Services;

// Starts from zero and must not move. Logs a failure; stop the services either way.
// `makes_folders` creates the user directory and its gfx/, and opens the cache there.
bool services_start(Services *services, const Flags *flags, bool makes_folders);
void services_stop(Services *services);

// These refresh the sprites concerned, in the background.
// False, with nothing changed, for what cannot be a language's name.
bool services_set_language(Services *services, const char *language);
// Takes the absolute path of a file that was made, changed or removed, under its layer's folder as
// that is spelt.
void services_file_changed(Services *services, const char *path);

// The library's name for the sprite that the user means. A file that is not there keeps the name
// as typed, and fails to load under it. The caller frees it.
char *services_sprite_name(const Services *services, const char *typed, Lookup lookup);

// True for a search name that leads anywhere but to a loose file in the user directory.
bool services_may_be_download(const Services *services, const char *name);

#endif
