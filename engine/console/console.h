// The console's names (commands, cvars, aliases, binds) and running one command by them.
#ifndef ENGINE_CONSOLE_CONSOLE_H
#define ENGINE_CONSOLE_CONSOLE_H

#include "engine/base/dictionary.h"
#include "engine/base/log.h"
#include "engine/console/cvars.h"
#include "engine/console/script.h"

struct Engine;

enum { ANY_COUNT = 255 };

// What Tab offers for the FILE in a command's usage, or else for its first argument.
typedef enum Completion {
    COMPLETE_NOTHING,
    COMPLETE_NAME,
    COMPLETE_MAP,
    COMPLETE_SPRITE,
    COMPLETE_CONFIG,
    COMPLETE_PICTURE,
} Completion;

typedef struct Command {
    const char *name, *usage;
    uint8_t least_args, most_args;
    // Says why, before it gives false.
    bool (*run)(struct Engine *engine, const Args *args);
    const char *help;
    Completion completion;
} Command;

typedef struct Console {
    Log *log;
    struct Engine *engine;
    const Command *const *tables; // ends in null; each table ends in a row with no name
    Cvars cvars;
    Dictionary variables; // the text of each cvar, and of those that `set` made up
    Dictionary aliases;
    Dictionary binds; // by key name
    Script *script;   // the one that is running, if any
} Console;

// Gives every cvar its default.
Console console_create(Log *log, struct Engine *engine, const Command *const *tables);
void console_destroy(Console *console);

const Command *console_find_command(const Console *console, const char *name);
// Adds the name of every command, cvar and alias.
void console_list_names(const Console *console, Strings *names);

// Runs a command, prints or sets a cvar, or calls an alias, as part of console->script.
bool console_execute(Console *console, const Args *args);
// Runs the text before the rest of console->script. `origin` names its file, and may be null.
bool console_call(Console *console, const char *text, const char *origin, bool is_confined);

// Sets a cvar, or refuses the value and gives the range; any other name becomes a variable.
bool console_set(Console *console, const char *name, const char *text);
void console_describe_variable(const Console *console, const char *name);

// Logs an error, behind the file and line that the running command came from. Always false.
bool console_fail(const Console *console, const char *format, ...) PRINTF_LIKE(2);
bool console_fail_usage(const Console *console, const Args *args);
// Reads `count` words from `first` on as numbers, or fails with the usage.
bool console_numbers(const Console *console, const Args *args, size_t first, size_t count,
                     float *numbers);

#endif
