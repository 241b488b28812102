#include "engine/files/pk3_directory.h"

#include "common/reader.h"

// The signatures of a zip's records.
#define LOCAL_HEADER "PK\3\4"
#define CENTRAL_HEADER "PK\1\2"
#define END_RECORD "PK\5\6"
#define ZIP64_END_RECORD "PK\6\6"
#define ZIP64_LOCATOR "PK\6\7"

enum { SIGNATURE_BYTES = 4, END_BYTES = 22, ZIP64_END_BYTES = 56, LOCATOR_BYTES = 20 };
// The end records lie within this distance of the end, as the last one's comment is under 64 KiB.
enum { TAIL_BYTES = 66 << 10 };

// Where the central directory is.
typedef struct CentralDirectory {
    uint64_t count, size;
    uint64_t offset; // from the start of the zip, which may lie after the start of the file
} CentralDirectory;

// Leaves the reader on the last record that has the signature, `size` bytes, and ends by `end`.
static bool find_last(Reader *tail, size_t end, const char *signature, size_t size) {
    for (; end >= size; end--) {
        tail->position = end - size;
        if (reader_has(tail, tail->position, signature))
            return true;
    }
    return false;
}

// Leaves the reader where the directory ends, which is on the first of the end records.
static bool read_end_records(Reader *tail, CentralDirectory *central) {
    if (!find_last(tail, tail->size, END_RECORD, END_BYTES))
        return false;
    const size_t locator = tail->position - LOCATOR_BYTES;
    const bool is_zip64 = reader_has(tail, locator, ZIP64_LOCATOR);
    if (is_zip64 && !find_last(tail, locator, ZIP64_END_RECORD, ZIP64_END_BYTES))
        return false;
    Reader record = *tail;
    read_bytes(&record, is_zip64 ? 32 : 10); // up to the count of files on all disks
    central->count = is_zip64 ? read_u64(&record) : read_u16(&record);
    central->size = is_zip64 ? read_u64(&record) : read_u32(&record);
    central->offset = is_zip64 ? read_u64(&record) : read_u32(&record);
    return true;
}

static bool find_directory(const OpenFile *file, CentralDirectory *central, Pk3View *view) {
    const size_t size = (size_t)MIN(disk_size_of(file), TAIL_BYTES);
    const uint64_t start = disk_size_of(file) - size;
    uint8_t *bytes = must(malloc(size + 1));
    Reader tail = reader_over(bytes, size);
    const bool has_end = disk_read_at(file, start, bytes, size) && read_end_records(&tail, central);
    free(bytes);
    const uint64_t end = start + tail.position;
    if (!has_end || central->size > end || central->offset > end - central->size)
        return false;
    view->data_start = end - central->size - central->offset;
    view->data_size = central->offset;
    return true;
}

// One file's record in the central directory. The pointers lead into the directory's bytes.
typedef struct CentralHeader {
    uint16_t made_by, version_needed, flags, method;
    uint32_t crc, packed_size, size, attributes, offset;
    uint16_t name_length, extra_length;
    const uint8_t *name, *extra;
} CentralHeader;

static bool read_header(Reader *reader, CentralHeader *header) {
    const bool has_signature = reader_has(reader, reader->position, CENTRAL_HEADER);
    read_bytes(reader, SIGNATURE_BYTES);
    header->made_by = read_u16(reader);
    header->version_needed = read_u16(reader);
    header->flags = read_u16(reader);
    header->method = read_u16(reader);
    read_u32(reader); // the time and date
    header->crc = read_u32(reader);
    header->packed_size = read_u32(reader);
    header->size = read_u32(reader);
    header->name_length = read_u16(reader);
    header->extra_length = read_u16(reader);
    const uint16_t comment_length = read_u16(reader);
    read_u32(reader); // the disk and the internal attributes
    header->attributes = read_u32(reader);
    header->offset = read_u32(reader);
    header->name = read_bytes(reader, header->name_length);
    header->extra = read_bytes(reader, header->extra_length);
    read_bytes(reader, comment_length);
    return has_signature && !reader->failed;
}

