// Cutting console text into commands and words.
//
// A command ends at a newline or a semicolon, and // begins a comment, as does # in place of a
// command. Quotes hold a word together; inside them "" or \" is a quote. Other backslashes are
// plain, for Windows paths.
#ifndef ENGINE_CONSOLE_WORDS_H
#define ENGINE_CONSOLE_WORDS_H

#include "engine/base/memory.h"

typedef struct Args {
    Strings words;         // the command's name comes first
    char *line;            // owned; the command as typed, without its comment
    ARRAY(size_t) offsets; // of each word in the line
} Args;

// Takes one command from the front of the text; it may have no words.
Args args_take(const char **text);
void args_free(Args *args);

// Returns how many words follow the name.
static inline size_t args_count(const Args *args) {
    return args->words.count - 1;
}

// Word 0 is the name; past the last word comes "".
const char *args_word(const Args *args, size_t index);
// Returns the words from `index` on as one text. A lone word loses its quotes, and several stay as
// they were typed.
const char *args_rest(const Args *args, size_t index);

// Writes the word so that args_take reads it back whole.
void write_word(Writer *text, const char *word);

// Returns a -command for each +command of a bind, to run when its key is released. The caller frees
// the text.
char *release_commands(const char *pressed);

#endif
