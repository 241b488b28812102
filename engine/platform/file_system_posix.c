// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for st_mtimespec
#define _DARWIN_C_SOURCE

#include "engine/platform/file_system.h"

#include "common/index.h"
#include "engine/base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

enum { PRIVATE_MODE = 0600, DEFAULT_MODE = 0666, FOLDER_MODE = 0777 };

// Takes the outcome of a system call, and keeps the reason if it failed.
static bool check(bool succeeded) {
    return succeeded || disk_fail(strerror(errno));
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

bool disk_check_writable(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    const bool is_allowed = check(faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) == 0);
    if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || (!is_allowed && errno == EACCES))
        return disk_fail("the file is read-only");
    return is_allowed;
}

void disk_touch(const char *path) {
    utimensat(AT_FDCWD, path, NULL, 0);
}

bool disk_remove(const char *path) {
    return check(unlink(path) == 0);
}

bool native_was_denied(void) {
    return errno == EACCES;
}

NativeFile native_open(const char *path, FileStatus *status) {
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat system;
    if (check(descriptor >= 0) && check(fstat(descriptor, &system) == 0)) {
        *status = status_from(&system);
        return descriptor;
    }
    if (descriptor >= 0)
        close(descriptor);
    return NO_FILE;
}

bool native_read_at(NativeFile file, uint64_t offset, void *buffer, size_t *size) {
    ssize_t count;
    do
        count = pread((int)file, buffer, *size, (off_t)offset);
    while (count < 0 && errno == EINTR);
    *size = (size_t)MAX(count, 0);
    return check(count >= 0);
}

// Only root may give a file away, but a user may still set its group. Some file systems, such as
// FAT, keep neither owners nor modes, so a failure here does not stop the save.
static void copy_permissions(int descriptor, const struct stat *model) {
    enum { PERMISSION_BITS = 07777 };
    if (fchown(descriptor, model->st_uid, model->st_gid) != 0)
        check(fchown(descriptor, (uid_t)-1, model->st_gid) == 0);
    fchmod(descriptor, model->st_mode & PERMISSION_BITS);
}

static NativeFile open_to_write(const char *path, int flags, mode_t mode) {
    const int descriptor = open(path, O_WRONLY | O_CLOEXEC | flags, mode);
    return check(descriptor >= 0) ? descriptor : NO_FILE;
}

// Nobody else may open the file before it has its model's mode.
NativeFile native_create(const char *path, const char *model) {
    struct stat status;
    const bool has_model = model && stat(model, &status) == 0;
    const NativeFile file =
        open_to_write(path, O_CREAT | O_EXCL, model && !has_model ? DEFAULT_MODE : PRIVATE_MODE);
    if (file != NO_FILE && has_model)
        copy_permissions((int)file, &status);
    return file;
}

NativeFile native_open_device(const char *path) {
    return open_to_write(path, 0, 0);
}

bool native_write(NativeFile file, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = write((int)file, (const uint8_t *)data + done, size - done);
        if (!check(count >= 0 || errno == EINTR))
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

bool native_rewind(NativeFile file) {
    return check(lseek((int)file, 0, SEEK_SET) == 0);
}

bool native_sync(NativeFile file) {
    return check(fsync((int)file) == 0);
}

bool native_close(NativeFile file) {
    return check(close((int)file) == 0);
}

bool native_rename(const char *path, const char *new_path) {
    return check(rename(path, new_path) == 0);
}

bool native_make_folder(const char *path) {
    return mkdir(path, FOLDER_MODE) == 0 || disk_fail(strerror(errno == EEXIST ? ENOTDIR : errno));
}

char *native_link_target(const char *path) {
    char target[PATH_MAX];
    const ssize_t length = readlink(path, target, sizeof target);
    return length > 0 ? string_format("%.*s", (int)length, target) : NULL;
}

bool native_list(const char *folder, ListDetail detail, EntryVisitor *visit, void *data) {
    DIR *listing = opendir(folder);
    if (!listing)
        return check(false);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        struct stat system;
        const bool is_known =
            detail == LIST_STAMPS && fstatat(dirfd(listing), entry->d_name, &system, 0) == 0;
        const FileStatus status = is_known ? status_from(&system) : (FileStatus){0};
        visit(data, entry->d_name, &status);
    }
    closedir(listing);
    return true;
}
