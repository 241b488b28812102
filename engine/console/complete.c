#include "engine/console/complete.h"

#include "engine/files/disk.h"
#include "engine/maps/map.h"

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

static void list_files(const SearchPath *files, const char *word, Strings *names) {
    char *folder = string_prefix(word, (size_t)(text_base_name(word) - word));
    search_path_list(files, folder, names);
    disk_list_as(*folder ? folder : ".", folder, names);
    free(folder);
}

static void list_choices(const Context *context, const Console *console, const SearchPath *files,
                         Strings *names) {
    const char *name = args_word(&context->args, 0), *key, *help;
    const Command *command = console_find_command(console, name);
    const Cvar *cvar = cvar_find(name);
    const Completion kind = context->index == 0              ? COMPLETE_NAME
                            : context->index == 1 && command ? command->completion
                                                             : COMPLETE_NOTHING;
    if (kind == COMPLETE_NAME)
        console_list_names(console, names);
    if (kind == COMPLETE_FILE)
        list_files(files, args_word(&context->args, 1), names);
    if (kind == COMPLETE_MAP)
        map_list(files, names);
    for (size_t i = 0; context->index == 1 && cvar && cvar->choices && cvar->choices[i]; i++)
        MUST_PUSH(*names, string_copy(cvar->choices[i]));
    if (context->index == 2 && text_equal(name, "setting"))
        for (uint32_t i = 0; wisp_describe_setting(i, &key, &help); i++)
            MUST_PUSH(*names, string_copy(key));
}

static char *common_start(const Strings *names) {
    char *common = string_copy(names->items[0]);
    size_t length = strlen(common);
    while (!text_starts_with(names->items[names->count - 1], common)) { // they are sorted
        do
            length--;
        while (length > 0 && (common[length] & 0xc0) == 0x80);
        common[length] = '\0';
    }
    return common;
}

static void offer(Prompt *prompt, size_t start, const Strings *names, Log *log) {
    char *common = common_start(names);
    const bool is_whole = names->count == 1 && !text_ends_with(common, "/");
    Writer word = {0};
    write_word(&word, common);
    if (is_whole)
        write_text(&word, " ");
    else if (text_ends_with(writer_text(&word), "\""))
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
        if (text_starts_with(choices.items[i], args_word(&context.args, context.index)))
            MUST_PUSH(matches, string_copy(choices.items[i]));
    strings_sort_unique(&matches);
    if (matches.count > 0)
        offer(prompt, context.start, &matches, console->log);
    strings_free(&matches);
    strings_free(&choices);
    args_free(&context.args);
}
