// `wisp pack`: listing the folder and writing the archive.
#include "engine/tools/pack.h"

#include "encoders/zip.h"
#include "engine/base/numbers.h"
#include "engine/platform/disk.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

enum { DEEPEST_FOLDER = 32 };

void pack_refuse(Pack *pack, const char *name, const char *cause) {
    char *path = tool_path_in(pack->job->input, name);
    log_write(pack->job->log, LOG_ERROR, "%s: %s", path, cause);
    free(path);
    dictionary_set(&pack->refused, name, "");
    pack->bad_count++;
}

// The folders above the one being listed.
typedef struct Trail {
    struct stat status;
    const struct Trail *above;
    int depth;
} Trail;

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_file_at(const struct stat *status, const char *path) {
    struct stat other;
    return path && stat(path, &other) == 0 && is_same_file(status, &other);
}

static void list_folder(Pack *pack, const char *name, const Trail *trail);

static void list_entry(Pack *pack, const char *name, const Trail *above) {
    const ToolJob *job = pack->job;
    char *path = tool_path_in(job->input, name);
    Trail trail = {.above = above, .depth = above ? above->depth + 1 : 0};
    if (stat(path, &trail.status) != 0)
        pack_refuse(pack, name, strerror(errno));
    else if (strpbrk(name, ":\\"))
        pack_refuse(pack, name, "a name in a pack cannot hold a colon or a backslash");
    else if (S_ISDIR(trail.status.st_mode))
        list_folder(pack, name, &trail);
    else if (!S_ISREG(trail.status.st_mode))
        pack_refuse(pack, name, "not a plain file");
    else if (is_file_at(&trail.status, job->output) ||
             is_file_at(&trail.status, job->flags->header))
        log_print(job->log, "%s: left out, as it is this command's output", path);
    else if (is_archive_name(name))
        log_warning(job->log, "%s: left out, as an archive inside another is never read", path);
    else
        MUST_PUSH(pack->names, string_copy(name));
    free(path);
}

static void list_folder(Pack *pack, const char *name, const Trail *trail) {
    bool is_endless = trail->depth > DEEPEST_FOLDER;
    for (const Trail *above = trail->above; above; above = above->above)
        is_endless |= is_same_file(&above->status, &trail->status);
    if (is_endless) {
        pack_refuse(pack, name, "it links to a folder above it, or lies over 32 folders deep");
        return;
    }
    char *path = tool_path_in(pack->job->input, name);
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0)
        pack_refuse(pack, name, strerror(errno));
    for (int i = 0; i < count; i++) {
        char *inner = tool_path_in(name, entries[i]->d_name);
        if (entries[i]->d_name[0] != '.')
            list_entry(pack, inner, trail);
        free(inner);
        free(entries[i]);
    }
    free(entries);
    free(path);
}

static int compare_names(const void *first, const void *second) {
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    return text_equal_nocase(a, b) ? strcmp(a, b) : text_compare_nocase(a, b);
}

static void list_files(Pack *pack) {
    list_entry(pack, "", NULL);
    char **names = pack->names.items;
    if (!names) {
        if (pack->bad_count == 0)
            pack_refuse(pack, "", "there is nothing in it to pack");
        return;
    }
    qsort(names, pack->names.count, sizeof(char *), compare_names);
    for (size_t i = 1; i < pack->names.count; i++) {
        if (!text_equal_nocase(names[i - 1], names[i]))
            continue;
        char *cause = string_format("only its letter case tells it from %s", names[i - 1]);
        pack_refuse(pack, names[i], cause);
        free(cause);
    }
}

static Writer make_archive(Pack *pack) {
    Zip zip = {0};
    for (size_t i = 0; i < pack->names.count && pack->bad_count == 0; i++) {
        const char *name = pack->names.items[i];
        char *path = tool_path_in(pack->job->input, name);
        wisp_file file = {0};
        const wisp_status status = disk_read(path, UINT32_MAX - 1, &file);
        if (status == WISP_ERROR_LIMIT ||
            (status == WISP_OK && !zip_add(&zip, name, file.data, file.size)))
            pack_refuse(pack, name, "the pack is over the limit of 65,534 files or 4 GiB");
        else if (status != WISP_OK)
            pack_refuse(pack, name, file.cause ? file.cause : "cannot read the file");
        free((void *)file.data);
        free(path);
    }
    return zip_end(&zip);
}

static bool save_outputs(Pack *pack, const Writer *archive) {
    const ToolJob *job = pack->job;
    Writer header = constants_write(&pack->constants);
    const bool saved = tool_save(job, job->output, archive) &&
                       (!job->flags->header || tool_save(job, job->flags->header, &header));
    writer_free(&header);
    if (saved)
        log_print(job->log, "%s: %zu file%s with %zu sprite%s, %zu bytes", job->output,
                  pack->names.count, plural(pack->names.count), pack->sprite_count,
                  plural(pack->sprite_count), archive->size);
    return saved;
}

bool tool_pack_accepts(const Flags *flags) {
    const char *output = flags->files.items[2];
    if (!text_ends_with_nocase(output, ".pk3"))
        return usage_error("%s: pack writes a .pk3", output);
    return !flags->header || !is_archive_name(flags->header) ||
           usage_error("%s: --header names a C header, such as names.h", flags->header);
}

bool tool_pack(const ToolJob *job) {
    if (!disk_is_folder(job->input))
        return log_error(job->log, "%s: no such folder", job->input);
    Pack pack = {.job = job};
    list_files(&pack);
    pack_check(&pack);
    Writer archive = make_archive(&pack);
    const bool packed = pack.bad_count == 0
                            ? save_outputs(&pack, &archive)
                            : log_error(job->log, "%s: not written, for %zu fault%s", job->output,
                                        pack.bad_count, plural(pack.bad_count));
    writer_free(&archive);
    strings_free(&pack.names);
    dictionary_free(&pack.refused);
    constants_free(&pack.constants);
    return packed;
}
