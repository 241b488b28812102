#include "engine/console/complete.h"

#include <wisp/sprite.h>

enum { MOST_LISTED = 40 };

// The command that the cursor is in, up to the cursor.
typedef struct TypedCommand {
    Args args;
    size_t index; // of the word being typed, which may not have begun
    size_t start; // of that word in the prompt
} TypedCommand;

static TypedCommand command_at_cursor(const Prompt *prompt) {
    // An extra letter makes the parser see a word at the cursor, even if none has been begun.
    char *typed = string_format("%.*sx", (int)prompt->cursor, prompt->text);
    const char *next = typed, *command = typed;
    Args args = args_take(&next);
    while (*next) {
        args_free(&args);
        command = next;
        args = args_take(&next);
    }
    TypedCommand typing = {.args = args, .start = prompt->cursor};
    if (args.words.count > 0 && command[strlen(args.line)] == '\0') {
        typing.index = args.words.count - 1;
        typing.start = (size_t)(command - typed) + args.offsets.items[typing.index];
        char *word = args.words.items[typing.index];
        word[strlen(word) - 1] = '\0';
    } else {
        typing.index = SIZE_MAX; // in a comment
    }
    free(typed);
    return typing;
}

// Whether the word at `index` is the FILE of the command's usage, or its first argument if the
// usage has no FILE. After "FILE ..." every later word counts too.
static bool is_completed_at(const Command *command, size_t index) {
    const char *file = strstr(command->usage, "FILE");
    size_t first = 1;
    for (const char *c = command->usage; file && c < file; c++)
        first += *c == ' ';
    return index == first || (index > first && index != SIZE_MAX && file &&
                              text_starts_with_nocase(file, "FILE ..."));
}

static void list_choices(const TypedCommand *typing, const Console *console, Strings *names) {
    const char *name = args_word(&typing->args, 0), *key, *help;
    const Command *command = console_find_command(console, name);
    const Cvar *cvar = cvar_find(name);
    if (typing->index == 0)
        console_list_names(console, names);
    else if (command && command->complete && is_completed_at(command, typing->index))
        command->complete(console->engine, args_word(&typing->args, typing->index), names);
    for (size_t i = 0; typing->index == 1 && cvar && cvar->choices && cvar->choices[i]; i++)
        MUST_PUSH(*names, string_copy(cvar->choices[i]));
    if (typing->index == 2 && text_equal_nocase(name, "setting"))
        for (uint32_t i = 0; wisp_describe_setting(i, &key, &help); i++)
            MUST_PUSH(*names, string_copy(key));
}

static char *common_start(const Strings *names) {
    char *common = string_copy(names->items[0]);
    size_t length = strlen(common);
    // The names are sorted, so what the first and the last share is common to all.
    while (!text_starts_with_nocase(names->items[names->count - 1], common)) {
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

void complete_prompt(Prompt *prompt, const Console *console) {
    TypedCommand typing = command_at_cursor(prompt);
    Strings choices = {0}, matches = {0};
    list_choices(&typing, console, &choices);
    for (size_t i = 0; i < choices.count; i++)
        if (text_starts_with_nocase(choices.items[i], args_word(&typing.args, typing.index)))
            MUST_PUSH(matches, string_copy(choices.items[i]));
    strings_sort_unique(&matches);
    if (matches.count > 0)
        offer(prompt, typing.start, &matches, console->log);
    strings_free(&matches);
    strings_free(&choices);
    args_free(&typing.args);
}
