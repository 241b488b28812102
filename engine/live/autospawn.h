// Decides which sprites to show for files that are new under a gfx/ folder, or that were dropped on
// the window. previews.h then shows them.
#ifndef ENGINE_LIVE_AUTOSPAWN_H
#define ENGINE_LIVE_AUTOSPAWN_H

#include "engine/base/dictionary.h"
#include "engine/live/known_files.h"
#include "engine/live/previews.h"

// A zeroed struct with its previews set up is ready for use.
typedef struct Autospawn {
    Previews previews;
    KnownFiles known;
    Strings arrived; // the search names of the new files that have not been looked at yet
    Strings dropped; // likewise, the paths of dropped files and folders
    // Its keys are the collections that arrived without sprites. Their next save may bring some.
    Dictionary unfinished;
    SpriteList unsupported; // files that are loading only for the sake of the message
    Hash
        explained_run; // the numbered files that had the last such message, which is enough for all
} Autospawn;

void autospawn_free(Autospawn *autospawn);
// For a new map: forgets the sprites that were about to appear in the old one.
void autospawn_cancel(Autospawn *autospawn);

// Takes a batch of changed paths. Without `is_enabled` it only records which files exist.
void autospawn_note_changes(Autospawn *autospawn, const Strings *paths, bool is_enabled);
// Takes the absolute path of a file or folder. The files that are dropped before the next update
// count as dropped together.
void autospawn_drop(Autospawn *autospawn, const char *path);
// Takes the library's names of sprites, as `drop` has found them.
void autospawn_drop_sprites(Autospawn *autospawn, const Strings *names);
// Call it after handling the library's load events. It may start more loads.
void autospawn_update(Autospawn *autospawn);

#endif
