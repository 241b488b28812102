// Commands waiting to run: a text, and above it the aliases and configs that it has called.
#ifndef ENGINE_CONSOLE_SCRIPT_H
#define ENGINE_CONSOLE_SCRIPT_H

#include "engine/console/words.h"

typedef struct ScriptFrame {
    char *text;       // owned
    const char *next; // in the text
    char *origin;     // owned; the file that it came from, or null
    size_t line;      // of the command taken last
    size_t next_line;
    bool is_confined; // to the search path and the user directory, as it may be from a download
} ScriptFrame;

// Zero is an empty one.
typedef struct Script {
    ARRAY(ScriptFrame) passages;
    uint32_t waiting_frames;
} Script;

// The text runs before the rest, and confined if its caller is. False if calls are nested too deep.
bool script_push(Script *script, const char *text, const char *origin, bool is_confined);
// Takes the next command that has words. False at the end.
bool script_next(Script *script, Args *args);
// Abandons everything that the outermost text has called.
void script_unwind(Script *script);
void script_wait(Script *script, uint32_t frames);
void script_free(Script *script);

// Of the command taken last.
bool script_is_confined(const Script *script);
const ScriptFrame *script_innermost_file(const Script *script);

#endif
