#include "engine/level/file_groups.h"

#include "engine/files/folders.h"
#include "engine/files/letter_case.h"
#include "engine/level/sprite_names.h"
#include "engine/maps/painted/painted.h"
#include "engine/services/sprite_lookup.h"

// A search of a folder's subfolders stops at these, in case the user picks a whole disk.
enum { DEEPEST_SUBFOLDER = 6, MOST_ENTRIES_SEARCHED = 1 << 17 };

void file_groups_free(FileGroups *groups) {
    for (size_t i = 0; i < groups->list.count; i++) {
        free(groups->list.items[i].sprite);
        free(groups->list.items[i].first_file);
    }
    free(groups->list.items);
    index_free(&groups->by_sprite);
}

static void add_to_group(FileGroups *groups, const char *sprite, const char *file) {
    const size_t place = index_find(&groups->by_sprite, exact_name_key(sprite));
    if (place < groups->list.count) {
        groups->list.items[place].file_count++;
        return;
    }
    MUST_PUSH(groups->list, (FileGroup){string_copy(sprite), string_copy(file), 1});
    MUST(index_push(&groups->by_sprite, exact_name_key(sprite)));
}

static char *folder_of(const char *name) {
    return string_prefix(name, (size_t)(text_base_name(name) - name));
}

static char *find_in_any_case(const SearchPath *files, const char *name) {
    if (!path_is_absolute(name))
        return search_path_find(files, name);
    char *folder = path_parent(name), *found = match_any_case(folder, text_base_name(name));
    free(folder);
    return found;
}

// A picture loads the JSON of the same stem as its sheet, as hero.webp loads hero.json, and such a
// sprite goes by the picture's name. An Aseprite file has frames of its own, and loads no sheet.
// This gives the picture's name for such a JSON, and a copy of any other name.
static char *prefer_picture(const SearchPath *files, const char *name) {
    const bool is_json = text_ends_with_nocase(name, ".json") && !is_settings_file(name);
    const char *extension;
    char *found = NULL;
    for (uint32_t i = 0; is_json && !found && (extension = wisp_picture_extension(i)); i++) {
        char *picture =
            string_format("%.*s%s", (int)(strlen(name) - strlen(".json")), name, extension);
        found = is_aseprite_file(picture) ? NULL : find_in_any_case(files, picture);
        free(picture);
    }
    return found ? found : string_copy(name);
}

// Whether a file that is no part of another sprite is worth showing.
static bool can_be_shown(const char *name) {
    if (text_ends_with_nocase(name, ".dat"))
        return text_starts_with_nocase(text_base_name(name), "PeopleSprites");
    return (is_sprite_file(name) && !is_settings_file(name)) ||
           wisp_classify_name(name) == WISP_NAME_COLLECTION;
}

// Two parallel lists. An owner is the sprite that the file is a part of, or null.
typedef struct OwnedFiles {
    Strings names, owners;
} OwnedFiles;

static void note_owner(void *owners, uint32_t index, const char *sprite) {
    char **owner = &((Strings *)owners)->items[index];
    free(*owner);
    *owner = string_copy(sprite);
}

static OwnedFiles find_owners(const FileGroups *groups, const char *root, const Strings *names) {
    OwnedFiles owned = {0};
    for (size_t i = 0; i < names->count; i++) {
        MUST_PUSH(owned.names, prefer_picture(groups->files, names->items[i]));
        MUST_PUSH(owned.owners, NULL);
    }
    if (names->count > 0)
        wisp_find_owners(groups->library, root, (const char *const *)owned.names.items,
                         (uint32_t)names->count, note_owner, &owned.owners);
    return owned;
}

// Adds the folder of each Doom mod among the files, with a slash after it. A mod keeps its lumps in
// sprites/, and its other pictures are textures and the like.
static void find_mod_folders(const OwnedFiles *owned, const char *root, Strings *mods) {
    for (size_t i = 0; i < owned->names.count; i++) {
        const char *owner = owned->owners.items[i];
        if (!owner || !wisp_inner_name(owner))
            continue;
        char *outer = sprite_outer_name(owner), *lumps = path_join(outer, "sprites/");
        if (strlen(outer) > strlen(root) && text_starts_with_nocase(owned->names.items[i], lumps))
            MUST_PUSH(*mods, path_join(outer, ""));
        free(lumps);
        free(outer);
    }
    strings_sort_unique(mods);
}

