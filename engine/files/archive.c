#include "engine/files/archive.h"

#include "engine/base/numbers.h"
#include "engine/files/pak.h"

bool is_archive_name(const char *name) {
    return text_ends_with_nocase(name, ".pak") || text_ends_with_nocase(name, ".pk3");
}

// Gives the reason if it fails, and otherwise null.
static const char *open_and_list(Archive *archive, const char *path) {
    archive->file = disk_open(path);
    if (!archive->file)
        return disk_error();
    return is_pak(archive->file) ? pak_list(archive->file, &archive->directory)
                                 : pk3_open(&archive->pk3, archive->file, &archive->directory);
}

bool archive_open(Archive *archive, const char *path, Log *log) {
    *archive = (Archive){.stamp = disk_status(path).stamp};
    const char *fault = open_and_list(archive, path);
    if (fault) {
        log_warning(log, "%s: cannot open the archive: %s", path, fault);
        archive_close(archive);
        return false;
    }
    const size_t skipped = archive->directory.skipped_count;
    if (skipped > 0)
        log_warning(log,
                    "%s: skipping %zu file%s: damaged, encrypted, a link, or named with \"..\", "
                    "\":\" or a leading slash",
                    path, skipped, plural(skipped));
    return true;
}

bool archive_is_current(const Archive *archive, const char *path) {
    return hash_equal(archive->stamp, disk_status(path).stamp);
}

void archive_close(Archive *archive) {
    pk3_close(archive->pk3);
    disk_close(archive->file);
    archive_directory_free(&archive->directory);
    *archive = (Archive){0};
}

static const char *read_entry(const Archive *archive, const ArchiveEntry *entry, void *data) {
    if (archive->pk3)
        return pk3_read(archive->pk3, entry, data);
    return disk_read_at(archive->file, entry->position, data, (size_t)entry->size)
               ? NULL
               : ENTRY_IS_DAMAGED;
}

wisp_status archive_read(const Archive *archive, const char *name, size_t max_size,
                         wisp_file *file) {
    const ArchiveEntry *entry = archive_directory_find(&archive->directory, name);
    if (!entry)
        return WISP_ERROR_NOT_FOUND;
    if (entry->size > max_size)
        return WISP_ERROR_LIMIT;
    void *data = malloc((size_t)entry->size + 1);
    if (!data)
        return WISP_ERROR_MEMORY;
    file->cause = read_entry(archive, entry, data);
    if (file->cause) {
        free(data);
        return WISP_ERROR_READ;
    }
    *file = (wisp_file){.data = data, .size = (size_t)entry->size};
    return WISP_OK;
}
