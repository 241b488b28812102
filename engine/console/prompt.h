// The line being typed into the console, with its history.
#ifndef ENGINE_CONSOLE_PROMPT_H
#define ENGINE_CONSOLE_PROMPT_H

#include "engine/base/memory.h"

enum { PROMPT_BYTES = 4096 };

// A zeroed prompt is empty and closed.
typedef struct Prompt {
    bool is_open;
    char text[PROMPT_BYTES]; // UTF-8
    size_t cursor;           // in bytes
    size_t scroll;           // log lines back from the newest
    Strings history;
    size_t recalled;          // lines back in the history; 0 is the draft
    char draft[PROMPT_BYTES]; // what was being typed before recalling
} Prompt;

typedef enum EditUnit { BY_CHARACTER, BY_WORD, BY_LINE } EditUnit;

void prompt_free(Prompt *prompt);

// A newline becomes a semicolon, so that pasted commands run only on Enter. Text that would not
// fit is refused whole.
void prompt_insert(Prompt *prompt, const char *text);
// `direction` is -1 for left and 1 for right.
void prompt_move(Prompt *prompt, int direction, EditUnit unit);
void prompt_erase(Prompt *prompt, int direction, EditUnit unit);
// Replaces the bytes from `start` to the cursor.
void prompt_replace(Prompt *prompt, size_t start, const char *text);

// Shows a line from the history: an older one for -1, and a newer one for 1.
void prompt_recall(Prompt *prompt, int direction);
// Empties the line into the history, and returns it for the caller to free.
char *prompt_submit(Prompt *prompt);

#endif
