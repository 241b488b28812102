// Finds and decodes the files that a map names. It looks beside the map, then beside its `maps`
// folder, and then on the search path. Names match in any letter case.
#ifndef ENGINE_MAPS_TEXTURES_FILE_SEARCH_H
#define ENGINE_MAPS_TEXTURES_FILE_SEARCH_H

#include "engine/maps/data/map_request.h"

#include <wisp/sprite.h>

typedef struct FileSearch {
    Map *map;
    const MapRequest *request;
    Strings roots; // the folders to look in; each ends in a slash, except "" for the search path
    // Probing for one name after another is slow, so each folder is listed once.
    Dictionary listed_folders;
    Dictionary entries;    // the files and folders in those listings, each with its real spelling
    wisp_library *library; // a private library, as the engine's belongs to another thread
} FileSearch;

// The search must stay at the same address until it is closed.
void file_search_open(FileSearch *search, Map *map, const MapRequest *request);
void file_search_close(FileSearch *search);

// Returns the file's full name, which the map owns, or null if there is no such file. Every name
// that it tries is added to the map's sources, so that a file which appears later is noticed.
const char *file_search_find(FileSearch *search, const char *name);
// The same for an image in any format. `stem` is its name without an extension.
const char *file_search_find_image(FileSearch *search, const char *stem);
// Works as file_search_find does, for a path that starts with ./ or ../ and so leads from the map's
// own folder. From a map on the search path it never leads out of the search path. From a map that
// the user opened by its path it can lead anywhere on the disk, so the caller must restrict the
// kind of file.
const char *file_search_follow(FileSearch *search, const char *path);

// Decodes an image into search->library. If it cannot, it warns and returns a null handle.
wisp_sprite file_search_load_image(FileSearch *search, const char *file);

#endif
