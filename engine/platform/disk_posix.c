#include "engine/platform/disk.h"

#include "common/index.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

const char *disk_error(void) {
    return strerror(errno);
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
    return stat(path, &status) == 0 ? status_from(&status) : (FileStatus){0};
}

bool disk_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

static wisp_status unreadable(wisp_file *file, const char *cause) {
    file->cause = cause;
    return WISP_ERROR_READ;
}

static wisp_status read_stream(FILE *stream, size_t size, wisp_file *file) {
    void *data = malloc(size + 1);
    if (!data)
        return WISP_ERROR_MEMORY;
    file->size = fread(data, 1, size, stream);
    if (ferror(stream)) {
        free(data);
        return unreadable(file, strerror(errno));
    }
    file->data = data;
    return WISP_OK;
}

wisp_status disk_read(const char *path, size_t max_size, wisp_file *file) {
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == EACCES ? unreadable(file, strerror(errno)) : WISP_ERROR_NOT_FOUND;
    if (!S_ISREG(status.st_mode)) // a pipe or a device might never end
        return unreadable(file, S_ISDIR(status.st_mode) ? "it is a folder" : "not a plain file");
    if ((uint64_t)status.st_size > max_size)
        return WISP_ERROR_LIMIT;
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return unreadable(file, strerror(errno));
    const wisp_status result = read_stream(stream, (size_t)status.st_size, file);
    fclose(stream);
    return result;
}

// Makes every folder that ends at a slash.
static bool make_folders_above(const char *path) {
    char *walked = string_copy(path);
    bool made = true;
    for (char *slash = walked; made && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        made = disk_is_folder(walked) || mkdir(walked, 0777) == 0 || disk_is_folder(walked);
        *slash = '/';
    }
    const int cause = errno == EEXIST ? ENOTDIR : errno;
    free(walked);
    errno = cause;
    return made;
}

bool disk_make_folders(const char *path) {
    char *inside = string_format("%s/", path);
    const bool made = make_folders_above(inside);
    free(inside);
    return made;
}

static bool write_whole(const char *path, const Writer *bytes, bool durable) {
    FILE *stream = fopen(path, "wb");
    if (!stream)
        return false;
    const bool written = fwrite(writer_text(bytes), 1, bytes->size, stream) == bytes->size &&
                         fflush(stream) == 0 && (!durable || fsync(fileno(stream)) == 0);
    const int cause = errno;
    const bool closed = fclose(stream) == 0;
    errno = written ? errno : cause;
    return written && closed;
}

bool disk_replace(const char *path, const Writer *bytes, bool durable) {
    if (bytes->failed || text_ends_with_nocase(path, "/")) {
        errno = bytes->failed ? ENOMEM : EISDIR;
        return false;
    }
    if (disk_exists(path) && !disk_is_file(path)) // a device must not be renamed away
        return write_whole(path, bytes, false);
    char *linked = realpath(path, NULL); // a symbolic link stays one
    const char *target = linked ? linked : path;
    char *temporary = string_format("%s.%ld.tmp", target, (long)getpid());
    const bool replaced = make_folders_above(target) && write_whole(temporary, bytes, durable) &&
                          rename(temporary, target) == 0;
    const int cause = errno;
    if (!replaced)
        remove(temporary);
    free(temporary);
    free(linked);
    errno = cause;
    return replaced;
}

bool disk_read_folder(const char *folder, Strings *names) {
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            MUST_PUSH(*names, string_copy(entry->d_name));
    closedir(listing);
    strings_sort(names);
    return true;
}
