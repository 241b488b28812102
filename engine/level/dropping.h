// Finds the place for a sprite that has been dropped or has arrived: on the floor, wholly in view,
// and clear of the sprites that are there already.
#ifndef ENGINE_LEVEL_DROPPING_H
#define ENGINE_LEVEL_DROPPING_H

#include "engine/level/level.h"

typedef struct DropView {
    int32_t width, height; // in pixels
    float panel_width;     // how much of the right side the editor's panel may cover
    double fov;
} DropView;

// Gives the entity its origin, scale and yaw, and the info its anchor and its fit. With no floor
// nearby, the sprite hangs in the air. If no place is in view, this turns the player's camera, and
// moves a flying one. Returns false if even that does not show all of the sprite.
bool place_dropped(Level *level, DropView view, wisp_entity *entity, EntityInfo *info);

#endif
