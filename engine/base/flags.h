// Parses the command line into flags, +commands and file names.
#ifndef ENGINE_BASE_FLAGS_H
#define ENGINE_BASE_FLAGS_H

#include "engine/base/memory.h"

#include <stdio.h>

enum { EXIT_USAGE = 2 };

// A +command and the words after it.
typedef struct PlusCommand {
    char *const *words; // the first still has its plus
    size_t count;
} PlusCommand;

typedef ARRAY(const char *) BorrowedStrings;

// Every string is borrowed from argv.
typedef struct Flags {
    const char *basedir, *userdir;
    BorrowedStrings games;
    int32_t width, height;
    bool fullscreen, headless, selftest, help, version;
    const char *skin, *header; // these and the flags below belong to the file tools
    bool json, split_layers, rgba, half_life, frames, bake;
    ARRAY(PlusCommand) commands;
    BorrowedStrings files; // a tool's name comes first
} Flags;

// Prints what is wrong and gives false for wrong usage. Free the flags either way.
bool flags_parse(Flags *flags, int argc, char *const *argv);
void flags_free(Flags *flags);
void flags_print_help(FILE *stream);

// Prints the message and how to get help, and always gives false.
bool usage_error(const char *format, ...) PRINTF_LIKE(1);

#endif
