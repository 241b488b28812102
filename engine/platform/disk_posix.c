#include "engine/platform/disk.h"

#include "common/index.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PRIVATE_MODE = 0600, DEFAULT_MODE = 0666, FOLDER_MODE = 0777 };

static _Thread_local const char *last_error = "no error";

const char *disk_error(void) {
    return last_error;
}

static bool fail(const char *cause) {
    last_error = cause;
    return false;
}

// Takes the outcome of a system call, and keeps the reason if it failed.
static bool check(bool succeeded) {
    return succeeded || fail(strerror(errno));
}

static int64_t nanoseconds(struct timespec time) {
    const int64_t billion = 1000000000, latest = INT64_MAX / billion - 1;
    return CLAMP(time.tv_sec, 0, latest) * billion + time.tv_nsec;
}

static FileStatus status_from(const struct stat *system) {
    FileStatus status = {.kind = S_ISREG(system->st_mode)   ? FILE_PLAIN
                                 : S_ISDIR(system->st_mode) ? FILE_FOLDER
                                                            : FILE_SPECIAL,
                         .size = (uint64_t)system->st_size,
                         .identity = hash_number(number_key(system->st_dev), system->st_ino),
                         .modified = nanoseconds(system->st_mtim),
                         .changed = nanoseconds(system->st_ctim)};
    status.stamp = hash_number(hash_number(status.identity, status.size), (uint64_t)status.changed);
    return status;
}

FileStatus disk_status(const char *path) {
    struct stat status;
    return check(stat(path, &status) == 0) ? status_from(&status) : (FileStatus){0};
}

bool disk_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

struct OpenFile {
    int descriptor;
    uint64_t size;
    uint8_t *bytes; // owned; if it is not null, it is the file, and there is no descriptor
};

// A pipe or a device might never end, and even opening one may block.
static bool check_is_plain(FileKind kind) {
    if (kind == FILE_FOLDER)
        return fail("it is a folder");
    return kind == FILE_SPECIAL ? fail("not a plain file") : kind == FILE_PLAIN;
}

