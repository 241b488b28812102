// The image that the selection shows: holding its animation at one step, and taking a setting from
// one of its pixels.
#ifndef ENGINE_EDIT_IMAGES_H
#define ENGINE_EDIT_IMAGES_H

#include "engine/edit/editor.h"

#include <wisp/pick.h>

// Returns false unless a sprite that has loaded is selected. The functions below need one.
bool editor_selection_pose(const Editor *editor, wisp_pose *pose);

// The step wraps around. Holding is a way of looking, so it is neither saved nor undone.
void editor_hold_step(Editor *editor, int64_t step);
// Plays on from the step that was held.
void editor_release_step(Editor *editor);

// The point is in that image's pixels. Where the images have origins of their own, all move by the
// same distance, so that they stay aligned. These two log a failure.
bool editor_set_origin(Editor *editor, uint32_t image, vec2s point);
// Gives `colorKey` the colour of that pixel, and keeps its tolerance.
bool editor_set_key_color(Editor *editor, uint32_t image, vec2s point);

#endif
