#include "engine/live/autospawn.h"

#include "engine/level/file_groups.h"
#include "engine/platform/disk.h"
#include "engine/platform/system.h"
#include "engine/services/sprite_lookup.h"

#include <ctype.h>

// A Doom mod may have hundreds of sprites. This many fill the view.
enum { MOST_FROM_A_COLLECTION = 10, FEWEST_DROPPED_FRAMES = 2 };

static const char ART_FOLDER[] = "gfx/";

static Services *services_of(const Autospawn *autospawn) {
    return autospawn->previews.level->services;
}

void autospawn_cancel(Autospawn *autospawn) {
    previews_clear(&autospawn->previews);
    strings_free(&autospawn->arrived);
    strings_free(&autospawn->dropped);
    dictionary_free(&autospawn->unfinished);
}

void autospawn_free(Autospawn *autospawn) {
    autospawn_cancel(autospawn);
    known_files_free(&autospawn->known);
    free(autospawn->unsupported.items);
}

// The same for all frames of a render, as in 0001.exr. It is zero for a name without such a number.
static Hash run_key(const char *name) {
    enum { FEWEST_DIGITS = 3 };
    const char *dot = strrchr(name, '.'), *digits = dot;
    while (digits && digits > name && isdigit((unsigned char)digits[-1]))
        digits--;
    if (!dot || dot - digits < FEWEST_DIGITS)
        return (Hash){0};
    return hash_text(hash_bytes((Hash){0}, name, (size_t)(digits - name)), dot);
}

// Loading a file such as a video or a Photoshop document fails, and logs how to convert it.
static void explain_if_unsupported(Autospawn *autospawn, const char *name) {
    wisp_library *library = services_of(autospawn)->library;
    if (wisp_classify_name(name) != WISP_NAME_UNSUPPORTED || wisp_find_sprite(library, name).id)
        return;
    const Hash run = run_key(name);
    if (!hash_equal(run, (Hash){0}) && hash_equal(run, autospawn->explained_run))
        return;
    autospawn->explained_run = run;
    wisp_sprite sprite;
    wisp_load_sprite(library, name, WISP_LOAD_ON_DEMAND, &sprite);
    MUST_PUSH(autospawn->unsupported, sprite);
}

// Such a sprite is not kept, or the library would repeat the message at each save of the file.
static void release_unsupported(Autospawn *autospawn) {
    wisp_library *library = services_of(autospawn)->library;
    for (size_t i = autospawn->unsupported.count; i-- > 0;) {
        if (wisp_get_state(library, autospawn->unsupported.items[i]) != WISP_STATE_LOADING) {
            wisp_unload_sprite(library, autospawn->unsupported.items[i]);
            ARRAY_REMOVE(autospawn->unsupported, i);
        }
    }
}

static void note_arrival(Autospawn *autospawn, const char *path, bool is_new) {
    char *name = search_path_locate(&services_of(autospawn)->files, path, "", DISK_FIRST);
    if (name && text_starts_with_nocase(name, ART_FOLDER) &&
        (is_new || dictionary_get(&autospawn->unfinished, name))) {
        dictionary_set(&autospawn->unfinished, name, NULL);
        MUST_PUSH(autospawn->arrived, name);
    } else {
        free(name);
    }
}

void autospawn_note_changes(Autospawn *autospawn, const Strings *paths, bool is_enabled) {
    Strings new_paths = {0};
    known_files_update(&autospawn->known, paths, &new_paths);
    for (size_t i = 0; is_enabled && i < paths->count; i++)
        if (wisp_classify_name(paths->items[i]) == WISP_NAME_COLLECTION)
            note_arrival(autospawn, paths->items[i], false);
    for (size_t i = 0; is_enabled && i < new_paths.count; i++)
        note_arrival(autospawn, new_paths.items[i], true);
    strings_free(&new_paths);
}

void autospawn_drop(Autospawn *autospawn, const char *path) {
    char *name = typed_to_absolute(path);
    MUST_PUSH(autospawn->dropped, name ? name : string_copy(path));
}

// One batch of files, on their way to becoming previews.
typedef struct ArrivalBatch {
    Autospawn *autospawn;
    bool is_dropped;
    Index from_collections; // has a collection's name once for each of its sprites in the batch
} ArrivalBatch;

// Counts a sprite of a collection. It returns false for one too many, and says so for the first.
static bool has_room(ArrivalBatch *batch, const char *sprite) {
    const Previews *previews = &batch->autospawn->previews;
    char *collection = sprite_outer_name(sprite);
    const IndexList earlier = index_find_all(&batch->from_collections, name_key(collection));
    if (earlier.count == MOST_FROM_A_COLLECTION)
        log_write(&previews->level->services->log, previews->notice_level,
                  "%s: only its first %d sprites are shown; `stage %s` shows them all", collection,
                  MOST_FROM_A_COLLECTION, collection);
    if (earlier.count <= MOST_FROM_A_COLLECTION)
        MUST(index_push(&batch->from_collections, name_key(collection)));
    free(earlier.items);
    free(collection);
    return earlier.count < MOST_FROM_A_COLLECTION;
}

