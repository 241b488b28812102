#include "engine/tools/pack_list.h"

#include "engine/platform/disk.h"

enum { MAX_FOLDER_DEPTH = 32 };

// A folder that is being listed. The chain of its parents reveals a link that leads in a circle.
typedef struct ListedFolder {
    Hash identity;
    const struct ListedFolder *parent; // null for the pack's own folder
} ListedFolder;

static void list_entry(Pack *pack, const char *name, const ListedFolder *parent);

static bool is_circular_or_too_deep(const ListedFolder *folder) {
    int depth = 0;
    for (const ListedFolder *above = folder->parent; above; above = above->parent)
        if (hash_equal(above->identity, folder->identity) || ++depth > MAX_FOLDER_DEPTH)
            return true;
    return false;
}

static void list_folder(Pack *pack, const char *name, const char *path,
                        const ListedFolder *folder) {
    Strings entries = {0};
    if (is_circular_or_too_deep(folder))
        pack_refuse(pack, name, "it links to a folder above it, or lies over 32 folders deep");
    else if (!disk_read_folder(path, &entries))
        pack_refuse(pack, name, disk_error());
    strings_drop_hidden(&entries);
    for (size_t i = 0; i < entries.count; i++) {
        char *inner = tool_path_in(name, entries.items[i]);
        list_entry(pack, inner, folder);
        free(inner);
    }
    strings_free(&entries);
}

static void list_entry(Pack *pack, const char *name, const ListedFolder *parent) {
    const ToolJob *job = pack->job;
    char *path = tool_path_in(job->input, name);
    const FileStatus status = disk_status(path);
    if (status.kind == FILE_MISSING)
        pack_refuse(pack, name, disk_error());
    else if (strpbrk(name, ":\\"))
        pack_refuse(pack, name, "a name in a pack cannot hold a colon or a backslash");
    else if (status.kind == FILE_FOLDER)
        list_folder(pack, name, path, &(ListedFolder){status.identity, parent});
    else if (status.kind != FILE_PLAIN)
        pack_refuse(pack, name, "not a plain file");
    else if (disk_is_same(job->output, path) || disk_is_same(job->flags->header, path))
        log_print(job->log, "%s: left out, as it is this command's output", path);
    else
        MUST_PUSH(pack->names, string_copy(name));
    free(path);
}

// Names that differ only in letter case become neighbours, in a fixed order.
static int compare_names(const void *first, const void *second) {
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    return text_equal_nocase(a, b) ? strcmp(a, b) : text_compare_nocase(a, b);
}

void pack_list(Pack *pack) {
    list_entry(pack, "", NULL);
    char **names = pack->names.items;
    if (!names)
        return;
    qsort(names, pack->names.count, sizeof(char *), compare_names);
    for (size_t i = 1; i < pack->names.count; i++) {
        if (!text_equal_nocase(names[i - 1], names[i]))
            continue;
        char *cause = string_format("only its letter case tells it from %s", names[i - 1]);
        pack_refuse(pack, names[i], cause);
        free(cause);
    }
}
