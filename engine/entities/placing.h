#ifndef ENGINE_ENTITIES_PLACING_H
#define ENGINE_ENTITIES_PLACING_H

#include "engine/app/engine.h"

// Sets the entity's origin: far enough ahead to see all of it, short of the wall and
// not sunk in the floor. Place 0 is
// straight ahead, and later ones spread out from it, so that sprites of a size do not overlap.
void place_before_eye(const Engine *engine, wisp_entity *entity, uint32_t place);

#endif
