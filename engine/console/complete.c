#include "engine/console/complete.h"

#include "engine/entities/class_sprites.h"
#include "engine/entities/sprite_set.h"
#include "engine/maps/map.h"
#include "engine/platform/disk.h"

#include <wisp/sprite.h>

enum { MOST_LISTED = 40 };

// The command that the cursor is in, up to the cursor.
typedef struct Context {
    Args args;
    size_t index; // of the word being typed, which may not have begun
    size_t start; // of that word in the prompt
} Context;

static Context context_of(const Prompt *prompt) {
    // A letter after the cursor makes the word under it a word, even if it is empty so far.
    char *typed = string_format("%.*sx", (int)prompt->cursor, prompt->text);
    const char *next = typed, *command = typed;
    Args args = args_take(&next);
    while (*next) {
        args_free(&args);
        command = next;
        args = args_take(&next);
    }
    Context context = {.args = args, .start = prompt->cursor};
    if (args.words.count > 0 && command[strlen(args.line)] == '\0') {
        context.index = args.words.count - 1;
        context.start = (size_t)(command - typed) + args.offsets.items[context.index];
        char *word = args.words.items[context.index];
        word[strlen(word) - 1] = '\0';
    } else {
        context.index = SIZE_MAX; // in a comment
    }
    free(typed);
    return context;
}

static bool is_of_kind(const char *name, Completion kind) {
    if (kind == COMPLETE_SPRITE)
        return (is_sprite_file(name) && !is_settings_file(name) &&
                !text_equal_nocase(name, CLASS_FILE)) ||
               text_ends_with_nocase(name, ".wad");
    return text_ends_with_nocase(name, kind == COMPLETE_CONFIG ? ".cfg" : ".png");
}

// Adds the folders and the files of that kind, without their first `skipped` bytes.
static void take_files(Strings *found, size_t skipped, Completion kind, Strings *names) {
    for (size_t i = 0; i < found->count; i++)
        if (text_ends_with_nocase(found->items[i], "/") || is_of_kind(found->items[i], kind))
            MUST_PUSH(*names, string_copy(found->items[i] + skipped));
    strings_free(found);
}

static void list_files(const SearchPath *files, const char *word, Completion kind, Strings *names) {
    char *folder = string_prefix(word, (size_t)(text_base_name(word) - word));
    char *on_disk = disk_expand_home(*folder ? folder : "."),
         *in_gfx = string_format("gfx/%s", folder);
    Strings found = {0};
    disk_list_as(on_disk, folder, &found);
    if (kind != COMPLETE_PICTURE)
        search_path_list(files, folder, &found);
    take_files(&found, 0, kind, names);
    if (kind == COMPLETE_SPRITE && *folder != '/' && *folder != '.')
        search_path_list(files, in_gfx, &found);
    take_files(&found, strlen("gfx/"), kind, names);
    free(in_gfx);
    free(on_disk);
    free(folder);
}

static bool is_completed_at(const Command *command, size_t index) {
    const char *file = strstr(command->usage, "FILE");
    size_t first = 1;
    for (const char *c = command->usage; file && c < file; c++)
        first += *c == ' ';
    return index == first || (index > first && index != SIZE_MAX && file &&
                              text_starts_with_nocase(file, "FILE ..."));
}

static void list_choices(const Context *context, const Console *console, const SearchPath *files,
                         Strings *names) {
    const char *name = args_word(&context->args, 0), *key, *help;
    const Command *command = console_find_command(console, name);
    const Cvar *cvar = cvar_find(name);
    Completion kind = context->index == 0 ? COMPLETE_NAME : COMPLETE_NOTHING;
    if (command && is_completed_at(command, context->index))
        kind = command->completion;
    if (kind == COMPLETE_NAME)
        console_list_names(console, names);
    else if (kind == COMPLETE_MAP)
        map_list(files, names);
    else if (kind != COMPLETE_NOTHING)
        list_files(files, args_word(&context->args, context->index), kind, names);
    for (size_t i = 0; context->index == 1 && cvar && cvar->choices && cvar->choices[i]; i++)
        MUST_PUSH(*names, string_copy(cvar->choices[i]));
    if (context->index == 2 && text_equal_nocase(name, "setting"))
        for (uint32_t i = 0; wisp_describe_setting(i, &key, &help); i++)
            MUST_PUSH(*names, string_copy(key));
}

static char *common_start(const Strings *names) {
    char *common = string_copy(names->items[0]);
    size_t length = strlen(common);
    while (!text_starts_with_nocase(names->items[names->count - 1], common)) { // they are sorted
        do
            length--;
        while (length > 0 && (common[length] & 0xc0) == 0x80);
        common[length] = '\0';
    }
    return common;
}

static void offer(Prompt *prompt, size_t start, const Strings *names, Log *log) {
    char *common = common_start(names);
    const bool is_whole = names->count == 1 && !text_ends_with_nocase(common, "/");
    Writer word = {0};
    write_word(&word, common);
    if (is_whole)
        write_text(&word, " ");
    else if (text_ends_with_nocase(writer_text(&word), "\""))
        word.data[--word.size] = '\0'; // the quote stays open for the rest of the name
    if (*common)
        prompt_replace(prompt, start, writer_text(&word));
    writer_free(&word);
    free(common);

    for (size_t i = 0; names->count > 1 && i < MIN(names->count, MOST_LISTED); i++)
        log_print(log, "  %s", names->items[i]);
    if (names->count > MOST_LISTED)
        log_print(log, "  and %zu more", names->count - MOST_LISTED);
}

void complete_prompt(Prompt *prompt, const Console *console, const SearchPath *files) {
    Context context = context_of(prompt);
    Strings choices = {0}, matches = {0};
    list_choices(&context, console, files, &choices);
    for (size_t i = 0; i < choices.count; i++)
        if (text_starts_with_nocase(choices.items[i], args_word(&context.args, context.index)))
            MUST_PUSH(matches, string_copy(choices.items[i]));
    strings_sort_unique(&matches);
    if (matches.count > 0)
        offer(prompt, context.start, &matches, console->log);
    strings_free(&matches);
    strings_free(&choices);
    args_free(&context.args);
}
