// What the mouse and the console do to one entity, which they give by its index. Each is a step of
// undo.
#ifndef ENGINE_EDIT_ACTIONS_H
#define ENGINE_EDIT_ACTIONS_H

#include "engine/edit/editor.h"

// The point by which an entity is moved: its foot, or its middle if it lies flat.
vec3s editor_grip(const Editor *editor, size_t index);
// Puts that point on the floor or wall at the pixel. Where there is none, the entity moves across
// the view at its present distance.
void editor_move_to(Editor *editor, size_t index, vec2s pixel);
// Moves it up by that many units, off its surface.
void editor_lift(Editor *editor, size_t index, float units);
// Stands it on the floor below. Logs an error if there is none.
bool editor_drop_to_floor(Editor *editor, size_t index);

// The angle that turning changes, in degrees. That is the yaw, or the roll of a sprite that lies
// flat or is parallelOriented.
float editor_turn_of(const Editor *editor, size_t index);
void editor_turn_to(Editor *editor, size_t index, float degrees);
// Turns it so that the camera sees that rotation of its sequence.
void editor_show_view(Editor *editor, size_t index, uint32_t view);
// Multiplies a sprite's scale, or a light's radius.
void editor_resize(Editor *editor, size_t index, float factor);

// Adds a copy and selects it. With `steps_aside` the copy stands next to the original.
void editor_duplicate(Editor *editor, size_t index, bool steps_aside);

#endif
