// This folder is the console's language. It knows nothing of what the commands do.
//
// Text comes from the prompt (prompt.h), a bind or a config, and waits in a Script (script.h).
// words.h cuts one command off it, and console_execute looks the first word up among the commands,
// aliases and cvars (cvars.h). config.h writes the user's changes back as text.
#ifndef ENGINE_CONSOLE_CONSOLE_H
#define ENGINE_CONSOLE_CONSOLE_H

#include "engine/base/dictionary.h"
#include "engine/base/log.h"
#include "engine/console/cvars.h"
#include "engine/console/script.h"

// The console never looks inside the engine. It only passes the pointer on to the commands.
struct Engine;

enum { ANY_COUNT = 255 }; // as Command.most_args, it sets no limit

// Adds what Tab may offer for a partly typed word. Choices that do not begin with the word are
// dropped afterwards.
typedef void Completer(const struct Engine *engine, const char *word, Strings *choices);

typedef struct Command {
    const char *name, *usage;
    uint8_t least_args, most_args;
    // Logs the cause before it returns false.
    bool (*run)(struct Engine *engine, const Args *args);
    const char *help;    // null keeps the command out of the lists
    Completer *complete; // for the FILE in the usage, or else the first argument; may be null
} Command;

typedef struct Console {
    Log *log;
    struct Engine *engine;
    const Command *const *tables; // ends in null; each table ends in a row with no name
    Cvars cvars;
    Dictionary variables; // the text of each cvar, and of the variables that `set` has created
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

// Logs an error, prefixed by the file and line of the running command. Always returns false.
bool console_fail(const Console *console, const char *format, ...) PRINTF_LIKE(2);
bool console_fail_usage(const Console *console, const Args *args);
// Reads `count` words from `first` on as numbers, or fails with the usage.
bool console_numbers(const Console *console, const Args *args, size_t first, size_t count,
                     float *numbers);
// Reads the word at `index` as a whole number from `min` to a billion, or fails.
bool console_count(const Console *console, const Args *args, size_t index, uint32_t min,
                   uint32_t *count);

#endif
