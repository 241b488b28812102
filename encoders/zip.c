#include "encoders/zip.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum {
    COMPRESSION_LEVEL = 9,
    MOST_FILES = UINT16_MAX - 1, // the last value, like that of a size, stands for "see Zip64"
    HEADERS_BYTES = 128,         // a file's two, and the end record, without the names
    VERSION_NEEDED = 20,
    MADE_ON_UNIX = 3 << 8,
    NAMES_ARE_UTF8 = 1 << 11,
    METHOD_STORED = 0,
    METHOD_DEFLATED = 8,
    FIRST_DAY = 1 << 5 | 1, // 1 January 1980
    PLAIN_FILE_MODE = 0100644,
};

// Data that would shrink by less than a sixteenth, as most images do, is quicker to load as it is.
// Gives 0 for that.
static size_t deflate_data(const void *data, size_t size, uint8_t **packed, bool *failed) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    *packed = malloc(size + 1);
    *failed |= !compressor || !*packed;
    const size_t packed_size =
        *failed ? 0
                : libdeflate_deflate_compress(compressor, data, size, *packed, size - size / 16);
    libdeflate_free_compressor(compressor);
    return packed_size;
}

bool zip_add(Zip *zip, const char *name, const void *data, size_t size) {
    const size_t length = strlen(name), start = zip->file.size;
    if (zip->count == MOST_FILES || length > UINT16_MAX ||
        (uint64_t)start + zip->directory.size + size + 2 * length + HEADERS_BYTES > UINT32_MAX)
        return false;
    uint8_t *packed;
    const size_t packed_size = deflate_data(data, size, &packed, &zip->file.failed);
    const size_t stored_size = packed_size ? packed_size : size;

    Writer fields = {0}; // that both headers have
    write_u16(&fields, VERSION_NEEDED);
    write_u16(&fields, NAMES_ARE_UTF8);
    write_u16(&fields, packed_size ? METHOD_DEFLATED : METHOD_STORED);
    write_u32(&fields, FIRST_DAY << 16);
    write_u32(&fields, libdeflate_crc32(0, data, size));
    write_u32(&fields, (uint32_t)stored_size);
    write_u32(&fields, (uint32_t)size);
    write_u32(&fields, (uint32_t)length); // and no extra field

    write_text(&zip->file, "PK\3\4");
    write_bytes(&zip->file, fields.data, fields.size);
    write_text(&zip->file, name);
    write_bytes(&zip->file, packed_size ? packed : data, stored_size);

    write_text(&zip->directory, "PK\1\2");
    write_u16(&zip->directory, MADE_ON_UNIX | VERSION_NEEDED);
    write_bytes(&zip->directory, fields.data, fields.size);
    write_bytes(&zip->directory, (uint8_t[6]){0}, 6); // no comment, the first disk, binary
    write_u32(&zip->directory, (uint32_t)PLAIN_FILE_MODE << 16);
    write_u32(&zip->directory, (uint32_t)start);
    write_text(&zip->directory, name);

    zip->file.failed |= fields.failed;
    zip->count++;
    writer_free(&fields);
    free(packed);
    return true;
}

Writer zip_end(Zip *zip) {
    Writer file = zip->file;
    const size_t start = file.size;
    file.failed |= zip->directory.failed;
    write_bytes(&file, zip->directory.data, zip->directory.size);
    write_text(&file, "PK\5\6");
    write_u32(&file, 0); // all on one disk
    write_u16(&file, zip->count);
    write_u16(&file, zip->count);
    write_u32(&file, (uint32_t)zip->directory.size);
    write_u32(&file, (uint32_t)start);
    write_u16(&file, 0); // no comment
    writer_free(&zip->directory);
    *zip = (Zip){0};
    return file;
}
