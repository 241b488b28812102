#include "engine/tools/pack_archive.h"

#include "engine/platform/disk.h"

#include <libdeflate.h>
#include <zip.h>

// Past these a zip needs the Zip64 extension, which many engines do not read in a .pk3.
enum { MAX_FILES = UINT16_MAX - 1 };
static const uint64_t MAX_BYTES = UINT32_MAX - 1;
static const char OVER_LIMIT[] = "the pack is over the limit of 65,534 files or 4 GiB";

// Every entry is dated at noon on 1 January 1980, in the format of MS-DOS, and has this Unix mode.
enum { ENTRY_TIME = 12 << 11, ENTRY_DATE = 1 << 5 | 1, ENTRY_MODE = 0100644 };
enum { TRIAL_LEVEL = 1, DEFLATE_LEVEL = 9 };

// A file that would shrink by less than a sixteenth, as most images would, is stored as it is,
// which is quicker to load.
static bool is_worth_deflating(const wisp_file *file) {
    struct libdeflate_compressor *compressor = must(libdeflate_alloc_compressor(TRIAL_LEVEL));
    const size_t room = file->size - file->size / 16;
    void *deflated = malloc(room + 1);
    const bool fits = deflated && libdeflate_deflate_compress(compressor, file->data, file->size,
                                                              deflated, room) > 0;
    free(deflated);
    libdeflate_free_compressor(compressor);
    return fits;
}

// libzip reads the file when the archive is closed, so the files are never all in memory.
static bool add_entry(zip_t *zip, const char *name, const char *path, bool deflates) {
    zip_source_t *source = zip_source_file(zip, path, 0, -1);
    const zip_int64_t index = source ? zip_file_add(zip, name, source, ZIP_FL_ENC_GUESS) : -1;
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    return zip_set_file_compression(zip, index, deflates ? ZIP_CM_DEFLATE : ZIP_CM_STORE,
                                    deflates ? DEFLATE_LEVEL : 0) == 0 &&
           zip_file_set_dostime(zip, index, ENTRY_TIME, ENTRY_DATE, 0) == 0 &&
           zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX,
                                            (uint32_t)ENTRY_MODE << 16) == 0;
}

static void add_entries(Pack *pack, zip_t *zip) {
    uint64_t stored_bytes = 0; // the archive will be at least this large
    for (size_t i = 0; i < pack->names.count && pack->fault_count == 0; i++) {
        const char *name = pack->names.items[i];
        char *path = tool_path_in(pack->job->input, name);
        wisp_file file = {0};
        const wisp_status status = disk_read(path, MAX_BYTES, &file);
        const bool deflates = status == WISP_OK && is_worth_deflating(&file);
        stored_bytes += deflates ? 0 : file.size;
        if (status == WISP_ERROR_LIMIT || stored_bytes > MAX_BYTES || i == MAX_FILES)
            pack_refuse(pack, name, OVER_LIMIT);
        else if (status != WISP_OK)
            pack_refuse(pack, name, file.cause ? file.cause : "cannot read the file");
        else if (!add_entry(zip, name, path, deflates))
            pack_refuse(pack, name, zip_strerror(zip));
        free((void *)file.data);
        free(path);
    }
}

static Writer copy_bytes(zip_source_t *source) {
    Writer bytes = {.failed = zip_source_open(source) != 0};
    uint8_t block[1 << 16];
    for (zip_int64_t size;
         !bytes.failed && (size = zip_source_read(source, block, sizeof block));) {
        bytes.failed = size < 0;
        write_bytes(&bytes, block, (size_t)MAX(size, 0));
    }
    zip_source_close(source);
    return bytes;
}

// The archive is made in memory, so that it is saved in the same way as every other output.
Writer pack_archive(Pack *pack) {
    zip_source_t *memory = must(zip_source_buffer_create(NULL, 0, false, NULL));
    zip_t *zip = must(zip_open_from_source(memory, ZIP_TRUNCATE, NULL));
    zip_source_keep(memory); // closing the archive would free it
    add_entries(pack, zip);
    if (pack->fault_count == 0 && zip_close(zip) != 0)
        pack_refuse(pack, "", zip_strerror(zip));
    if (pack->fault_count > 0)
        zip_discard(zip);
    const Writer bytes = pack->fault_count == 0 ? copy_bytes(memory) : (Writer){0};
    zip_source_free(memory);
    if (bytes.size > MAX_BYTES)
        pack_refuse(pack, "", OVER_LIMIT);
    return bytes;
}
