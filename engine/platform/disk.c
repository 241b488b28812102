#include "engine/platform/disk.h"

#include "engine/platform/listings.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static mode_t mode_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mode : 0;
}

bool disk_is_file(const char *path) {
    return S_ISREG(mode_of(path));
}

bool disk_is_folder(const char *path) {
    return S_ISDIR(mode_of(path));
}

bool disk_exists(const char *path) {
    return mode_of(path) != 0;
}

bool disk_is_same(const char *path, const char *other) {
    struct stat a, b;
    return path && other && stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

Hash disk_stamp(const struct stat *status) {
    const int64_t facts[] = {(int64_t)status->st_dev, (int64_t)status->st_ino, status->st_size,
                             status->st_ctim.tv_sec, status->st_ctim.tv_nsec};
    return hash_bytes((Hash){0}, facts, sizeof facts);
}

char *disk_expand_home(const char *path) {
    const char *home = strncmp(path, "~/", 2) == 0 ? getenv("HOME") : NULL;
    return home ? string_format("%s%s", home, path + 1) : string_copy(path);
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

Strings disk_list(const char *folder) {
    Strings names = {0};
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (entry->d_name[0] != '.')
            MUST_PUSH(names, string_copy(entry->d_name));
    if (listing)
        closedir(listing);
    strings_sort_unique(&names);
    return names;
}

static int compare_to_name(const void *name, const void *item) {
    return text_compare_nocase(name, *(char *const *)item);
}

const char *sorted_name(const Strings *names, const char *name) {
    if (names->count == 0)
        return NULL;
    char *const *found = bsearch(name, names->items, names->count, sizeof(char *), compare_to_name);
    return found ? *found : NULL;
}

void disk_list_as(const char *folder, const char *prefix, Strings *names) {
    Strings found = disk_list(folder);
    for (size_t i = 0; i < found.count; i++) {
        char *path = string_format("%s/%s", folder, found.items[i]);
        MUST_PUSH(*names,
                  string_format("%s%s%s", prefix, found.items[i], disk_is_folder(path) ? "/" : ""));
        free(path);
    }
    strings_free(&found);
}

// Folders may differ only in case (gfx and GFX), so each one that fits is tried.
static char *match_loosely(const char *folder, const char *name) {
    const size_t length = strcspn(name, "/");
    char *found = NULL;
    char *part = string_prefix(name, length);
    Strings spellings = folder_spellings(folder, part);
    for (size_t i = 0; !found && i < spellings.count; i++) {
        char *path = string_format("%s/%s", folder, spellings.items[i]);
        if (name[length])
            found = disk_match(path, name + length + 1);
        else if (disk_exists(path))
            found = string_copy(path);
        free(path);
    }
    strings_free(&spellings);
    free(part);
    return found;
}

char *disk_match(const char *folder, const char *name) {
    char *exact = string_format("%s/%s", folder, name);
    if (disk_exists(exact))
        return exact;
    free(exact);
    return match_loosely(folder, name);
}
