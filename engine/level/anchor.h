// An anchor ties an entity to a point on a floor or a wall. The entity's origin then follows from
// the sprite's visible pixels, so that it stays in place when the sprite's size or origin changes.
#ifndef ENGINE_LEVEL_ANCHOR_H
#define ENGINE_LEVEL_ANCHOR_H

#include "engine/level/player/camera.h"

typedef struct Anchor {
    bool is_set;
    bool lies_flat; // an oriented sprite lies on the surface, as a decal does
    // Its class has `floor`. It moves the entity only up or down, and that is no edit to save.
    bool is_from_class;
    vec3s point, normal;
    float view_yaw; // in degrees; from this direction, art that is off centre covers the point
    float turn;     // in degrees; how far a flat sprite is turned about the normal
} Anchor;

// A surface is a floor if one can stand on it, as in Quake.
static inline bool is_floor(vec3s normal) {
    return normal.z >= 0.7F;
}

// How far the sprite's visible pixels reach from its origin. A sprite that is not loaded has the
// bounds of the placeholder.
wisp_bounds visible_bounds(const wisp_library *library, wisp_sprite sprite);
// The same, with the entity's scale.
wisp_bounds entity_bounds(const wisp_library *library, const wisp_entity *entity);

// Whether the anchor lays this entity on its surface. On a wall, every oriented sprite lies flat.
bool anchor_is_flat(const Anchor *anchor, const wisp_library *library, const wisp_entity *entity);
// Moves the entity so that it stands on a floor, hangs clear of a wall or a ceiling, or lies flat.
void anchor_place(const Anchor *anchor, const wisp_library *library, wisp_entity *entity);
// Returns the anchor that would stand the entity where it is now, floor or no floor.
Anchor anchor_under(const wisp_library *library, const wisp_entity *entity, float view_yaw);

enum { SMALLEST_FIT = 16, LARGEST_FIT = 96 }; // in units

// A dropped entity's scale stands in for the size that its sprite lacks, and so becomes 1 once the
// sprite has a `scale` or a `height`. A zeroed one leaves the scale alone.
typedef struct Fit {
    float largest;      // in units
    float chosen_scale; // one that the user has given since the drop, or 0
} Fit;

// Returns the entity's scale that brings the longer side of the sprite's visible pixels to between
// SMALLEST_FIT and fit.largest units.
float fitted_scale(const wisp_library *library, wisp_sprite sprite, Fit fit);

#endif