// A sprite that the library already knows is spawned again only if it was dropped. Either it is
// being shown, or an entity has a placeholder for it, which the new file now replaces.
static void show_sprite(ArrivalBatch *batch, const char *sprite, const char *first_file) {
    const Services *services = services_of(batch->autospawn);
    if (wisp_inner_name(sprite) && !has_room(batch, sprite))
        return;
    const Lookup lookup = path_is_absolute(sprite) ? DISK_FIRST : SEARCH_PATH_ONLY;
    char *name = services_sprite_name(services, sprite, lookup);
    char *file = services_sprite_name(services, first_file, lookup);
    if (batch->is_dropped || !wisp_find_sprite(services->library, name).id)
        previews_add(&batch->autospawn->previews, name, file, batch->is_dropped);
    free(file);
    free(name);
}

// The sprites of a collection all read its file, so each is its own first file.
static void show_group(ArrivalBatch *batch, const FileGroup *group) {
    if (wisp_classify_name(group->sprite) != WISP_NAME_COLLECTION) {
        show_sprite(batch, group->sprite, group->first_file);
        return;
    }
    Services *services = services_of(batch->autospawn);
    services_check_archive(services, group->sprite);
    Strings sprites = {0};
    container_add_sprites(services, group->sprite, &sprites);
    for (size_t i = 0; i < sprites.count; i++)
        show_sprite(batch, sprites.items[i], sprites.items[i]);
    if (sprites.count == 0 && batch->is_dropped)
        log_warning(&services->log, "%s: it holds no sprites", group->sprite);
    else if (sprites.count == 0)
        dictionary_set(&batch->autospawn->unfinished, group->sprite, "");
    strings_free(&sprites);
}

// Frees the groups.
static void show_groups(Autospawn *autospawn, FileGroups *groups, bool is_dropped) {
    ArrivalBatch batch = {.autospawn = autospawn, .is_dropped = is_dropped};
    for (size_t i = 0; i < groups->list.count; i++)
        show_group(&batch, &groups->list.items[i]);
    index_free(&batch.from_collections);
    file_groups_free(groups);
}

void autospawn_drop_sprites(Autospawn *autospawn, const Strings *names) {
    ArrivalBatch batch = {.autospawn = autospawn, .is_dropped = true};
    autospawn->previews.announced = 0;
    for (size_t i = 0; i < names->count; i++)
        show_sprite(&batch, names->items[i], names->items[i]);
    index_free(&batch.from_collections);
}

static Index files_of_loaded_sprites(const SpriteSet *set) {
    Index files = {0};
    for (size_t i = 0; i < set->held.count; i++) {
        const wisp_sprite sprite = set->held.items[i].sprite;
        const bool is_ready = wisp_get_state(set->library, sprite) == WISP_STATE_READY;
        const char *file;
        for (uint32_t k = 0; is_ready && (file = wisp_get_file(set->library, sprite, k)); k++)
            MUST(index_push(&files, name_key(file)));
    }
    return files;
}

// A file that a loaded sprite has taken in, such as one more frame, is on show already.
static void show_arrived(Autospawn *autospawn) {
    Index taken_in = files_of_loaded_sprites(autospawn->previews.level->sprites);
    Strings names = {0};
    for (size_t i = 0; i < autospawn->arrived.count; i++) {
        const char *name = autospawn->arrived.items[i];
        explain_if_unsupported(autospawn, name);
        if (index_find(&taken_in, name_key(name)) == INDEX_NONE)
            MUST_PUSH(names, string_copy(name));
    }
    FileGroups groups = file_groups_create(services_of(autospawn));
    file_groups_add(&groups, ART_FOLDER, &names);
    show_groups(autospawn, &groups, false);
    strings_free(&autospawn->arrived);
    strings_free(&names);
    index_free(&taken_in);
}

static void add_dropped_folder(Autospawn *autospawn, FileGroups *groups, const char *folder) {
    Strings entries = disk_list(folder);
    const size_t found = groups->list.count + autospawn->unsupported.count;
    for (size_t i = 0; i < entries.count; i++) {
        char *path = path_join(folder, entries.items[i]);
        explain_if_unsupported(autospawn, path);
        free(path);
    }
    strings_free(&entries);
    file_groups_add_folder(groups, folder);
    if (groups->list.count + autospawn->unsupported.count == found)
        log_warning(&services_of(autospawn)->log, "%s: the folder holds no sprites", folder);
}

static void show_dropped(Autospawn *autospawn) {
    FileGroups groups = file_groups_create(services_of(autospawn));
    Strings files = {0};
    autospawn->explained_run = (Hash){0};
    autospawn->previews.announced = 0;
    for (size_t i = 0; i < autospawn->dropped.count; i++) {
        const char *path = autospawn->dropped.items[i];
        if (disk_is_folder(path))
            add_dropped_folder(autospawn, &groups, path);
        else
            MUST_PUSH(files, string_copy(path));
    }
    file_groups_add_picked(&groups, &files, FEWEST_DROPPED_FRAMES);
    show_groups(autospawn, &groups, true);
    strings_free(&autospawn->dropped);
    strings_free(&files);
}

// New files wait for the reloads that they have started, which show whose parts they are.
void autospawn_update(Autospawn *autospawn) {
    if (autospawn->dropped.count > 0)
        show_dropped(autospawn);
    if (autospawn->arrived.count > 0 &&
        wisp_count_pending_loads(services_of(autospawn)->library) == 0)
        show_arrived(autospawn);
    previews_update(&autospawn->previews);
    release_unsupported(autospawn);
}
