// What a simple host gives wisp: a way to read and list files, here in one folder, and a log.
#ifndef EXAMPLES_FILES_H
#define EXAMPLES_FILES_H

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wisp/sprite.h>

enum { ENTRY_BYTES = 257 }; // the longest name in a folder, a slash and the terminator

static wisp_status fail_to_read(wisp_file *file, const char *cause) {
    file->cause = cause;
    return WISP_ERROR_READ;
}

static wisp_status read_whole(FILE *stream, size_t max_size, wisp_file *file) {
    // A folder can be opened, and claims an enormous size. Only reading from it fails.
    if (getc(stream) == EOF && ferror(stream))
        return fail_to_read(file, strerror(errno));
    const long size = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    if (size < 0 || fseek(stream, 0, SEEK_SET) != 0)
        return fail_to_read(file, strerror(errno));
    if ((size_t)size > max_size)
        return WISP_ERROR_LIMIT;
    void *data = malloc((size_t)size + 1);
    if (!data)
        return WISP_ERROR_MEMORY;
    if (fread(data, 1, (size_t)size, stream) != (size_t)size) {
        const char *cause = ferror(stream) ? strerror(errno) : "it shrank while it was read";
        free(data);
        return fail_to_read(file, cause);
    }
    file->data = data;
    file->size = (size_t)size;
    return WISP_OK;
}

// A name can come from inside a settings file, so the host must not let it leave its own folders.
static bool may_leave_folder(const char *name) {
    return strstr(name, "../") || strstr(name, "..\\");
}

static wisp_status read_file(void *folder, const char *name, size_t max_size, wisp_file *file) {
    char path[4096];
    if (may_leave_folder(name))
        return fail_to_read(file, "the name may lead out of the folder");
    if (snprintf(path, sizeof path, "%s/%s", (const char *)folder, name) >= (int)sizeof path)
        return fail_to_read(file, "the name is too long");
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return errno == ENOENT || errno == ENOTDIR ? WISP_ERROR_NOT_FOUND
                                                   : fail_to_read(file, strerror(errno));
    const wisp_status status = read_whole(stream, max_size, file);
    fclose(stream);
    return status;
}

static void release_file(void *folder, const wisp_file *file) {
    (void)folder;
    free((void *)file->data);
}

// This is optional. With it, a folder of numbered frames loads as one sprite.
static wisp_status list_folder(void *folder, const char *name, wisp_add_entry *add, void *listing) {
    char path[4096];
    const int length = snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
    if (may_leave_folder(name) || length >= (int)sizeof path - ENTRY_BYTES)
        return WISP_ERROR_READ;
    DIR *stream = opendir(path);
    if (!stream)
        return errno == ENOENT || errno == ENOTDIR ? WISP_ERROR_NOT_FOUND : WISP_ERROR_READ;
    for (const struct dirent *entry; (entry = readdir(stream));) {
        struct stat facts;
        snprintf(path + length, ENTRY_BYTES, "%.255s/", entry->d_name);
        if (stat(path, &facts) != 0) // with the slash, only a folder is found
            path[strlen(path) - 1] = '\0';
        if (!add(listing, path + length))
            break;
    }
    closedir(stream);
    return WISP_OK;
}

static void print_message(void *folder, wisp_log_level level, const char *message) {
    (void)folder;
    fprintf(level == WISP_LOG_INFO ? stdout : stderr, "%s\n", message);
}

// Returns null if memory runs out. The folder's name must outlive the library.
static wisp_library *open_library(char *folder) {
    const wisp_host host = {.user = folder,
                            .read_file = read_file,
                            .release_file = release_file,
                            .log = print_message,
                            .list_folder = list_folder};
    wisp_library *library;
    return wisp_create_library(&host, &library) == WISP_OK ? library : NULL;
}

#endif
