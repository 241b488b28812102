// Commands about the console itself: configs, aliases, binds and cvars.
#include "engine/base/numbers.h"
#include "engine/commands/commands.h"
#include "engine/commands/completers.h"
#include "engine/console/reserved_names.h"
#include "engine/platform/keys.h"
#include "engine/runtime/question.h"
#include "engine/runtime/scripts.h"

static bool run_exec(Engine *engine, const Args *args) {
    const Lookup lookup = command_lookup(engine);
    const char *typed = lookup_name(args_word(args, 1), lookup);
    char *found = search_path_locate(&engine->services.files, typed, "", lookup);
    const char *name = found ? found : typed;
    char *text = engine_read_config(engine, name);
    const bool called = text && console_call(&engine->console, text, name,
                                             services_may_be_download(&engine->services, name));
    free(text);
    free(found);
    return called;
}

static bool run_echo(Engine *engine, const Args *args) {
    Writer line = {0};
    for (size_t i = 1; i < args->words.count; i++)
        write_format(&line, "%s%s", i > 1 ? " " : "", args_word(args, i));
    log_print(&engine->services.log, "%s", writer_text(&line));
    writer_free(&line);
    return true;
}

static bool run_wait(Engine *engine, const Args *args) {
    uint32_t frames = 1;
    if (args_count(args) > 0 && !console_count(&engine->console, args, 1, 0, &frames))
        return false;
    script_wait(engine->console.script, frames);
    return true;
}

static void print_entries(Log *log, const Dictionary *dictionary) {
    for (size_t i = 0; i < dictionary->count; i++)
        log_print(log, "%-12s \"%s\"", dictionary->items[i].name, dictionary->items[i].text);
}

static bool is_built_in(const Console *console, const char *name) {
    return console_find_command(console, name) || cvar_find(name);
}

// Stores an alias or bind, which is confined if the script that defines it is. A confined script
// that merely repeats the user's own definition does not make that definition confined.
static void define_commands(const Console *console, Dictionary *kept, const char *name,
                            const char *text) {
    const char *before = dictionary_get(kept, name);
    const bool is_confined = script_is_confined(console->script);
    if (is_confined && before && strcmp(before, text) == 0)
        return;
    dictionary_set(kept, name, text);
    dictionary_find(kept, name)->is_confined = is_confined;
}

// Returns whether a user's alias or variable may take the name of a command or cvar.
static bool may_hide(const Console *console, const char *name) {
    if (is_reserved_name(name) ||
        (console_find_command(console, name) && !console_find_command(console, name)->help))
        return false;
    log_warning(console->log, "your \"%s\" hides wisp's own; rename it to have both", name);
    return true;
}

static bool run_alias(Engine *engine, const Args *args) {
    Console *console = &engine->console;
    const char *name = args_word(args, 1), *text = dictionary_get(&console->aliases, name);
    if (args_count(args) == 0)
        print_entries(console->log, &console->aliases);
    else if (is_built_in(console, name) && !text &&
             !(args_count(args) > 1 && may_hide(console, name)))
        return console_fail(console, "alias: \"%s\" is already a command or cvar", name);
    else if (args_count(args) > 1)
        define_commands(console, &console->aliases, name, args_rest(args, 2));
    else if (text)
        log_print(console->log, "%s is \"%s\"", name, text);
    else
        return console_fail(console, "alias: there is none called \"%s\"", name);
    return true;
}

static bool run_unalias(Engine *engine, const Args *args) {
    Console *console = &engine->console;
    if (!dictionary_get(&console->aliases, args_word(args, 1)))
        return console_fail(console, "unalias: there is none called \"%s\"", args_word(args, 1));
    dictionary_set(&console->aliases, args_word(args, 1), NULL);
    return true;
}

static bool read_key(const Console *console, const Args *args, KeyName *name) {
    *name = bind_name_from_text(args_word(args, 1));
    return *name->text ||
           console_fail(console, "%s: \"%s\" is not a key", args_word(args, 0), args_word(args, 1));
}

// The console's two keys cannot be bound. Quake's configs bind them to what they do here anyway, so
// those binds get no warning.
static void bind_key(Console *console, const char *key, const char *text) {
    const Key code = key_from_name(key);
    if (code != (Key)SDL_SCANCODE_ESCAPE && code != (Key)SDL_SCANCODE_GRAVE)
        define_commands(console, &console->binds, key, text);
    else if (!text_equal_nocase(text, "toggleconsole") && !text_equal_nocase(text, "togglemenu"))
        log_warning(console->log, "bind: %s always opens the console, and stays as it is", key);
}

static bool run_bind(Engine *engine, const Args *args) {
    Console *console = &engine->console;
    KeyName key;
    if (!read_key(console, args, &key))
        return false;
    const char *bound = dictionary_get(&console->binds, key.text);
    if (args_count(args) > 1)
        bind_key(console, key.text, args_rest(args, 2));
    else if (bound)
        log_print(console->log, "%s is bound to \"%s\"", key.text, bound);
    else
        log_print(console->log, "%s is not bound", key.text);
    return true;
}

