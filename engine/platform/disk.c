#include "engine/platform/disk.h"

#include "common/index.h"

#include <stdatomic.h>

static const char OUT_OF_MEMORY[] = "Cannot allocate memory";

struct OpenFile {
    NativeFile native;
    uint64_t size;
    uint8_t *bytes; // owned; if it is not null, it is the file, and `native` is unused
};

// A pipe or a device might never end, and even opening one may block.
static bool check_is_plain(FileKind kind) {
    if (kind == FILE_FOLDER)
        return disk_fail("it is a folder");
    return kind == FILE_SPECIAL ? disk_fail("not a plain file") : kind == FILE_PLAIN;
}

static bool open_plain(const char *path, OpenFile *file) {
    FileStatus status;
    *file = (OpenFile){.native = native_open(path, &status)};
    if (file->native == NO_FILE)
        return false;
    file->size = status.size;
    if (!check_is_plain(status.kind))
        native_close(file->native);
    return status.kind == FILE_PLAIN;
}

OpenFile *disk_open(const char *path) {
    OpenFile file;
    return open_plain(path, &file) ? memcpy(must(malloc(sizeof file)), &file, sizeof file) : NULL;
}

OpenFile *disk_open_bytes(void *bytes, size_t size) {
    OpenFile *file = must(malloc(sizeof *file));
    *file = (OpenFile){.size = size, .bytes = bytes};
    return file;
}

void disk_close(OpenFile *file) {
    if (file && file->bytes)
        free(file->bytes);
    else if (file)
        native_close(file->native);
    free(file);
}

uint64_t disk_size_of(const OpenFile *file) {
    return file->size;
}

// Reads until `*size` bytes have come or the file ends, and sets `*size` to the count.
static bool read_up_to(const OpenFile *file, uint64_t offset, uint8_t *buffer, size_t *size) {
    if (file->bytes) {
        offset = MIN(offset, file->size);
        *size = (size_t)MIN(*size, file->size - offset);
        memcpy(buffer, file->bytes + offset, *size);
        return true;
    }
    size_t done = 0;
    for (size_t count = 1; count > 0 && done < *size; done += count) {
        count = *size - done;
        if (!native_read_at(file->native, offset + done, buffer + done, &count))
            return false;
    }
    *size = done;
    return true;
}

bool disk_read_at(const OpenFile *file, uint64_t offset, void *buffer, size_t size) {
    size_t count = size;
    return read_up_to(file, offset, buffer, &count) &&
           (count == size || disk_fail("it ends early"));
}

static wisp_status unreadable(wisp_file *file) {
    file->cause = disk_error();
    return WISP_ERROR_READ;
}

static wisp_status read_whole(const OpenFile *source, size_t max_size, wisp_file *file) {
    if (source->size > max_size)
        return WISP_ERROR_LIMIT;
    size_t size = (size_t)source->size;
    uint8_t *data = malloc(size + 1);
    if (!data)
        return WISP_ERROR_MEMORY;
    if (!read_up_to(source, 0, data, &size)) {
        free(data);
        return unreadable(file);
    }
    file->data = data;
    file->size = size;
    return WISP_OK;
}

wisp_status disk_read(const char *path, size_t max_size, wisp_file *file) {
    const FileKind kind = disk_status(path).kind;
    if (kind == FILE_MISSING && !native_was_denied())
        return WISP_ERROR_NOT_FOUND;
    OpenFile source;
    if (!check_is_plain(kind) || !open_plain(path, &source))
        return unreadable(file);
    const wisp_status status = read_whole(&source, max_size, file);
    native_close(source.native);
    return status;
}

// Another process may make the folder at any moment.
static bool make_folder(const char *path) {
    if (disk_is_folder(path) || native_make_folder(path))
        return true;
    const char *cause = disk_error();
    return disk_is_folder(path) || disk_fail(cause);
}

// Makes every folder of the path whose name is followed by a slash.
static bool make_folders_above(const char *path) {
    char *walked = string_copy(path);
    bool made = true;
    for (char *slash = walked + path_root_length(path); made && (slash = strchr(slash, '/'));) {
        *slash = '\0';
        made = make_folder(walked);
        *slash++ = '/';
    }
    free(walked);
    return made;
}

bool disk_make_folders(const char *path) {
    return make_folders_above(path) && make_folder(path);
}

// The temporary file's name differs for each process and call. Processes in different containers
// may have one id, so the time is part of it too.
static char *temporary_path(const char *path) {
    static atomic_uint call_count;
    const Hash unique = hash_number(hash_number(number_key(system_process_id()), call_count++),
                                    (uint64_t)system_time());
    return string_format("%s.tmp%.8s", path, hash_digits(unique).text);
}

