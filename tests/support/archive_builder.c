#include "tests/support/archive_builder.h"

#include "tests/support/check.h"

#include <libdeflate.h>

enum { VERSION_NEEDED = 45, MADE_ON_UNIX = 3 << 8, NAME_IS_UTF8 = 1 << 11 };
enum { STORED = 0, DEFLATED = 8, FIRST_OF_1980 = 1 << 5 | 1 };
enum { FILE_MODE = 0100644, LINK_MODE = 0120777 };

Writer build_pak(const char *name, Writer contents) {
    Writer file = {0};
    char padded[56] = {0};
    memcpy(padded, name, strlen(name) + 1);
    write_text(&file, "PACK");
    write_u32(&file, 12 + (uint32_t)contents.size);
    write_u32(&file, 64);
    write_bytes(&file, contents.data, contents.size);
    write_bytes(&file, padded, sizeof padded);
    write_u32(&file, 12);
    write_u32(&file, (uint32_t)contents.size);
    writer_free(&contents);
    return file;
}

// Gives the shorter of the deflated data and the data itself.
static Writer pack_data(const void *data, size_t size) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    uint8_t *deflated = malloc(size + 1);
    require(compressor && deflated, "out of memory");
    const size_t deflated_size =
        size > 1 ? libdeflate_deflate_compress(compressor, data, size, deflated, size - 1) : 0;
    Writer packed = {0};
    write_bytes(&packed, deflated_size ? deflated : data, deflated_size ? deflated_size : size);
    libdeflate_free_compressor(compressor);
    free(deflated);
    return packed;
}

// Writes the fields that both of a file's headers have, up to the length of the name.
static void write_common_fields(Writer *header, const char *name, uint32_t crc, bool is_deflated,
                                const uint32_t sizes[2]) {
    write_u16(header, VERSION_NEEDED);
    write_u16(header, NAME_IS_UTF8);
    write_u16(header, is_deflated ? DEFLATED : STORED);
    write_u32(header, FIRST_OF_1980 << 16);
    write_u32(header, crc);
    write_u32(header, sizes[0]);
    write_u32(header, sizes[1]);
    write_u16(header, (uint32_t)strlen(name));
}

static void add_with_mode(ZipBuilder *zip, const char *name, const void *data, size_t size,
                          uint32_t mode) {
    Writer packed = pack_data(data, size);
    const uint32_t crc = libdeflate_crc32(0, data, size), offset = (uint32_t)zip->file.size;
    const uint32_t sizes[] = {(uint32_t)packed.size, (uint32_t)size};
    write_text(&zip->file, "PK\3\4");
    write_common_fields(&zip->file, name, crc, packed.size < size, sizes);
    write_u16(&zip->file, 0); // no extra field
    write_text(&zip->file, name);
    write_bytes(&zip->file, packed.data, packed.size);

    if (zip->is_zip64) {
        write_u16(&zip->extra, 1); // the field's id
        write_u16(&zip->extra, 3 * sizeof(uint64_t));
        write_u64(&zip->extra, size);
        write_u64(&zip->extra, packed.size);
        write_u64(&zip->extra, offset);
    }
    write_text(&zip->directory, "PK\1\2");
    write_u16(&zip->directory, MADE_ON_UNIX | VERSION_NEEDED);
    write_common_fields(&zip->directory, name, crc, packed.size < size,
                        zip->is_zip64 ? (uint32_t[]){UINT32_MAX, UINT32_MAX} : sizes);
    write_u16(&zip->directory, (uint32_t)zip->extra.size);
    write_bytes(&zip->directory, (uint8_t[6]){0}, 6); // no comment, the first disk, binary
    write_u32(&zip->directory, mode << 16);
    write_u32(&zip->directory, zip->is_zip64 ? UINT32_MAX : offset);
    write_text(&zip->directory, name);
    write_bytes(&zip->directory, zip->extra.data, zip->extra.size);
    zip->count++;
    writer_free(&zip->extra);
    writer_free(&packed);
}

void zip_builder_add(ZipBuilder *zip, const char *name, const void *data, size_t size) {
    add_with_mode(zip, name, data, size, FILE_MODE);
}

void zip_builder_add_link(ZipBuilder *zip, const char *name, const char *target) {
    add_with_mode(zip, name, target, strlen(target), LINK_MODE);
}

static void write_zip64_end(Writer *file, const ZipBuilder *zip, uint64_t directory_offset) {
    const uint64_t offset = file->size;
    write_text(file, "PK\6\6");
    write_u64(file, 44); // the size of the rest of the record
    write_u16(file, VERSION_NEEDED);
    write_u16(file, VERSION_NEEDED);
    write_u64(file, 0); // all on the first disk
    write_u64(file, zip->count);
    write_u64(file, zip->count);
    write_u64(file, zip->directory.size);
    write_u64(file, directory_offset);
    write_text(file, "PK\6\7");
    write_u32(file, 0);
    write_u64(file, offset);
    write_u32(file, 1); // the count of disks
}

Writer zip_builder_end(ZipBuilder *zip) {
    Writer file = zip->file;
    const uint32_t offset = (uint32_t)file.size, see_zip64 = zip->is_zip64 ? UINT32_MAX : 0;
    write_bytes(&file, zip->directory.data, zip->directory.size);
    if (zip->is_zip64)
        write_zip64_end(&file, zip, offset);
    write_text(&file, "PK\5\6");
    write_u32(&file, 0); // all on the first disk
    write_u16(&file, zip->count | see_zip64);
    write_u16(&file, zip->count | see_zip64);
    write_u32(&file, (uint32_t)zip->directory.size | see_zip64);
    write_u32(&file, offset | see_zip64);
    write_u16(&file, 0); // no comment
    writer_free(&zip->directory);
    *zip = (ZipBuilder){0};
    return file;
}
