#include "engine/files/archive.h"

#include "engine/base/numbers.h"
#include "engine/files/pak.h"

bool is_archive_name(const char *name) {
    return text_ends_with_nocase(name, ".pak") || text_ends_with_nocase(name, ".pk3");
}

bool is_mod_archive_name(const char *name) {
    static const char *const OTHER_EXTENSIONS[] = {".zip", ".pke", ".ipk3"};
    for (size_t i = 0; i < COUNT_OF(OTHER_EXTENSIONS); i++)
        if (text_ends_with_nocase(name, OTHER_EXTENSIONS[i]))
            return true;
    return is_archive_name(name);
}

const char *archive_open_file(Archive *archive, OpenFile *file) {
    *archive = (Archive){.file = file};
    const char *fault = is_pak(file) ? pak_list(file, &archive->directory)
                                     : pk3_open(&archive->pk3, file, &archive->directory);
    if (fault)
        archive_close(archive);
    else
        archive_directory_sort(&archive->directory);
    return fault;
}

bool archive_open(Archive *archive, const char *path, Log *log) {
    *archive = (Archive){0};
    const Hash stamp = disk_status(path).stamp;
    OpenFile *file = disk_open(path);
    const char *fault = file ? archive_open_file(archive, file) : disk_error();
    archive->stamp = stamp;
    archive_warn(path, fault, archive, log);
    return !fault;
}

void archive_warn(const char *path, const char *fault, const Archive *archive, Log *log) {
    const size_t skipped = archive->directory.skipped_count;
    if (fault)
        log_warning(log, "%s: cannot open the archive: %s", path, fault);
    if (skipped > 0)
        log_warning(log,
                    "%s: skipping %zu file%s: damaged, encrypted, a link, or named with \"..\", "
                    "\":\" or a leading slash",
                    path, skipped, plural(skipped));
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
