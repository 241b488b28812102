// Tab completion.
#ifndef ENGINE_CONSOLE_COMPLETE_H
#define ENGINE_CONSOLE_COMPLETE_H

#include "engine/console/console.h"
#include "engine/console/prompt.h"

// Extends the word before the cursor as far as it is certain, and prints the choices if there are
// several.
void complete_prompt(Prompt *prompt, const Console *console);

#endif
