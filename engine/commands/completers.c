#include "engine/commands/completers.h"

#include "engine/files/folders.h"
#include "engine/level/file_groups.h"
#include "engine/level/sprite_names.h"
#include "engine/platform/disk.h"

typedef bool FileNameTest(const char *name);

void complete_name(const Engine *engine, const char *word, Strings *choices) {
    (void)word;
    console_list_names(&engine->console, choices);
}

void complete_map(const Engine *engine, const char *word, Strings *choices) {
    (void)word;
    map_list(&engine->services.files, choices);
}

void complete_entity(const Engine *engine, const char *word, Strings *choices) {
    const Entities *entities = &engine->level.entities;
    MUST_PUSH(*choices, string_copy("selected"));
    for (size_t i = 0; i < entities->info.count; i++)
        if (entities->info.items[i].name &&
            text_starts_with_nocase(entities->info.items[i].name, word))
            MUST_PUSH(*choices, string_copy(entities->info.items[i].name));
}

// Adds the folders, and the files that pass the test, without their first `skipped` bytes. Frees
// `found`.
static void add_matching(Strings *found, size_t skipped, FileNameTest *test, Strings *choices) {
    for (size_t i = 0; i < found->count; i++)
        if (text_ends_with_nocase(found->items[i], "/") || test(found->items[i]))
            MUST_PUSH(*choices, string_copy(found->items[i] + skipped));
    strings_free(found);
}

// The caller frees the result, which is empty or ends in a slash.
static char *folder_of(const char *word) {
    return string_prefix(word, (size_t)(text_base_name(word) - word));
}

static void add_from_disk(const char *word, FileNameTest *test, Strings *choices) {
    char *folder = folder_of(word), *on_disk = path_from_user(*folder ? folder : ".");
    Strings found = {0};
    disk_list_as(on_disk, folder, &found);
    add_matching(&found, 0, test, choices);
    free(on_disk);
    free(folder);
}

// The word is taken as relative to `root`, which is "" or a folder such as "gfx/".
static void add_from_search_path(const Engine *engine, const char *root, const char *word,
                                 FileNameTest *test, Strings *choices) {
    char *name = string_format("%s%s", root, word), *folder = folder_of(name);
    Strings found = {0};
    if (!path_is_absolute(folder))
        folder_list_names(&engine->services.files, folder, &found);
    add_matching(&found, strlen(root), test, choices);
    free(folder);
    free(name);
}

static bool names_sprite(const char *name) {
    return (is_sprite_file(name) && !is_settings_file(name) &&
            !text_equal_nocase(name, CLASS_FILE)) ||
           wisp_classify_name(name) == WISP_NAME_COLLECTION;
}

static bool names_config(const char *name) {
    return text_ends_with_nocase(name, ".cfg");
}

static bool names_png(const char *name) {
    return text_ends_with_nocase(name, ".png");
}

// For a word such as mod.pk3:TR.
static void add_from_collection(const Engine *engine, const char *word, Strings *choices) {
    const char *colon = strrchr(word, ':');
    if (!colon)
        return;
    char *typed = string_prefix(word, (size_t)(colon - word));
    char *name = services_sprite_name(&engine->services, typed, SEARCH_PATH_FIRST);
    Strings sprites = {0};
    collection_add_sprites(&engine->services.files, name, &sprites);
    for (size_t i = 0; i < sprites.count; i++)
        MUST_PUSH(*choices, string_format("%s%s", typed, sprites.items[i] + strlen(name)));
    strings_free(&sprites);
    free(name);
    free(typed);
}

// For a word such as gfx/boom_#, this adds a pattern for each choice that has a number where the
// word has its first #.
static void add_patterns(const char *word, Strings *choices) {
    const size_t length = strcspn(word, "#"), count = word[length] ? choices->count : 0;
    char *stem = string_prefix(word, length);
    for (size_t i = 0; i < count; i++) {
        const char *file = choices->items[i];
        const size_t digits =
            text_starts_with_nocase(file, stem) ? strspn(file + length, "0123456789") : 0;
        if (digits > 0 && file[length + digits] == '.')
            MUST_PUSH(*choices, string_format("%s####%s", stem, file + length + digits));
    }
    free(stem);
}

void complete_sprite(const Engine *engine, const char *word, Strings *choices) {
    add_from_disk(word, names_sprite, choices);
    add_from_search_path(engine, "", word, names_sprite, choices);
    if (!path_is_absolute(word) && *word != '.')
        add_from_search_path(engine, "gfx/", word, names_sprite, choices);
    add_patterns(word, choices);
    add_from_collection(engine, word, choices);
}

void complete_config(const Engine *engine, const char *word, Strings *choices) {
    add_from_disk(word, names_config, choices);
    add_from_search_path(engine, "", word, names_config, choices);
}

void complete_picture(const Engine *engine, const char *word, Strings *choices) {
    (void)engine;
    add_from_disk(word, names_png, choices);
}
