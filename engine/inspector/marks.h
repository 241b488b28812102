// What the editor draws over the map: the selection's corners, the lights, and the mouse's hints.
#ifndef ENGINE_INSPECTOR_MARKS_H
#define ENGINE_INSPECTOR_MARKS_H

#include "engine/edit/editor.h"
#include "engine/inspector/ui.h"

void marks_add(Ui *ui, const Editor *editor);
// Returns the name of a key that runs exactly that command while the mouse is free, or null.
const char *key_bound_to(const Console *console, const char *command);

#endif
