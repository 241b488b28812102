// Commands that are waiting to run. A script is a call stack: its own text is at the bottom, and
// above that are the aliases and configs that it has called.
#ifndef ENGINE_CONSOLE_SCRIPT_H
#define ENGINE_CONSOLE_SCRIPT_H

#include "engine/console/words.h"

typedef struct ScriptFrame {
    char *text;       // owned
    const char *next; // in the text
    char *origin;     // owned; the file that it came from, or null
    size_t line;      // of the command taken last
    size_t next_line;
    // The text may have come with a download, so its commands may read only the search path and
    // write only in the user directory.
    bool is_confined;
} ScriptFrame;

// A zeroed script is empty.
typedef struct Script {
    ARRAY(ScriptFrame) stack;
    uint32_t waiting_frames; // how many frames the engine must run before the script goes on
    bool is_from_user;       // it was typed or keyed in a window, so someone is there to answer
} Script;

// Makes the text run before the rest of the script. It is confined if its caller is. Returns false
// if calls are nested too deep.
bool script_push(Script *script, const char *text, const char *origin, bool is_confined);
// Takes the next command that has words. Returns false at the end.
bool script_next(Script *script, Args *args);
// Abandons everything that the outermost text has called.
void script_unwind(Script *script);
void script_wait(Script *script, uint32_t frames);
void script_free(Script *script);

// These two describe the command that was taken last. The second returns null if it, and all that
// called it, came from no file.
bool script_is_confined(const Script *script);
const ScriptFrame *script_innermost_file(const Script *script);

#endif