static bool run_unbind(Engine *engine, const Args *args) {
    KeyName key;
    if (!read_key(&engine->console, args, &key))
        return false;
    dictionary_set(&engine->console.binds, key.text, NULL);
    return true;
}

static bool run_unbindall(Engine *engine, const Args *args) {
    (void)args;
    dictionary_free(&engine->console.binds);
    return true;
}

static bool run_bindlist(Engine *engine, const Args *args) {
    (void)args;
    print_entries(&engine->services.log, &engine->console.binds);
    return true;
}

static bool run_set(Engine *engine, const Args *args) {
    Console *console = &engine->console;
    const char *name = args_word(args, 1);
    if (console_find_command(console, name) && !dictionary_get(&console->variables, name) &&
        !may_hide(console, name))
        return console_fail(console, "set: \"%s\" is a command", args_word(args, 1));
    return console_set(console, args_word(args, 1), args_rest(args, 2));
}

// Logs an error and returns null if the first argument is not a variable.
static const char *current_text(const Console *console, const Args *args) {
    const char *text = dictionary_get(&console->variables, args_word(args, 1));
    if (!text)
        console_fail(console, "%s: \"%s\" is not a cvar", args_word(args, 0), args_word(args, 1));
    return text;
}

// `toggle` and `cycle` are mostly run by a key, so they show the new value as a notice.
static bool set_and_show(Console *console, const char *name, const char *text) {
    if (!console_set(console, name, text))
        return false;
    log_write(console->log, LOG_NOTICE, "%s %s", name, dictionary_get(&console->variables, name));
    return true;
}

static bool means_the_same(const char *a, const char *b) {
    double first, second;
    return parse_number(a, &first) && parse_number(b, &second) ? first == second
                                                               : text_equal_nocase(a, b);
}

static bool run_toggle(Engine *engine, const Args *args) {
    const char *text = current_text(&engine->console, args);
    return text && set_and_show(&engine->console, args_word(args, 1),
                                means_the_same(text, "0") ? "1" : "0");
}

static bool run_cycle(Engine *engine, const Args *args) {
    const char *text = current_text(&engine->console, args);
    size_t next = 2;
    for (size_t i = args_count(args) - 1; text && i >= 2; i--)
        if (means_the_same(text, args_word(args, i)))
            next = i + 1;
    return text && set_and_show(&engine->console, args_word(args, 1), args_word(args, next));
}

static bool run_reset(Engine *engine, const Args *args) {
    const Cvar *cvar = cvar_find(args_word(args, 1));
    if (!current_text(&engine->console, args))
        return false;
    return console_set(&engine->console, args_word(args, 1), cvar ? cvar->initial : NULL);
}

static bool run_clear(Engine *engine, const Args *args) {
    (void)args;
    log_clear(&engine->services.log);
    engine->prompt.scroll = 0;
    return true;
}

static bool run_toggleconsole(Engine *engine, const Args *args) {
    (void)args;
    engine->prompt.is_open = !engine->prompt.is_open;
    return true;
}

static bool run_quit(Engine *engine, const Args *args) {
    engine->is_quitting = !engine_asks_first(engine, args, "quitting");
    return true;
}

const Command SCRIPT_COMMANDS[] = {
    {"exec", "FILE", 1, 1, run_exec, "Runs a config", complete_config},
    {"echo", "[TEXT ...]", 0, ANY_COUNT, run_echo, .help = "Prints the text"},
    {"wait", "[N]", 0, 1, run_wait, .help = "Runs N frames first; headless, each is 1/60 s"},
    {"alias", "[NAME [COMMANDS]]", 0, ANY_COUNT, run_alias,
     .help = "Names some commands, or shows what is named"},
    {"unalias", "NAME", 1, 1, run_unalias, "Forgets an alias", complete_name},
    {"bind", "KEY [COMMANDS]", 1, ANY_COUNT, run_bind,
     .help = "Makes a key run commands, or shows what it runs"},
    {"unbind", "KEY", 1, 1, run_unbind, .help = "Frees a key"},
    {"unbindall", "", 0, 0, run_unbindall, .help = "Frees every key"},
    {"bindlist", "", 0, 0, run_bindlist, .help = "Lists the keys that are bound"},
    {"set", "NAME VALUE", 2, ANY_COUNT, run_set, "Sets a cvar, or makes up a new one",
     complete_name},
    {"toggle", "CVAR", 1, 1, run_toggle, "Switches a cvar between 0 and 1", complete_name},
    {"cycle", "CVAR VALUE ...", 2, ANY_COUNT, run_cycle, "Steps a cvar through the values",
     complete_name},
    {"reset", "CVAR", 1, 1, run_reset, "Gives a cvar its default", complete_name},
    {"clear", "", 0, 0, run_clear, .help = "Empties the console"},
    {"toggleconsole", "", 0, 0, run_toggleconsole, .help = "Opens or closes the console"},
    {"quit", "", 0, 0, run_quit, .help = "Ends the program"},
    {0},
};
