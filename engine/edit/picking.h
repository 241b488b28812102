// Finds entities by where they are on the screen, or by what the user calls them.
#ifndef ENGINE_EDIT_PICKING_H
#define ENGINE_EDIT_PICKING_H

#include "engine/edit/editor.h"
#include "engine/level/surfaces.h"

#include <wisp/pick.h>

// Pixels are the framebuffer's, from the top left. This one is under the crosshair.
vec2s editor_middle_pixel(const Editor *editor);

// The floor or wall at a pixel. A painted level is seen from the side, so there it is the ground
// that is at the pixel or just below it.
SurfaceHit editor_surface_at(const Editor *editor, vec2s pixel);
// The point at a pixel that is as far ahead of the camera as `depth` is.
vec3s editor_point_at(const Editor *editor, vec2s pixel, vec3s depth);

// Returns the entity whose visible pixel is there, or the light whose mark is, or INDEX_NONE. It
// says so if a sprite of the demo game is in the way.
size_t editor_pick(Editor *editor, vec2s pixel);
// Gives the pixel of a light's mark. Returns false for a sprite, and for a light that is hidden.
bool editor_light_mark(const Editor *editor, const wisp_view *view, size_t index, vec2s *pixel);

// Works as entities_find does. If no entity has the name, it may be "selected", or an id as in #12.
IndexList editor_find(Editor *editor, const char *name);

#endif
