// Finds the sprite lumps of a Doom mod that is a folder, or an archive that the host serves as one.
#ifndef SPRITES_LOAD_MOD_FILES_H
#define SPRITES_LOAD_MOD_FILES_H

#include "sprites/formats/doom_names.h"
#include "sprites/load/listing.h"

typedef struct LumpName {
    char text[DOOM_LUMP_LETTERS + 1];
} LumpName;

// Returns the name that a file has as a sprite's lump, such as TROOA1 for monsters/trooa1.png. It
// is empty if the file cannot be one.
LumpName sprite_lump_name(const char *path);

// Returns where the path's first folder named "sprites" starts, or null if it has none.
const char *find_sprites_folder(const char *path);

// Names such as smoke1.png fit Doom's scheme by chance. This tells whether a file in that folder
// is a lump beyond such doubt.
bool is_clearly_doom_lump(const char *folder, const char *file);
// Whether the pictures of a folder are a Doom mod's, and not numbered frames.
bool are_doom_lumps(const char *folder, const Listing *pictures);

// Opens the mod, whose name may lack the final slash, as a container of its palette and of the
// lumps that start with `prefix`. The fetcher must outlive the container.
bool mod_open(const Fetcher *fetcher, const char *name, const char *prefix, Container *container,
              Report *report);

#endif