static bool lies_in_any(const char *name, const Strings *folders) {
    for (size_t i = 0; i < folders->count; i++)
        if (text_starts_with_nocase(name, folders->items[i]))
            return true;
    return false;
}

// Only the first `shown_alone` files are added even if they are no part of a larger sprite. It
// frees the lists.
static void add_owned(FileGroups *groups, OwnedFiles *owned, const char *root, size_t shown_alone) {
    Strings mods = {0};
    find_mod_folders(owned, root, &mods);
    for (size_t i = 0; i < owned->names.count; i++) {
        const char *name = owned->names.items[i], *owner = owned->owners.items[i];
        if (!(owner && wisp_inner_name(owner)) && lies_in_any(name, &mods))
            continue;
        // A folder's or a collection's settings are no reason to show it.
        const bool is_settings =
            owner && text_ends_with_nocase(name, ".json") && !text_ends_with_nocase(owner, ".json");
        char *sprite = owner && !is_settings ? prefer_picture(groups->files, owner) : NULL;
        if (sprite || (!owner && i < shown_alone && can_be_shown(name)))
            add_to_group(groups, sprite ? sprite : name, name);
        free(sprite);
    }
    strings_free(&mods);
    strings_free(&owned->names);
    strings_free(&owned->owners);
}

void file_groups_add(FileGroups *groups, const char *root, const Strings *names) {
    OwnedFiles owned = find_owners(groups, root, names);
    add_owned(groups, &owned, root, names->count);
}

static void forget_short_runs(OwnedFiles *owned, size_t fewest_frames) {
    FileGroups runs = {0};
    for (size_t i = 0; i < owned->owners.count; i++)
        if (owned->owners.items[i] && is_frame_pattern(owned->owners.items[i]))
            add_to_group(&runs, owned->owners.items[i], "");
    for (size_t i = 0; i < owned->owners.count; i++) {
        char **owner = &owned->owners.items[i];
        const size_t run =
            *owner ? index_find(&runs.by_sprite, exact_name_key(*owner)) : INDEX_NONE;
        if (run < runs.list.count && runs.list.items[run].file_count < fewest_frames) {
            free(*owner);
            *owner = NULL;
        }
    }
    file_groups_free(&runs);
}

static void add_picked_from_folder(FileGroups *groups, const char *folder, const Strings *paths,
                                   size_t fewest_frames) {
    OwnedFiles owned = find_owners(groups, folder, paths);
    forget_short_runs(&owned, fewest_frames);
    for (size_t i = 0; i < paths->count; i++) // A picked file is loaded whatever it is called.
        if (!owned.owners.items[i] && !can_be_shown(owned.names.items[i]) &&
            (paths->count == 1 || !is_settings_file(owned.names.items[i])))
            add_to_group(groups, paths->items[i], paths->items[i]);
    add_owned(groups, &owned, folder, paths->count);
}

void file_groups_add_picked(FileGroups *groups, const Strings *paths, size_t fewest_frames) {
    for (size_t first = 0, end = 0; first < paths->count; first = end) {
        char *folder = folder_of(paths->items[first]);
        while (end < paths->count && text_starts_with_nocase(paths->items[end], folder) &&
               text_base_name(paths->items[end]) == paths->items[end] + strlen(folder))
            end++;
        const Strings neighbours = {.items = paths->items + first, .count = end - first};
        add_picked_from_folder(groups, folder, &neighbours, fewest_frames);
        free(folder);
    }
}

// Adds the names of the folder's files, and those of its subfolders to `subfolders`.
static void list_entries(const SearchPath *files, const char *folder, Strings *names,
                         Strings *subfolders) {
    Strings entries = {0};
    folder_list_names(files, folder, &entries);
    strings_sort_nocase(&entries);
    for (size_t i = 0; i < entries.count; i++) {
        Strings *list = text_ends_with_nocase(entries.items[i], "/") ? subfolders : names;
        MUST_PUSH(*list, entries.items[i]);
    }
    free(entries.items);
}

