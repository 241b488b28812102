// The archives that names lead into, as gfx/mod.pk3/sprites/TROOA1.png leads into gfx/mod.pk3. The
// last few stay open, so that a sprite of many files opens its archive once. Any thread may call
// these functions.
#ifndef ENGINE_FILES_ARCHIVE_CACHE_H
#define ENGINE_FILES_ARCHIVE_CACHE_H

#include "engine/files/search_path.h"

typedef struct CachedArchive {
    Archive archive;
    const char *fault; // why it could not be opened, or null
    Hash key;          // changes when the archive's file does
    uint32_t users;
    bool has_warned; // only archive_cache_warn uses this
} CachedArchive;

// `name` is a search name or an absolute path, and may be that of a file in a mounted archive. Null
// if there is no such file. Otherwise pass the result to archive_cache_release.
CachedArchive *archive_cache_acquire(const SearchPath *search, const char *name);
void archive_cache_release(CachedArchive *cached);
// Warns once that the archive of this name cannot be opened, or of the files in it that are
// skipped. It does nothing for any other name, or for a mounted archive. Only one thread may call
// it.
void archive_cache_warn(const SearchPath *search, const char *name, Log *log);
// Closes the archives that nothing is reading.
void archive_cache_clear(void);

#endif