static bool open_plain(const char *path, OpenFile *file) {
    *file = (OpenFile){.descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
    if (!check(file->descriptor >= 0))
        return false;
    struct stat status;
    if (!check(fstat(file->descriptor, &status) == 0) ||
        !check_is_plain(status_from(&status).kind)) {
        close(file->descriptor);
        return false;
    }
    file->size = (uint64_t)status.st_size;
    return true;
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
        close(file->descriptor);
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
    while (done < *size) {
        const ssize_t count =
            pread(file->descriptor, buffer + done, *size - done, (off_t)(offset + done));
        if (count == 0)
            break;
        if (!check(count > 0 || errno == EINTR))
            return false;
        done += (size_t)MAX(count, 0);
    }
    *size = done;
    return true;
}

bool disk_read_at(const OpenFile *file, uint64_t offset, void *buffer, size_t size) {
    size_t count = size;
    return read_up_to(file, offset, buffer, &count) && (count == size || fail("it ends early"));
}

static wisp_status unreadable(wisp_file *file) {
    file->cause = last_error;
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
    if (kind == FILE_MISSING && errno != EACCES)
        return WISP_ERROR_NOT_FOUND;
    OpenFile source;
    if (!check_is_plain(kind) || !open_plain(path, &source))
        return unreadable(file);
    const wisp_status status = read_whole(&source, max_size, file);
    close(source.descriptor);
    return status;
}

static bool make_folder(const char *path) {
    if (disk_is_folder(path) || mkdir(path, FOLDER_MODE) == 0)
        return true;
    const int cause = errno == EEXIST ? ENOTDIR : errno;
    return disk_is_folder(path) || fail(strerror(cause)); // Another process may have made it.
}

// Makes every folder of the path whose name is followed by a slash.
static bool make_folders_above(const char *path) {
    char *walked = string_copy(path);
    bool made = true;
    for (char *slash = walked; made && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        made = make_folder(walked);
        *slash = '/';
    }
    free(walked);
    return made;
}

bool disk_make_folders(const char *path) {
    return make_folders_above(path) && make_folder(path);
}

// What is to be written, and how.
typedef struct NewFile {
    const ByteRange *parts;
    size_t part_count;
    mode_t mode;              // which the umask narrows
    const struct stat *model; // if it is not null, the file then takes its owner, group and mode
    bool is_durable;
} NewFile;

static bool write_range(int descriptor, ByteRange range) {
    for (size_t done = 0; done < range.size;) {
        const ssize_t count =
            write(descriptor, (const uint8_t *)range.data + done, range.size - done);
        if (!check(count >= 0 || errno == EINTR))
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

// Only root may give a file away, but a user may still set its group. Some file systems, such as
// FAT, keep neither owners nor modes, so a failure here does not stop the save.
static void copy_permissions(int descriptor, const struct stat *model) {
    enum { PERMISSION_BITS = 07777 };
    if (fchown(descriptor, model->st_uid, model->st_gid) != 0)
        check(fchown(descriptor, (uid_t)-1, model->st_gid) == 0);
    fchmod(descriptor, model->st_mode & PERMISSION_BITS);
}

static bool write_file(const char *path, int open_flags, const NewFile *file) {
    const int descriptor = open(path, O_WRONLY | O_CLOEXEC | open_flags, file->mode);
    if (!check(descriptor >= 0))
        return false;
    bool written = true;
    for (size_t i = 0; written && i < file->part_count; i++)
        written = write_range(descriptor, file->parts[i]);
    if (written && file->model)
        copy_permissions(descriptor, file->model);
    written = written && (!file->is_durable || check(fsync(descriptor) == 0));
    const bool closed = close(descriptor) == 0;
    return written && check(closed);
}

// The temporary file's name differs for each process and call. Processes in different containers
// may have one id, so the time is part of it too.
static char *temporary_path(const char *path) {
    static atomic_uint call_count;
    const Hash unique = hash_number(hash_number(number_key((uint64_t)getpid()), call_count++),
                                    (uint64_t)system_time());
    return string_format("%s.tmp%.8s", path, hash_digits(unique).text);
}

static bool write_and_rename(const char *path, const NewFile *file) {
    char *temporary = temporary_path(path);
    const bool replaced = make_folders_above(path) &&
                          write_file(temporary, O_CREAT | O_EXCL, file) &&
                          check(rename(temporary, path) == 0);
    if (!replaced)
        unlink(temporary);
    free(temporary);
    return replaced;
}

bool disk_check_writable(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    const bool is_allowed = check(faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) == 0);
    if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || (!is_allowed && errno == EACCES))
        return fail("the file is read-only");
    return is_allowed;
}

// The path at the end of a chain of symbolic links, where no file need be yet. Null if the chain
// has no end. The caller frees it.
static char *follow_links(const char *path) {
    enum { MOST_LINKS = 40 };
    char *current = string_copy(path);
    for (int i = 0; i <= MOST_LINKS; i++) {
        char target[PATH_MAX];
        const ssize_t length = readlink(current, target, sizeof target);
        if (length <= 0)
            return current;
        const char *slash = target[0] == '/' ? NULL : strrchr(current, '/');
        char *next = string_format("%.*s%.*s", slash ? (int)(slash + 1 - current) : 0, current,
                                   (int)length, target);
        free(current);
        current = next;
    }
    free(current);
    fail(strerror(ELOOP));
    return NULL;
}

static bool replace_like(const char *path, const Writer *bytes, bool durable, const char *model) {
    if (bytes->failed || text_ends_with_nocase(path, "/"))
        return fail(strerror(bytes->failed ? ENOMEM : EISDIR));
    NewFile file = {&(ByteRange){bytes->data, bytes->size}, 1, .mode = DEFAULT_MODE};
    if (disk_exists(path) && !disk_is_file(path)) // A device must not be renamed away.
        return write_file(path, 0, &file);
    file.is_durable = durable;
    struct stat status;
    if (stat(model, &status) == 0) {
        file.model = &status;
        file.mode = PRIVATE_MODE; // Nobody else may open it before it has its final mode.
    }
    char *target = disk_check_writable(path) ? follow_links(path) : NULL;
    const bool replaced = target && write_and_rename(target, &file);
    free(target);
    return replaced;
}

bool disk_replace(const char *path, const Writer *bytes, bool durable) {
    return replace_like(path, bytes, durable, path);
}

bool disk_write_backup(const char *path, const Writer *bytes, const char *original) {
    return replace_like(path, bytes, true, original);
}

bool disk_replace_private(const char *path, const ByteRange *parts, size_t count) {
    return write_and_rename(path, &(NewFile){parts, count, .mode = PRIVATE_MODE});
}

struct DraftFile {
    char *path, *temporary;
    int descriptor;
};

void disk_discard(DraftFile *file) {
    if (!file)
        return;
    if (file->descriptor >= 0)
        close(file->descriptor);
    unlink(file->temporary);
    free(file->path);
    free(file->temporary);
    free(file);
}

DraftFile *disk_create(const char *path) {
    const FileKind kind = text_ends_with_nocase(path, "/") ? FILE_FOLDER : disk_status(path).kind;
    const bool may_replace =
        kind == FILE_MISSING || (check_is_plain(kind) && disk_check_writable(path));
    char *target = may_replace ? follow_links(path) : NULL;
    if (!target)
        return NULL;
    DraftFile *file = must(malloc(sizeof *file));
    *file = (DraftFile){target, temporary_path(target), -1};
    struct stat model;
    const bool has_model = stat(target, &model) == 0;
    if (make_folders_above(target)) {
        file->descriptor = open(file->temporary, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL,
                                has_model ? PRIVATE_MODE : DEFAULT_MODE);
        check(file->descriptor >= 0);
    }
    if (file->descriptor < 0) {
        disk_discard(file);
        return NULL;
    }
    if (has_model)
        copy_permissions(file->descriptor, &model);
    return file;
}

bool disk_append(DraftFile *file, Writer *bytes) {
    const ByteRange range = {bytes->data, bytes->size};
    bytes->size = 0;
    return bytes->failed ? fail(strerror(ENOMEM)) : write_range(file->descriptor, range);
}

bool disk_commit(DraftFile *file, ByteRange header) {
    const bool written =
        check(lseek(file->descriptor, 0, SEEK_SET) == 0) && write_range(file->descriptor, header);
    const bool closed = close(file->descriptor) == 0;
    file->descriptor = -1;
    const bool replaced =
        written && check(closed) && check(rename(file->temporary, file->path) == 0);
    disk_discard(file);
    return replaced;
}

void disk_touch(const char *path) {
    utimensat(AT_FDCWD, path, NULL, 0);
}

bool disk_remove(const char *path) {
    return check(unlink(path) == 0);
}

bool disk_read_folder(const char *folder, Strings *names) {
    DIR *listing = opendir(folder);
    if (!listing)
        return check(false);
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            MUST_PUSH(*names, string_copy(entry->d_name));
    closedir(listing);
    strings_sort(names);
    return true;
}
