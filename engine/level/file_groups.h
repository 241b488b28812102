// Sorts files into the sprites that they make up, so that the frames of a render, the pages of an
// atlas or the lumps of a Doom sprite are shown as one. The library judges which files belong
// together. This module adds what is the program's own choice, such as which files are not shown.
#ifndef ENGINE_LEVEL_FILE_GROUPS_H
#define ENGINE_LEVEL_FILE_GROUPS_H

#include "engine/services/services.h"

typedef struct FileGroup {
    char *sprite;      // owned; the name of a sprite, or of a collection such as a pk3
    char *first_file;  // owned
    size_t file_count; // of the files that were added, which may not be all of the sprite's
} FileGroup;

// Set the first two fields and zero the rest. The library must read from that search path.
typedef struct FileGroups {
    const SearchPath *files;
    const wisp_library *library;
    ARRAY(FileGroup) list; // in the order of their first files
    Index by_sprite;
} FileGroups;

static inline FileGroups file_groups_create(const Services *services) {
    return (FileGroups){.files = &services->files, .library = services->library};
}

void file_groups_free(FileGroups *groups);

// Takes search names or absolute paths below `root`, which is empty or ends in a slash and is never
// itself taken for a sprite. Files that are no part of any sprite are left out.
void file_groups_add(FileGroups *groups, const char *root, const Strings *names);
// Adds files that the user picked by their absolute paths. Fewer than `fewest_frames` of a run of
// numbered frames are each taken as they are.
void file_groups_add_picked(FileGroups *groups, const Strings *paths, size_t fewest_frames);
// Adds the files in a folder, and those in its subfolders that are parts of larger sprites.
void file_groups_add_folder(FileGroups *groups, const char *folder);

// If the name is that of a WAD, a pk3 or a folder of Doom sprites, this adds the name of each, such
// as mod.pk3:TROO, and returns true. It logs nothing.
bool collection_add_sprites(const SearchPath *files, const char *name, Strings *sprites);
// Adds the Doom sprites of a collection. An archive that has none is searched as a folder is.
void container_add_sprites(const Services *services, const char *name, Strings *sprites);
// Adds the sprites that a typed name stands for on the stage. That is the name itself, or else each
// sprite of a collection or of a folder of unrelated files.
void sprites_add_named(const Services *services, const char *typed, Lookup lookup,
                       Strings *sprites);

#endif
