#include "engine/files/archive.h"

#include "engine/base/numbers.h"
#include "engine/files/quota.h"
#include "engine/platform/disk.h"

#include <errno.h>

// PhysicsFS keeps each folder's whole path, so one name of 64 KiB could make an index of 1 GiB.
enum { DEEPEST_FOLDER = 64, MOST_INDEX_BYTES = 32 << 20 };

static const char *last_cause(void) {
    const PHYSFS_ErrorCode code = PHYSFS_getLastErrorCode();
    return code == PHYSFS_ERR_UNSUPPORTED || code == PHYSFS_ERR_OK
               ? "it is damaged, or neither a .pak nor a zip"
               : PHYSFS_getErrorByCode(code);
}

// PhysicsFS goes by a file's contents, so a .pk3 could reach its readers of 7z, ISO and the rest.
static void drop_other_formats(void) {
    for (size_t i = 0; PHYSFS_supportedArchiveTypes()[i];) {
        const char *kind = PHYSFS_supportedArchiveTypes()[i]->extension;
        if (text_equal_nocase(kind, "zip") || text_equal_nocase(kind, "pak") ||
            !PHYSFS_deregisterArchiver(kind))
            i++;
    }
}

static bool start_physfs(void) {
    // Without /proc it needs a path for the program, though wisp never uses that folder.
    if (!PHYSFS_setAllocator(&QUOTA_ALLOCATOR) || !PHYSFS_init("./wisp"))
        return false;
    drop_other_formats();
    // Its own filter for links ends a folder's listing at the first damaged entry, so index_entry
    // leaves them out instead.
    PHYSFS_permitSymbolicLinks(true);
    return true;
}

// Gives what went wrong, or null.
static const char *mount_archive(const char *path, const char *mount) {
    if (!PHYSFS_isInit() && !start_physfs())
        return last_cause();
    PHYSFS_Io *source = quota_open(path);
    if (!source)
        return strerror(errno);
    quota_swap((Quota){.bytes = MOST_INDEX_BYTES, .seeks = UINT64_MAX});
    const bool is_mounted = PHYSFS_mountIo(source, path, mount, true);
    const bool is_spent = quota_swap(NO_QUOTA).bytes == 0;
    if (!is_mounted)
        source->destroy(source);
    return is_spent ? "its index is over the limit of 32 MiB" : is_mounted ? NULL : last_cause();
}

typedef struct Indexing {
    Archive *archive;
    int depth;
    size_t refused; // entries that are left out
} Indexing;

// False for a link. PhysicsFS must not get to a link's target: it unpacks one of any size, recurses
// along a chain of any length, and loops for ever on "a/.b". So it may seek once, to the header.
static bool look_at_entry(const char *path, PHYSFS_Stat *status) {
    quota_swap((Quota){.bytes = UINT64_MAX, .seeks = 1});
    const bool is_found = PHYSFS_stat(path, status);
    quota_swap(NO_QUOTA);
    return is_found && status->filetype != PHYSFS_FILETYPE_SYMLINK;
}

static PHYSFS_EnumerateCallbackResult index_entry(void *data, const char *folder,
                                                  const char *name) {
    Indexing *indexing = data;
    char *path = string_format("%s/%s", folder, name);
    PHYSFS_Stat status;
    const bool is_no_name = strspn(name, ".") == strlen(name); // PhysicsFS lets a last ".." through
    if (is_no_name || indexing->depth == DEEPEST_FOLDER || !look_at_entry(path, &status)) {
        indexing->refused++;
    } else if (status.filetype == PHYSFS_FILETYPE_DIRECTORY) {
        indexing->depth++;
        if (!PHYSFS_enumerate(path, index_entry, indexing))
            indexing->refused++;
        indexing->depth--;
    } else {
        MUST_PUSH(indexing->archive->names,
                  string_copy(path + strlen(indexing->archive->mount) + 1));
    }
    free(path);
    return PHYSFS_ENUM_OK;
}

bool is_archive_name(const char *name) {
    return text_ends_with_nocase(name, ".pak") || text_ends_with_nocase(name, ".pk3");
}

static Hash stamp_of(const char *path) {
    return disk_status(path).stamp;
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
    if (!PHYSFS_enumerate(archive->mount, index_entry, &indexing))
        indexing.refused++;
    strings_sort_unique(&archive->names);
    if (indexing.refused > 0)
        log_warning(
            log,
            "%s: skipping %zu file%s: damaged, a link, or named with \"..\", \":\" or a backslash",
            path, indexing.refused, plural(indexing.refused));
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
