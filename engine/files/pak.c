#include "engine/files/pak.h"

#include "common/reader.h"

enum { MAGIC_BYTES = 4, NAME_BYTES = 56, RECORD_BYTES = 64 };

bool is_pak(const OpenFile *file) {
    char magic[MAGIC_BYTES];
    return disk_read_at(file, 0, magic, sizeof magic) && memcmp(magic, "PACK", sizeof magic) == 0;
}

const char *pak_list(const OpenFile *file, ArchiveDirectory *directory) {
    uint8_t bytes[RECORD_BYTES];
    if (!disk_read_at(file, MAGIC_BYTES, bytes, 2 * sizeof(uint32_t)))
        return ARCHIVE_IS_DAMAGED;
    Reader header = reader_over(bytes, sizeof bytes);
    const uint64_t start = read_u32(&header);
    const uint64_t size = read_u32(&header);
    if (size % RECORD_BYTES != 0 || start + size > disk_size_of(file))
        return ARCHIVE_IS_DAMAGED;
    if (size > MOST_DIRECTORY_BYTES)
        return ARCHIVE_IS_TOO_LARGE;
    for (uint64_t offset = start; offset < start + size; offset += RECORD_BYTES) {
        if (!disk_read_at(file, offset, bytes, RECORD_BYTES))
            return ARCHIVE_IS_DAMAGED;
        Reader record = reader_over(bytes, RECORD_BYTES);
        const char *name = (const char *)read_bytes(&record, NAME_BYTES);
        ArchiveEntry *entry = archive_directory_add(directory, name, NAME_BYTES);
        if (entry) {
            entry->position = read_u32(&record);
            entry->size = read_u32(&record);
        }
    }
    return NULL;
}