// A field whose bits are all set stands for a 64-bit value in the extra field, which is then kept.
static void write_header(Writer *writer, const CentralHeader *header) {
    const bool is_zip64 = header->packed_size == UINT32_MAX || header->size == UINT32_MAX ||
                          header->offset == UINT32_MAX;
    const uint16_t extra_length = is_zip64 ? header->extra_length : 0;
    write_text(writer, CENTRAL_HEADER);
    write_u16(writer, header->made_by);
    write_u16(writer, header->version_needed);
    write_u16(writer, 0); // the flags
    write_u16(writer, header->method);
    write_u32(writer, 0); // the time and date
    write_u32(writer, header->crc);
    write_u32(writer, header->packed_size);
    write_u32(writer, header->size);
    write_u16(writer, 0); // the length of the name
    write_u16(writer, extra_length);
    write_bytes(writer, (uint8_t[10]){0}, 10); // the length of the comment, the disk, attributes
    write_u32(writer, header->offset);
    write_bytes(writer, header->extra, extra_length);
}

// Only some systems keep a Unix mode in the upper half of the attributes.
static bool is_link(const CentralHeader *header) {
    enum { UNIX = 3, BEOS = 16, MACOS = 19, TYPE_BITS = 0170000, LINK_TYPE = 0120000 };
    const int system = header->made_by >> 8;
    return (system == UNIX || system == BEOS || system == MACOS) && header->size > 0 &&
           (header->attributes >> 16 & TYPE_BITS) == LINK_TYPE;
}

static bool is_usable(const OpenFile *file, const Pk3View *view, const CentralHeader *header) {
    enum { ENCRYPTED = 1 };
    char signature[SIGNATURE_BYTES];
    if (header->flags & ENCRYPTED || is_link(header))
        return false;
    return header->offset == UINT32_MAX ||
           (disk_read_at(file, view->data_start + header->offset, signature, sizeof signature) &&
            memcmp(signature, LOCAL_HEADER, sizeof signature) == 0);
}

// The zeros in front of the records keep all else out of libzip's search for an end record. The
// Zip64 form holds any count and offset.
static void write_end_records(Pk3View *view, uint64_t count) {
    enum { ZIP64_VERSION = 45 };
    Writer *writer = &view->directory;
    const uint64_t size = writer->size;
    for (size_t i = 0; i < TAIL_BYTES >> 10; i++)
        write_bytes(writer, (uint8_t[1 << 10]){0}, 1 << 10);
    const uint64_t record_offset = view->data_size + writer->size;
    write_text(writer, ZIP64_END_RECORD);
    write_u64(writer, ZIP64_END_BYTES - SIGNATURE_BYTES - sizeof(uint64_t));
    write_u16(writer, ZIP64_VERSION); // that made it
    write_u16(writer, ZIP64_VERSION); // that is needed
    write_u64(writer, 0);             // this disk, and the directory's
    write_u64(writer, count);         // on this disk
    write_u64(writer, count);
    write_u64(writer, size);
    write_u64(writer, view->data_size);

    write_text(writer, ZIP64_LOCATOR);
    write_u32(writer, 0); // the record's disk
    write_u64(writer, record_offset);
    write_u32(writer, 1); // the count of disks

    write_text(writer, END_RECORD);
    write_u32(writer, 0);          // this disk, and the directory's
    write_u32(writer, UINT32_MAX); // both counts, which like the next two refer to the Zip64 record
    write_u64(writer, UINT64_MAX); // the directory's size and offset
    write_u16(writer, 0);          // the length of the comment
}

// Some programs store a count of over 65535 files cut to 16 bits, so every header is read.
static bool restate_headers(const OpenFile *file, Reader reader, uint64_t stated_count,
                            Pk3View *view, ArchiveDirectory *directory) {
    uint64_t read_count = 0, written_count = 0;
    for (CentralHeader header; read_header(&reader, &header); read_count++) {
        if (!is_usable(file, view, &header)) {
            directory->skipped_count++;
            continue;
        }
        ArchiveEntry *entry =
            archive_directory_add(directory, (const char *)header.name, header.name_length);
        if (entry) {
            entry->position = written_count++;
            write_header(&view->directory, &header);
        }
    }
    write_end_records(view, written_count);
    return read_count >= stated_count;
}

const char *pk3_list(const OpenFile *file, Pk3View *view, ArchiveDirectory *directory) {
    CentralDirectory central;
    if (!find_directory(file, &central, view))
        return ARCHIVE_IS_DAMAGED;
    if (central.size > MOST_DIRECTORY_BYTES)
        return ARCHIVE_IS_TOO_LARGE;
    const size_t size = (size_t)central.size;
    uint8_t *bytes = malloc(size + 1);
    if (!bytes)
        return "out of memory";
    const bool is_whole =
        disk_read_at(file, view->data_start + view->data_size, bytes, size) &&
        restate_headers(file, reader_over(bytes, size), central.count, view, directory);
    free(bytes);
    return view->directory.failed ? "out of memory" : is_whole ? NULL : ARCHIVE_IS_DAMAGED;
}