void file_groups_add_folder(FileGroups *groups, const char *folder) {
    Strings names = {0}, folders = {0};
    char *slashed = path_join(folder, ""), *root = folder_of(folder);
    list_entries(groups->files, slashed, &names, &folders);
    const size_t at_top = names.count;
    for (size_t depth = 0, next = 0; depth < DEEPEST_SUBFOLDER; depth++)
        for (const size_t end = folders.count;
             next < end && names.count + folders.count < MOST_ENTRIES_SEARCHED; next++)
            list_entries(groups->files, folders.items[next], &names, &folders);
    if (names.count > at_top)
        strings_sort_nocase(
            &(Strings){.items = names.items + at_top, .count = names.count - at_top});
    OwnedFiles owned = find_owners(groups, root, &names);
    add_owned(groups, &owned, root, at_top);
    strings_free(&folders);
    strings_free(&names);
    free(slashed);
    free(root);
}

typedef struct CollectionSprites {
    const char *collection;
    Strings *names;
} CollectionSprites;

static void add_inner_name(void *user, const char *inner_name) {
    const CollectionSprites *sprites = user;
    MUST_PUSH(*sprites->names, string_format("%s:%s", sprites->collection, inner_name));
}

static wisp_status read_file(void *files, const char *name, size_t max_size, wisp_file *file) {
    return folder_read_file(files, name, max_size, file);
}

static void release_file(void *files, const wisp_file *file) {
    (void)files;
    free((void *)file->data);
}

static wisp_status list_folder(void *files, const char *name, wisp_add_entry *add, void *listing) {
    return folder_serve_listing(files, name, add, listing);
}

// The library here has no log, because a WAD of textures or a zip of other things is no mistake.
bool collection_add_sprites(const SearchPath *files, const char *name, Strings *sprites) {
    const wisp_host host = {.user = (void *)files,
                            .read_file = read_file,
                            .release_file = release_file,
                            .list_folder = list_folder};
    wisp_library *library;
    MUST(wisp_create_library(&host, &library) == WISP_OK);
    const size_t count = sprites->count;
    if (wisp_inspect_name(library, name) == WISP_NAME_COLLECTION)
        wisp_list_collection(library, name, add_inner_name, &(CollectionSprites){name, sprites});
    wisp_destroy_library(library);
    return sprites->count > count;
}

static void add_sprites_in_folder(const Services *services, const char *folder, Strings *sprites) {
    FileGroups groups = file_groups_create(services);
    file_groups_add_folder(&groups, folder);
    for (size_t i = 0; i < groups.list.count; i++) {
        const char *name = groups.list.items[i].sprite;
        if (strcmp(name, folder) == 0 && wisp_classify_name(name) != WISP_NAME_OTHER)
            MUST_PUSH(*sprites, path_join(name, ""));
        else if (wisp_classify_name(name) == WISP_NAME_COLLECTION)
            collection_add_sprites(&services->files, name, sprites);
        else
            MUST_PUSH(*sprites, string_copy(name));
    }
    file_groups_free(&groups);
}

void container_add_sprites(const Services *services, const char *name, Strings *sprites) {
    if (!collection_add_sprites(&services->files, name, sprites) && is_mod_archive_name(name))
        add_sprites_in_folder(services, name, sprites);
}

void sprites_add_named(const Services *services, const char *typed, Lookup lookup,
                       Strings *sprites) {
    char *name = services_sprite_name(services, typed, lookup);
    const size_t count = sprites->count;
    const bool has_slash = strlen(name) > 1 && text_ends_with_nocase(name, "/");
    char *folder = string_prefix(name, strlen(name) - has_slash);
    if (has_slash || folder_exists(&services->files, name))
        add_sprites_in_folder(services, folder, sprites);
    free(folder);
    if (sprites->count == count && !is_sprite_file(name))
        container_add_sprites(services, name, sprites);
    if (sprites->count == count)
        MUST_PUSH(*sprites, string_copy(name));
    free(name);
}
