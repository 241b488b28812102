// Commands that say what there is.
#include "engine/commands/commands.h"
#include "engine/commands/completers.h"

typedef bool HelpFilter(const char *name, const char *help, const char *wanted);

static bool by_start(const char *name, const char *help, const char *wanted) {
    (void)help;
    return text_starts_with_nocase(name, wanted);
}

static bool by_any_part(const char *name, const char *help, const char *wanted) {
    return text_contains_nocase(name, wanted) || text_contains_nocase(help, wanted);
}

static void add_commands(Strings *lines, const Console *console, HelpFilter *keeps,
                         const char *wanted) {
    for (const Command *const *table = console->tables; *table; table++)
        for (const Command *command = *table; command->name; command++)
            if (command->help && keeps(command->name, command->help, wanted))
                MUST_PUSH(*lines,
                          string_format("%s%s%s: %s", command->name, *command->usage ? " " : "",
                                        command->usage, command->help));
}

static void add_cvars(Strings *lines, const Console *console, HelpFilter *keeps,
                      const char *wanted) {
    for (size_t i = 0; i < console->variables.count; i++) {
        const DictionaryEntry *variable = &console->variables.items[i];
        const Cvar *cvar = cvar_find(variable->name);
        const char *help = cvar ? cvar->help : "Made with set";
        if (keeps(variable->name, help, wanted))
            MUST_PUSH(*lines, string_format("%s \"%s\": %s", variable->name, variable->text, help));
    }
}

// Frees the lines.
static bool print_sorted(Log *log, Strings *lines, const char *wanted) {
    strings_sort_unique(lines);
    for (size_t i = 0; i < lines->count; i++)
        log_print(log, "%s", lines->items[i]);
    if (lines->count == 0)
        log_print(log, "nothing matches \"%s\"", wanted);
    strings_free(lines);
    return true;
}

static bool run_cmdlist(Engine *engine, const Args *args) {
    Strings lines = {0};
    add_commands(&lines, &engine->console, by_start, args_word(args, 1));
    return print_sorted(&engine->services.log, &lines, args_word(args, 1));
}

static bool run_cvarlist(Engine *engine, const Args *args) {
    Strings lines = {0};
    add_cvars(&lines, &engine->console, by_start, args_word(args, 1));
    return print_sorted(&engine->services.log, &lines, args_word(args, 1));
}

static bool run_find(Engine *engine, const Args *args) {
    Strings lines = {0};
    add_commands(&lines, &engine->console, by_any_part, args_word(args, 1));
    add_cvars(&lines, &engine->console, by_any_part, args_word(args, 1));
    return print_sorted(&engine->services.log, &lines, args_word(args, 1));
}

static bool run_help(Engine *engine, const Args *args) {
    if (args_count(args) > 0)
        return run_find(engine, args);
    Log *log = &engine->services.log;
    log_print(log, "Drop a sprite on the window, or into %s/gfx or ./gfx. F1 shows the keys.",
              engine->services.user_folder);
    log_print(log, "cmdlist, cvarlist and bindlist say what there is, and `find WORD` searches.");
    log_print(log, "Tab completes, Up and Down recall, Page Up scrolls, Ctrl+V pastes.");
    return true;
}

static bool run_maps(Engine *engine, const Args *args) {
    (void)args;
    Strings names = {0};
    map_list(&engine->services.files, &names);
    return print_sorted(&engine->services.log, &names, "");
}

static bool run_path(Engine *engine, const Args *args) {
    (void)args;
    const SearchPath *files = &engine->services.files;
    log_print(&engine->services.log, "The search path, of which the first wins:");
    for (size_t i = files->count; i-- > 0;) {
        const Layer *layer = &files->items[i];
        log_print(&engine->services.log, "  %s%s%s", layer->path, *layer->prefix ? " as " : "",
                  layer->prefix);
    }
    return true;
}

const Command LISTING_COMMANDS[] = {
    {"help", "[WORD]", 0, 1, run_help, "Says how to begin, or works as find", complete_name},
    {"cmdlist", "[START]", 0, 1, run_cmdlist, .help = "Lists the commands"},
    {"cvarlist", "[START]", 0, 1, run_cvarlist, .help = "Lists the cvars"},
    {"find", "WORD", 1, 1, run_find, "Lists the commands and cvars that mention it", complete_name},
    {"maps", "", 0, 0, run_maps, .help = "Lists the maps"},
    {"path", "", 0, 0, run_path, .help = "Lists the search path"},
    {0},
};
