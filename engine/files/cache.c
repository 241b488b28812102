// An entry is one file, named by its key's hash: the data, then a CRC-32 of the key and the data.
// Its time of change is its time of last use.
#include "engine/files/cache.h"

#include "common/hash.h"
#include "common/reader.h"
#include "engine/platform/disk.h"

#include <fcntl.h>
#include <libdeflate.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    CHECKSUM_BYTES = 4,
    NAME_DIGITS = 32,
    ABANDONED_SECONDS = 60, // a temporary file this old was left by a process that was killed
    SLACK_SHARE = 8,        // a sweep frees this part of the limit, so that sweeps are rare
};

struct Cache {
    char *folder; // owned
    _Atomic uint64_t limit;
    _Atomic int64_t room; // bytes that may be written before the folder is looked at again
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

typedef struct Entry {
    char *path; // owned
    uint64_t size;
    struct timespec used;
} Entry;

typedef ARRAY(Entry) Entries;

static int compare_newest_first(const void *first, const void *second) {
    const struct timespec a = ((const Entry *)first)->used, b = ((const Entry *)second)->used;
    if (a.tv_sec != b.tv_sec)
        return a.tv_sec > b.tv_sec ? -1 : 1;
    return (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

// Removes abandoned temporary files on the way. Files that the cache did not name are left alone.
static Entries list_entries(const Cache *cache) {
    Entries entries = {0};
    Strings names = disk_list(cache->folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        char *path = string_format("%s/%s", cache->folder, name);
        struct stat status;
        const bool is_ours =
            strspn(name, "0123456789abcdef") == NAME_DIGITS && stat(path, &status) == 0;
        if (is_ours && !name[NAME_DIGITS]) {
            MUST_PUSH(entries, (Entry){path, (uint64_t)status.st_size, status.st_mtim});
            continue;
        }
        if (is_ours && text_starts_with_nocase(name + NAME_DIGITS, ".tmp") &&
            difftime(time(NULL), status.st_mtime) > ABANDONED_SECONDS)
            remove(path);
        free(path);
    }
    strings_free(&names);
    return entries;
}

// Two sweeps at once drop the same entries, so there is no lock.
static void sweep(Cache *cache) {
    const uint64_t limit = cache->limit, slack = limit / SLACK_SHARE;
    cache->room = (int64_t)slack;
    Entries entries = list_entries(cache);
    if (entries.count > 0)
        qsort(entries.items, entries.count, sizeof(Entry), compare_newest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < entries.count; i++) {
        total += entries.items[i].size;
        if (total > limit - slack)
            remove(entries.items[i].path);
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

// No entry is ever written in place, so a mapping stays whole even if its file is dropped.
bool cache_map(Cache *cache, const char *key, wisp_file *file) {
    *file = (wisp_file){0};
    if (!cache)
        return false;
    char *path = path_of(cache, key);
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK);
    free(path);
    if (descriptor < 0)
        return false;
    struct stat status;
    void *data = fstat(descriptor, &status) == 0 && status.st_size >= CHECKSUM_BYTES &&
                         (uint64_t)status.st_size <= cache->limit
                     ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0)
                     : MAP_FAILED;
    if (data != MAP_FAILED) {
        *file = (wisp_file){.data = data, .size = (size_t)status.st_size - CHECKSUM_BYTES};
        futimens(descriptor, NULL);
    }
    close(descriptor);
    return data != MAP_FAILED;
}

void cache_unmap(const wisp_file *file) {
    munmap((void *)file->data, file->size + CHECKSUM_BYTES);
}

bool cache_read(Cache *cache, const char *key, wisp_file *file) {
    *file = (wisp_file){0};
    wisp_file mapped;
    if (!cache_map(cache, key, &mapped))
        return false;
    Reader end = reader_over((const uint8_t *)mapped.data + mapped.size, CHECKSUM_BYTES);
    void *copy =
        read_u32(&end) == checksum(key, mapped.data, mapped.size) ? malloc(mapped.size + 1) : NULL;
    if (copy)
        *file = (wisp_file){.data = memcpy(copy, mapped.data, mapped.size), .size = mapped.size};
    cache_unmap(&mapped);
    return copy != NULL;
}

// Takes the descriptor. It does not wait for the disk: the checksum catches a power cut.
static bool write_entry(int descriptor, const char *key, const void *data, size_t size) {
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) {
        close(descriptor);
        return false;
    }
    Writer end = {0};
    write_u32(&end, checksum(key, data, size));
    const bool written = (size == 0 || fwrite(data, 1, size, stream) == size) &&
                         fwrite(writer_text(&end), 1, end.size, stream) == CHECKSUM_BYTES;
    writer_free(&end);
    return fclose(stream) == 0 && written;
}

void cache_write(Cache *cache, const char *key, const void *data, size_t size) {
    const uint64_t bytes = (uint64_t)size + CHECKSUM_BYTES;
    if (!cache || bytes > cache->limit / 2) // one entry may not push out all the others
        return;
    char *path = path_of(cache, key);
    char *temporary = string_format("%s.tmpXXXXXX", path);
    const int descriptor = disk_make_folders(cache->folder) ? mkstemp(temporary) : -1;
    if (descriptor >= 0 &&
        !(write_entry(descriptor, key, data, size) && rename(temporary, path) == 0))
        remove(temporary);
    free(temporary);
    free(path);
    if (atomic_fetch_sub(&cache->room, (int64_t)bytes) < (int64_t)bytes)
        sweep(cache);
}