// The path at the end of a chain of symbolic links, where no file need be yet. Null if the chain
// has no end. The caller frees it.
static char *follow_links(const char *path) {
    enum { MOST_LINKS = 40 };
    char *current = string_copy(path);
    for (int i = 0; i <= MOST_LINKS; i++) {
        char *target = native_link_target(current);
        if (!target)
            return current;
        const char *slash = path_is_absolute(target) ? NULL : strrchr(current, '/');
        char *next =
            string_format("%.*s%s", slash ? (int)(slash + 1 - current) : 0, current, target);
        free(target);
        free(current);
        current = next;
    }
    free(current);
    disk_fail("Too many levels of symbolic links");
    return NULL;
}

struct DraftFile {
    char *path, *temporary;
    NativeFile native;
};

void disk_discard(DraftFile *file) {
    if (!file)
        return;
    const char *cause = disk_error();
    if (file->native != NO_FILE)
        native_close(file->native);
    disk_remove(file->temporary);
    disk_fail(cause);
    free(file->path);
    free(file->temporary);
    free(file);
}

// `model` is as for native_create. This takes ownership of the path, which may be null.
static DraftFile *create_draft(char *path, const char *model) {
    if (!path)
        return NULL;
    DraftFile *file = must(malloc(sizeof *file));
    *file = (DraftFile){path, temporary_path(path), NO_FILE};
    if (make_folders_above(path))
        file->native = native_create(file->temporary, model);
    if (file->native != NO_FILE)
        return file;
    disk_discard(file);
    return NULL;
}

static bool write_parts(NativeFile file, const ByteRange *parts, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!native_write(file, parts[i].data, parts[i].size))
            return false;
    return true;
}

// Puts the draft in place if all of it was written, and frees it either way.
static bool finish_draft(DraftFile *file, bool is_written) {
    bool replaced = false;
    if (is_written) {
        replaced = native_close(file->native) && native_rename(file->temporary, file->path);
        file->native = NO_FILE;
    }
    disk_discard(file);
    return replaced;
}

// A device must not be renamed away, so it is written in place.
static bool write_to_device(const char *path, const Writer *bytes) {
    const NativeFile device = native_open_device(path);
    if (device == NO_FILE)
        return false;
    const bool written = native_write(device, bytes->data, bytes->size);
    return native_close(device) && written;
}

static bool replace_like(const char *path, const Writer *bytes, bool durable, const char *model) {
    if (bytes->failed)
        return disk_fail(OUT_OF_MEMORY);
    if (text_ends_with_nocase(path, "/") || disk_is_folder(path))
        return disk_fail("Is a directory");
    if (disk_status(path).kind == FILE_SPECIAL)
        return write_to_device(path, bytes);
    DraftFile *file = create_draft(disk_check_writable(path) ? follow_links(path) : NULL, model);
    return file && finish_draft(file, native_write(file->native, bytes->data, bytes->size) &&
                                          (!durable || native_sync(file->native)));
}

bool disk_replace(const char *path, const Writer *bytes, bool durable) {
    return replace_like(path, bytes, durable, path);
}

bool disk_write_backup(const char *path, const Writer *bytes, const char *original) {
    return replace_like(path, bytes, true, original);
}

bool disk_replace_private(const char *path, const ByteRange *parts, size_t count) {
    DraftFile *file = create_draft(string_copy(path), NULL);
    return file && finish_draft(file, write_parts(file->native, parts, count));
}

DraftFile *disk_create(const char *path) {
    const FileKind kind = text_ends_with_nocase(path, "/") ? FILE_FOLDER : disk_status(path).kind;
    const bool may_replace =
        kind == FILE_MISSING || (check_is_plain(kind) && disk_check_writable(path));
    return create_draft(may_replace ? follow_links(path) : NULL, path);
}

bool disk_append(DraftFile *file, Writer *bytes) {
    const size_t size = bytes->size;
    bytes->size = 0;
    return bytes->failed ? disk_fail(OUT_OF_MEMORY) : native_write(file->native, bytes->data, size);
}

bool disk_commit(DraftFile *file, ByteRange header) {
    return finish_draft(file, native_rewind(file->native) && write_parts(file->native, &header, 1));
}

static void add_name(void *names, const char *name, const FileStatus *status) {
    (void)status;
    MUST_PUSH(*(Strings *)names, string_copy(name));
}

bool disk_read_folder(const char *folder, Strings *names) {
    const bool listed = native_list(folder, LIST_NAMES, add_name, names);
    strings_sort(names);
    return listed;
}
