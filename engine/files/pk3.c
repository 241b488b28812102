#include "engine/files/pk3.h"

#include "engine/files/pk3_directory.h"
#include "engine/platform/locks.h"

#include <zip.h>

struct Pk3 {
    const OpenFile *file;
    Pk3View view;
    Mutex mutex; // guards all below, as a libzip handle serves one thread at a time
    zip_t *zip;
    uint64_t position; // of libzip's next read, in the view
    zip_error_t error; // of the last call of serve_view
};

static uint64_t view_size(const Pk3 *pk3) {
    return pk3->view.data_size + pk3->view.directory.size;
}

static zip_int64_t read_view(Pk3 *pk3, uint8_t *buffer, uint64_t wanted) {
    const Pk3View *view = &pk3->view;
    const uint64_t start = pk3->position, end = start + MIN(wanted, view_size(pk3) - start);
    const uint64_t split = CLAMP(view->data_size, start, end);
    if (!disk_read_at(pk3->file, view->data_start + start, buffer, (size_t)(split - start))) {
        zip_error_set(&pk3->error, ZIP_ER_EOF, 0);
        return -1;
    }
    if (split < end)
        memcpy(buffer + (split - start), view->directory.data + (split - view->data_size),
               (size_t)(end - split));
    pk3->position = end;
    return (zip_int64_t)(end - start);
}

static zip_int64_t seek_view(Pk3 *pk3, void *arguments, uint64_t length) {
    const zip_int64_t position = zip_source_seek_compute_offset(pk3->position, view_size(pk3),
                                                                arguments, length, &pk3->error);
    if (position < 0)
        return -1;
    pk3->position = (uint64_t)position;
    return 0;
}

// libzip reads the view through this callback.
static zip_int64_t serve_view(void *user, void *data, zip_uint64_t length,
                              zip_source_cmd_t command) {
    Pk3 *pk3 = user;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_READ:
        return read_view(pk3, data, length);
    case ZIP_SOURCE_SEEK:
        return seek_view(pk3, data, length);
    case ZIP_SOURCE_TELL:
        return (zip_int64_t)pk3->position;
    case ZIP_SOURCE_STAT:
        ((zip_stat_t *)data)->size = view_size(pk3);
        ((zip_stat_t *)data)->valid |= ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&pk3->error, data, length);
    default: // Opening, closing and freeing need no work.
        return 0;
    }
}

static bool open_view(Pk3 *pk3, ArchiveDirectory *directory) {
    zip_source_t *source = must(zip_source_function_create(serve_view, pk3, NULL));
    pk3->zip = zip_open_from_source(source, ZIP_RDONLY, NULL);
    if (!pk3->zip) {
        zip_source_free(source);
        return false;
    }
    for (size_t i = 0; i < directory->entries.count; i++) {
        ArchiveEntry *entry = &directory->entries.items[i];
        zip_stat_t status;
        if (zip_stat_index(pk3->zip, entry->position, 0, &status) != 0)
            return false;
        entry->size = status.size;
    }
    return true;
}

const char *pk3_open(Pk3 **pk3, const OpenFile *file, ArchiveDirectory *directory) {
    Pk3 *opened = *pk3 = must(calloc(1, sizeof *opened));
    opened->file = file;
    zip_error_init(&opened->error);
    const char *fault = pk3_list(file, &opened->view, directory);
    if (!fault && !open_view(opened, directory))
        fault = ARCHIVE_IS_DAMAGED;
    writer_free(&opened->view.directory); // libzip has its own copy now.
    opened->position = 0;
    return fault;
}

void pk3_close(Pk3 *pk3) {
    if (!pk3)
        return;
    if (pk3->zip)
        zip_discard(pk3->zip);
    zip_error_fini(&pk3->error);
    mutex_free(&pk3->mutex);
    free(pk3);
}

static const char *describe(const zip_error_t *error) {
    switch (zip_error_code_zip(error)) {
    case ZIP_ER_CRC:
        return ENTRY_IS_DAMAGED ": the file's CRC is wrong";
    case ZIP_ER_COMPNOTSUPP:
        return "its archive compresses it by a method that is not supported; use Deflate";
    case ZIP_ER_MEMORY:
        return "out of memory";
    default:
        return ENTRY_IS_DAMAGED;
    }
}

// libzip checks the CRC on reaching the end of the data, which takes one more read.
static const char *unpack(zip_file_t *packed, void *data, uint64_t size) {
    const bool is_whole =
        zip_fread(packed, data, size) == (zip_int64_t)size && zip_fread(packed, &(char){0}, 1) == 0;
    return is_whole ? NULL : describe(zip_file_get_error(packed));
}

const char *pk3_read(Pk3 *pk3, const ArchiveEntry *entry, void *data) {
    mutex_lock(&pk3->mutex);
    zip_file_t *packed = zip_fopen_index(pk3->zip, entry->position, 0);
    const char *fault =
        packed ? unpack(packed, data, entry->size) : describe(zip_get_error(pk3->zip));
    if (packed)
        zip_fclose(packed);
    mutex_unlock(&pk3->mutex);
    return fault;
}
