// Spawns sprite files that are new under a gfx/ folder, or that were dropped on the window. Each
// appears in front of the camera as soon as it has loaded.
#ifndef ENGINE_LIVE_AUTOSPAWN_H
#define ENGINE_LIVE_AUTOSPAWN_H

#include "engine/level/level.h"

typedef struct PendingSpawn {
    wisp_sprite sprite;
    bool is_sheet; // it was named by its JSON
} PendingSpawn;

// A zeroed struct with the first two fields set is ready for use.
typedef struct Autospawn {
    Level *level;
    LogLevel notice_level; // for the message that a sprite has appeared

    Strings known; // the paths of the watched files that exist, in strcmp's order
    // The sprites to spawn once they have loaded. One that fails stays here, because its next save
    // may mend it.
    ARRAY(PendingSpawn) pending;
    ARRAY(wisp_sprite) unsupported; // files that are loading only for the sake of the message
    // How many sprites were spawned since the camera last moved or turned, and where it was then.
    uint32_t placed;
    vec3s camera_position, camera_angles;
} Autospawn;

void autospawn_free(Autospawn *autospawn);
// Takes ownership of the paths of the files that exist at the start, which are not to be spawned.
void autospawn_set_known(Autospawn *autospawn, Strings paths);
// For a new map: forgets the sprites that were about to appear in the old one.
void autospawn_cancel(Autospawn *autospawn);

// Takes a whole batch of changed paths, so that a sheet and its JSON appear as one sprite. Without
// `is_enabled` it only records which files exist.
void autospawn_note_changes(Autospawn *autospawn, const Strings *paths, bool is_enabled);
// Takes a sprite file, or a folder of them, from anywhere on disk. Adds the library's name for each
// sprite to `names`.
void autospawn_drop(Autospawn *autospawn, const char *path, Strings *names);
// Spawns the pending sprites that have loaded. Call it after handling the library's load events.
void autospawn_update(Autospawn *autospawn);

#endif
