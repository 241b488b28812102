// Where and how a sprite is shown when the user gives it no position.
#ifndef ENGINE_LEVEL_PLACING_H
#define ENGINE_LEVEL_PLACING_H

#include "engine/level/level.h"

// Returns the bounds of the placeholder for a sprite that is not loaded.
wisp_bounds sprite_bounds(const wisp_library *library, wisp_sprite sprite);
// Returns the rate at which a preview steps through the sprite's frames. It is 0 unless every
// sequence is one unnamed still image, as such a file would otherwise show only its first image.
double preview_framerate(const wisp_library *library, wisp_sprite sprite);

// Turns the entity so that a camera with this yaw, in degrees, sees its front.
void face_camera(wisp_entity *entity, const wisp_library *library, float camera_yaw);
// Sets the entity's origin far enough ahead of the camera to show all of it, but short of any wall
// and above the floor. This is what `spawn` does; dropping.h has the place of a dropped sprite.
void place_ahead_of_camera(const Level *level, wisp_entity *entity);

// Returns an anchor on the floor under the entity's visible pixels, which is not set if there is no
// floor. For an entity that has sunk into the floor, that is the floor.
Anchor find_floor_under(const Level *level, const wisp_entity *entity);
// Returns the anchor for a class with `floor`, which is not set if no floor is near.
Anchor find_class_floor(const Level *level, vec3s origin);
// These give an anchor to an entity that stands on the floor and has none: to the one at `index`,
// or to all that show the sprite. They move nothing.
void anchor_if_standing(Level *level, size_t index);
void anchor_all_standing(Level *level, wisp_sprite sprite);

#endif
