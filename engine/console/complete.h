#ifndef ENGINE_CONSOLE_COMPLETE_H
#define ENGINE_CONSOLE_COMPLETE_H

#include "engine/console/console.h"
#include "engine/console/prompt.h"
#include "engine/files/search_path.h"

// Extends the word before the cursor as far as it is certain, and lists the choices if several.
void complete_prompt(Prompt *prompt, const Console *console, const SearchPath *files);

#endif
