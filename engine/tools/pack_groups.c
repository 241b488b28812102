#include "engine/tools/pack_groups.h"

#include "engine/level/file_groups.h"

// An archive inside another is not mounted, so only a name such as mod.pk3:TROO can reach into it.
static bool keeps_archive(const Pack *pack, const SearchPath *folder, const char *name) {
    Strings sprites = {0};
    const bool has_sprites = collection_add_sprites(folder, name, &sprites);
    char *path = tool_path_in(pack->job->input, name);
    if (!has_sprites)
        log_warning(pack->job->log, "%s: left out, as an archive inside another is never mounted",
                    path);
    else if (!strchr(name, '/'))
        log_warning(pack->job->log,
                    "%s: packed for its sprites, such as %s, but it will no longer be mounted",
                    path, sprites.items[0]);
    free(path);
    strings_free(&sprites);
    return has_sprites;
}

void pack_drop_archives(Pack *pack, const SearchPath *folder) {
    size_t kept = 0;
    for (size_t i = 0; i < pack->names.count; i++) {
        char *name = pack->names.items[i];
        if (!is_archive_name(name) || keeps_archive(pack, folder, name))
            pack->names.items[kept++] = name;
        else
            free(name);
    }
    pack->names.count = kept;
}

// A folder at the top of a game, such as gfx/ or textures/, is never itself one sprite.
static void group_by_top_folder(const Strings *names, FileGroups *groups) {
    for (size_t first = 0, end = 0; first < names->count; first = end) {
        const char *name = names->items[first], *slash = strchr(name, '/');
        char *root = string_prefix(name, slash ? (size_t)(slash + 1 - name) : 0);
        while (end < names->count && (slash ? text_starts_with_nocase(names->items[end], root)
                                            : !strchr(names->items[end], '/')))
            end++;
        file_groups_add(groups, root,
                        &(Strings){.items = names->items + first, .count = end - first});
        free(root);
    }
}

void pack_find_groups(Pack *pack, const SearchPath *folder, const wisp_library *library,
                      Strings *sprites) {
    FileGroups groups = {.files = folder, .library = library};
    group_by_top_folder(&pack->names, &groups);
    for (size_t i = 0; i < groups.list.count; i++) {
        const char *name = groups.list.items[i].sprite;
        dictionary_set(&pack->whole_sprites, name, "");
        if (!strings_find_sorted(&pack->names, name))
            MUST_PUSH(*sprites, string_copy(name));
        else if (is_mod_archive_name(name))
            collection_add_sprites(folder, name, sprites);
    }
    file_groups_free(&groups);
}
