#include "engine/files/archive_cache.h"

#include "engine/platform/locks.h"

#include <assert.h>

enum { MOST_KEPT_OPEN = 8, MOST_NESTED_BYTES = 256 << 20 };

static Mutex mutex;            // guards the list, and each archive's `users`
static ARRAY(void *) archives; // each is a CachedArchive, and the most recently used comes last

// Where an archive's bytes are.
typedef struct ArchiveSource {
    char *path;           // owned; of the file on disk, or null if there is no such archive
    const Archive *outer; // the mounted archive at that path, if the wanted one lies inside it
    char *entry;          // owned; its search name
} ArchiveSource;

static ArchiveSource find_source(const SearchPath *search, const char *name) {
    if (path_is_absolute(name))
        return (ArchiveSource){.path = disk_is_file(name) ? string_copy(name) : NULL};
    const Layer *layer;
    ArchiveSource source = {.entry = search_path_trace(search, name, &layer)};
    if (layer && layer->is_archive) {
        source.path = string_copy(layer->path);
        source.outer = &layer->archive;
    } else if (layer) {
        source.path = path_join(layer->path, source.entry + strlen(layer->prefix));
    }
    return source;
}

// Gives the reason if it fails, and otherwise null. An archive inside another is unpacked into
// memory, because a zip cannot be read from its start to its end.
static const char *open_source(Archive *archive, const ArchiveSource *source) {
    if (!source->outer) {
        OpenFile *file = disk_open(source->path);
        return file ? archive_open_file(archive, file) : disk_error();
    }
    wisp_file bytes = {0};
    const wisp_status status =
        archive_read(source->outer, source->entry, MOST_NESTED_BYTES, &bytes);
    if (status == WISP_OK)
        return archive_open_file(archive, disk_open_bytes((void *)bytes.data, bytes.size));
    if (status == WISP_ERROR_LIMIT)
        return "it is over the limit of 256 MiB for an archive inside another";
    return bytes.cause ? bytes.cause : "out of memory";
}

static void close_unused(size_t most_kept) {
    for (size_t i = 0; i < archives.count && archives.count > most_kept;) {
        CachedArchive *cached = archives.items[i];
        if (cached->users > 0) {
            i++;
            continue;
        }
        archive_close(&cached->archive);
        free(cached);
        ARRAY_REMOVE(archives, i);
    }
}

// Takes the archive out of the list, or else opens it.
static CachedArchive *take_or_open(const ArchiveSource *source) {
    const Hash key = source->outer ? hash_text(source->outer->stamp, source->entry)
                                   : disk_status(source->path).stamp;
    for (size_t i = archives.count; i-- > 0;) {
        CachedArchive *cached = archives.items[i];
        if (hash_equal(cached->key, key)) {
            ARRAY_REMOVE(archives, i);
            return cached;
        }
    }
    CachedArchive *cached = must(calloc(1, sizeof *cached));
    cached->key = key;
    cached->fault = open_source(&cached->archive, source);
    return cached;
}

CachedArchive *archive_cache_acquire(const SearchPath *search, const char *name) {
    layers_lock();
    const ArchiveSource source = find_source(search, name);
    CachedArchive *cached = NULL;
    if (source.path) {
        mutex_lock(&mutex);
        cached = take_or_open(&source);
        cached->users++;
        MUST_PUSH(archives, cached);
        close_unused(MOST_KEPT_OPEN);
        mutex_unlock(&mutex);
    }
    layers_unlock();
    free(source.path);
    free(source.entry);
    return cached;
}

void archive_cache_release(CachedArchive *cached) {
    mutex_lock(&mutex);
    assert(cached->users > 0);
    cached->users--;
    mutex_unlock(&mutex);
}

static bool is_mounted(const SearchPath *search, const CachedArchive *cached) {
    for (size_t i = 0; i < search->count; i++)
        if (search->items[i].is_archive && hash_equal(search->items[i].archive.stamp, cached->key))
            return true;
    return false;
}

void archive_cache_warn(const SearchPath *search, const char *name, Log *log) {
    CachedArchive *cached = is_mod_archive_name(name) ? archive_cache_acquire(search, name) : NULL;
    if (!cached)
        return;
    if (!cached->has_warned && !is_mounted(search, cached))
        archive_warn(name, cached->fault, &cached->archive, log);
    cached->has_warned = true;
    archive_cache_release(cached);
}

void archive_cache_clear(void) {
    mutex_lock(&mutex);
    close_unused(0);
    mutex_unlock(&mutex);
}
