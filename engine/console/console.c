#include "engine/console/console.h"

#include "engine/base/numbers.h"

// With more aliases and variables than this, an unknown command gets no suggestion. Otherwise a
// long script of definitions and typos would take quadratic time.
enum { MOST_SUGGESTED = 500 };
enum { LARGEST_COUNT = 1000000000 };

Console console_create(Log *log, struct Engine *engine, const Command *const *tables) {
    Console console = {.log = log, .engine = engine, .tables = tables};
    for (const Cvar *cvar = CVARS; cvar->name; cvar++)
        console_set(&console, cvar->name, cvar->initial);
    return console;
}

void console_destroy(Console *console) {
    dictionary_free(&console->variables);
    dictionary_free(&console->aliases);
    dictionary_free(&console->binds);
}

const Command *console_find_command(const Console *console, const char *name) {
    for (const Command *const *table = console->tables; *table; table++)
        for (const Command *command = *table; command->name; command++)
            if (text_equal_nocase(command->name, name))
                return command;
    return NULL;
}

void console_list_names(const Console *console, Strings *names) {
    for (const Command *const *table = console->tables; *table; table++)
        for (const Command *command = *table; command->name; command++)
            MUST_PUSH(*names, string_copy(command->name));
    for (size_t i = 0; i < console->variables.count; i++)
        MUST_PUSH(*names, string_copy(console->variables.items[i].name));
    for (size_t i = 0; i < console->aliases.count; i++)
        MUST_PUSH(*names, string_copy(console->aliases.items[i].name));
}

bool console_fail(const Console *console, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = must(text_format_list(format, arguments));
    va_end(arguments);
    const ScriptFrame *file = console->script ? script_innermost_file(console->script) : NULL;
    if (file)
        log_write(console->log, LOG_ERROR, "%s:%zu: %s", file->origin, file->line, message);
    else
        log_write(console->log, LOG_ERROR, "%s", message);
    free(message);
    return false;
}

bool console_fail_usage(const Console *console, const Args *args) {
    const Command *command = console_find_command(console, args_word(args, 0));
    return console_fail(console, "usage: %s %s", command->name, command->usage);
}

bool console_numbers(const Console *console, const Args *args, size_t first, size_t count,
                     float *numbers) {
    for (size_t i = 0; i < count; i++) {
        const char *word = args_word(args, first + i);
        if (parse_floats(word, 1, &numbers[i]))
            continue;
        if (*word)
            console_fail(console, "%s: \"%s\" is not a number", args_word(args, 0), word);
        return console_fail_usage(console, args);
    }
    return true;
}

bool console_count(const Console *console, const Args *args, size_t index, uint32_t min,
                   uint32_t *count) {
    int32_t number;
    if (!parse_whole(args_word(args, index), (int32_t)min, LARGEST_COUNT, &number))
        return console_fail(console, "%s: \"%s\" is not a whole number from %u to %d",
                            args_word(args, 0), args_word(args, index), min, LARGEST_COUNT);
    *count = (uint32_t)number;
    return true;
}

bool console_set(Console *console, const char *name, const char *text) {
    const Cvar *cvar = cvar_find(name);
    if (!cvar) {
        dictionary_set(&console->variables, name, text);
        return true;
    }
    const bool parsed = cvar_parse(cvar, &console->cvars, text);
    char *detail = parsed ? cvar_format(cvar, &console->cvars) : cvar_describe_range(cvar);
    if (parsed)
        dictionary_set(&console->variables, cvar->name, detail);
    else
        console_fail(console, "%s must be %s, not \"%s\"", cvar->name, detail, text);
    free(detail);
    return parsed;
}

void console_describe_variable(const Console *console, const char *name) {
    const Cvar *cvar = cvar_find(name);
    const char *text = dictionary_get(&console->variables, name);
    if (cvar)
        log_print(console->log, "%s is \"%s\" (default \"%s\"): %s", cvar->name, text,
                  cvar->initial, cvar->help);
    else
        log_print(console->log, "%s is \"%s\"", name, text);
}

bool console_call(Console *console, const char *text, const char *origin, bool is_confined) {
    if (script_push(console->script, text, origin, is_confined))
        return true;
    console_fail(console, "an alias or config calls itself without end; stopping it");
    script_unwind(console->script);
    return false;
}

static bool fail_unknown(const Console *console, const char *name) {
    Strings names = {0};
    if (console->aliases.count + console->variables.count <= MOST_SUGGESTED)
        console_list_names(console, &names);
    Suggestion nearest = {.typed = name};
    for (size_t i = 0; i < names.count; i++)
        suggestion_offer(&nearest, names.items[i]);
    if (nearest.best)
        console_fail(console, "unknown command \"%s\" (did you mean \"%s\"?)", name, nearest.best);
    else
        console_fail(console, "unknown command \"%s\"", name);
    strings_free(&names);
    return false;
}

bool console_execute(Console *console, const Args *args) {
    const char *name = args_word(args, 0);
    const size_t count = args_count(args);
    const DictionaryEntry *alias = dictionary_find(&console->aliases, name);
    if (alias)
        return console_call(console, alias->text, NULL, alias->is_confined);
    const Command *command = console_find_command(console, name);
    if (command && !dictionary_get(&console->variables, name)) {
        const bool fits = count >= command->least_args &&
                          (count <= command->most_args || command->most_args == ANY_COUNT);
        return fits ? command->run(console->engine, args) : console_fail_usage(console, args);
    }
    if (!dictionary_get(&console->variables, name))
        return fail_unknown(console, name);
    if (count > 0)
        return console_set(console, name, args_rest(args, 1));
    console_describe_variable(console, name);
    return true;
}
