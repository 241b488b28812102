#include "engine/files/archive.h"

#include "engine/base/numbers.h"

#include "engine/files/disk.h"

#include <physfs.h>

enum { DEEPEST_FOLDER = 64, MOST_INDEX_BYTES = 32 << 20 };

// PhysicsFS keeps the whole path of each folder, so one name of 64 KiB could make an index of 1
// GiB.
static _Thread_local uint64_t allowance = UINT64_MAX;

static void *reallocate(void *old, PHYSFS_uint64 size) {
    allowance -= MIN(size, allowance);
    return allowance > 0 ? realloc(old, size) : NULL;
}

static void *allocate(PHYSFS_uint64 size) {
    return reallocate(NULL, size);
}

static const char *last_cause(void) {
    const PHYSFS_ErrorCode code = PHYSFS_getLastErrorCode();
    return code == PHYSFS_ERR_UNSUPPORTED || code == PHYSFS_ERR_OK
               ? "it is damaged, or neither a .pak nor a zip"
               : PHYSFS_getErrorByCode(code);
}

// Gives what went wrong, or null.
static const char *mount_archive(const char *path, const char *mount) {
    static const PHYSFS_Allocator ALLOCATOR = {
        .Malloc = allocate, .Realloc = reallocate, .Free = free};
    if (!PHYSFS_isInit() && !(PHYSFS_setAllocator(&ALLOCATOR) && PHYSFS_init(NULL)))
        return last_cause();
    allowance = MOST_INDEX_BYTES;
    const bool is_mounted = PHYSFS_mount(path, mount, true), is_spent = allowance == 0;
    allowance = UINT64_MAX;
    return is_spent ? "its index is over the limit of 32 MiB" : is_mounted ? NULL : last_cause();
}

typedef struct Indexing {
    Archive *archive;
    int depth;
    size_t refused; // names that PhysicsFS will not open
} Indexing;

static PHYSFS_EnumerateCallbackResult index_entry(void *data, const char *folder,
                                                  const char *name) {
    Indexing *indexing = data;
    char *path = string_format("%s/%s", folder, name);
    PHYSFS_Stat status;
    if (!*name || indexing->depth == DEEPEST_FOLDER || !PHYSFS_stat(path, &status)) {
        indexing->refused++;
    } else if (status.filetype == PHYSFS_FILETYPE_DIRECTORY) {
        indexing->depth++;
        PHYSFS_enumerate(path, index_entry, indexing);
        indexing->depth--;
    } else {
        MUST_PUSH(indexing->archive->names,
                  string_copy(path + strlen(indexing->archive->mount) + 1));
    }
    free(path);
    return PHYSFS_ENUM_OK;
}

bool is_archive_name(const char *name) {
    return text_ends_with(name, ".pak") || text_ends_with(name, ".pk3");
}

static Hash stamp_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? disk_stamp(&status) : (Hash){0};
}

bool archive_is_current(const Archive *archive, const char *path) {
    return hash_equal(archive->stamp, stamp_of(path));
}

bool archive_open(Archive *archive, const char *path, Log *log) {
    *archive = (Archive){.mount = string_copy(path), .stamp = stamp_of(path)};
    for (char *c = archive->mount; (c = strpbrk(c, "/\\:"));)
        *c = '|';
    const char *fault = mount_archive(path, archive->mount);
    if (fault) {
        log_warning(log, "%s: cannot open the archive: %s", path, fault);
        archive_close(archive, path);
        return false;
    }
    Indexing indexing = {.archive = archive};
    PHYSFS_enumerate(archive->mount, index_entry, &indexing);
    strings_sort_unique(&archive->names);
    if (indexing.refused > 0)
        log_warning(log, "%s: skipping %zu name%s with \"..\", \":\" or a backslash", path,
                    indexing.refused, plural(indexing.refused));
    return true;
}

void archive_close(Archive *archive, const char *path) {
    if (PHYSFS_isInit())
        PHYSFS_unmount(path);
    free(archive->mount);
    strings_free(&archive->names);
}

void archives_shut_down(void) {
    if (PHYSFS_isInit())
        PHYSFS_deinit();
}

const char *archive_find(const Archive *archive, const char *name) {
    return sorted_name(&archive->names, name);
}

static wisp_status read_entry(PHYSFS_File *entry, size_t max_size, wisp_file *file) {
    const PHYSFS_sint64 size = PHYSFS_fileLength(entry);
    if ((uint64_t)size > max_size)
        return WISP_ERROR_LIMIT;
    void *data = malloc((size_t)size + 1);
    if (!data)
        return WISP_ERROR_MEMORY;
    if (PHYSFS_readBytes(entry, data, (uint64_t)size) != size) {
        free(data);
        return WISP_ERROR_READ;
    }
    *file = (wisp_file){.data = data, .size = (size_t)size};
    return WISP_OK;
}

wisp_status archive_read(const Archive *archive, const char *name, size_t max_size,
                         wisp_file *file) {
    char *path = string_format("%s/%s", archive->mount, name);
    PHYSFS_File *entry = PHYSFS_openRead(path);
    free(path);
    const wisp_status status = entry ? read_entry(entry, max_size, file) : WISP_ERROR_READ;
    if (status == WISP_ERROR_READ)
        file->cause = "its archive is damaged";
    if (entry)
        PHYSFS_close(entry);
    return status;
}
