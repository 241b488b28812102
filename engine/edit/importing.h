// Copies a sprite from outside the search path into the user's gfx/, where maps can name it.
#ifndef ENGINE_EDIT_IMPORTING_H
#define ENGINE_EDIT_IMPORTING_H

#include "engine/edit/editor.h"

// Copies all the files that the sprite was read from, and gives the copy the sprite's overrides as
// its settings. The entities and the history then refer to the copy. It replaces no file: where a
// name is taken, the copy gets a folder of its own. Logs a failure.
bool editor_import_sprite(Editor *editor, wisp_sprite sprite);

#endif
