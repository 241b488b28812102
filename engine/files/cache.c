// An entry is one file, named by its key's hash. It holds the data, and then a CRC-32 of the key
// and the data. The file's time of modification records when the entry was last used.
#include "engine/files/cache.h"

#include "common/hash.h"
#include "common/reader.h"
#include "engine/platform/disk.h"

#include <libdeflate.h>
#include <stdatomic.h>

enum {
    CHECKSUM_BYTES = 4,
    NAME_DIGITS = 32,
    SLACK_SHARE = 8, // A sweep leaves an eighth of the limit free, so that sweeps are rare.
};

// A temporary file of this age in nanoseconds was left by a process that was killed.
static const int64_t ABANDONED_AGE = 60000000000;

struct Cache {
    char *folder; // owned
    _Atomic uint64_t limit;
    _Atomic int64_t room; // bytes that may be written before the next sweep
};

Cache *cache_open(const char *folder) {
    Cache *cache = must(calloc(1, sizeof *cache));
    cache->folder = string_copy(folder);
    cache->limit = (uint64_t)CACHE_DEFAULT_MIB << 20;
    return cache;
}

void cache_close(Cache *cache) {
    if (cache)
        free(cache->folder);
    free(cache);
}

typedef struct CacheFile {
    char *path; // owned
    uint64_t size;
    int64_t last_used;
} CacheFile;

typedef ARRAY(CacheFile) CacheFiles;

static int compare_newest_first(const void *first, const void *second) {
    const CacheFile *a = first, *b = second;
    return (a->last_used < b->last_used) - (a->last_used > b->last_used);
}

// Removes abandoned temporary files on the way. Files that the cache did not name are left alone.
static CacheFiles list_entries(const Cache *cache) {
    CacheFiles entries = {0};
    Strings names = disk_list(cache->folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        char *path = string_format("%s/%s", cache->folder, name);
        const FileStatus status = disk_status(path);
        const bool is_ours =
            strspn(name, "0123456789abcdef") == NAME_DIGITS && status.kind != FILE_MISSING;
        if (is_ours && !name[NAME_DIGITS]) {
            MUST_PUSH(entries, (CacheFile){path, status.size, status.modified});
            continue;
        }
        if (is_ours && text_starts_with_nocase(name + NAME_DIGITS, ".tmp") &&
            system_time() - status.modified > ABANDONED_AGE)
            disk_remove(path);
        free(path);
    }
    strings_free(&names);
    return entries;
}

// Removes the entries that were used longest ago, until the rest fit. Two sweeps at once would
// remove the same entries, so no lock is needed.
static void sweep(Cache *cache) {
    const uint64_t limit = cache->limit, slack = limit / SLACK_SHARE;
    cache->room = (int64_t)slack;
    CacheFiles entries = list_entries(cache);
    if (entries.count > 0)
        qsort(entries.items, entries.count, sizeof(CacheFile), compare_newest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < entries.count; i++) {
        total += entries.items[i].size;
        if (total > limit - slack)
            disk_remove(entries.items[i].path);
        free(entries.items[i].path);
    }
    free(entries.items);
}

void cache_set_limit(Cache *cache, uint64_t bytes) {
    if (cache && atomic_exchange(&cache->limit, bytes) > bytes)
        sweep(cache);
}

static char *path_of(const Cache *cache, const char *key) {
    return string_format("%s/%s", cache->folder, hash_digits(hash_text((Hash){0}, key)).text);
}

static uint32_t checksum(const char *key, const void *data, size_t size) {
    const uint32_t start = libdeflate_crc32(0, key, strlen(key));
    return size > 0 ? libdeflate_crc32(start, data, size) : start;
}

// An entry is copied into memory and never mapped: if another program cut a mapped file short, the
// next read of its memory would end this process.
bool cache_read_unchecked(Cache *cache, const char *key, wisp_file *file) {
    *file = (wisp_file){0};
    if (!cache)
        return false;
    char *path = path_of(cache, key);
    wisp_file entry = {0};
    const bool found =
        disk_read(path, (size_t)MIN(cache->limit, SIZE_MAX - 1), &entry) == WISP_OK &&
        entry.size >= CHECKSUM_BYTES;
    if (found) {
        *file = (wisp_file){.data = entry.data, .size = entry.size - CHECKSUM_BYTES};
        disk_touch(path);
    } else {
        free((void *)entry.data);
    }
    free(path);
    return found;
}

bool cache_read(Cache *cache, const char *key, wisp_file *file) {
    if (!cache_read_unchecked(cache, key, file))
        return false;
    Reader end = reader_over((const uint8_t *)file->data + file->size, CHECKSUM_BYTES);
    if (read_u32(&end) == checksum(key, file->data, file->size))
        return true;
    free((void *)file->data);
    *file = (wisp_file){0};
    return false;
}

// The write does not wait for the disk, because the checksum catches what a power cut leaves.
void cache_write(Cache *cache, const char *key, const void *data, size_t size) {
    const uint64_t bytes = (uint64_t)size + CHECKSUM_BYTES;
    if (!cache || bytes > cache->limit / 2) // One entry may not push out all the others.
        return;
    char *path = path_of(cache, key);
    Writer end = {0};
    write_u32(&end, checksum(key, data, size));
    if (!end.failed)
        disk_replace_private(path, (ByteRange[]){{data, size}, {end.data, end.size}}, 2);
    writer_free(&end);
    free(path);
    if (atomic_fetch_sub(&cache->room, (int64_t)bytes) < (int64_t)bytes)
        sweep(cache);
}
