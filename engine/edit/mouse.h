// Turns the free mouse's events in the map into the editor's actions.
#ifndef ENGINE_EDIT_MOUSE_H
#define ENGINE_EDIT_MOUSE_H

#include "engine/edit/editor.h"

// Frees the mouse, or gives it back to the game, which ends any drag.
void editor_set_mouse_free(Editor *editor, bool is_free);
void editor_mouse_event(Editor *editor, const PointerEvent *event);

#endif
