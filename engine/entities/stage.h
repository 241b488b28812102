// Sprite files lined up on a plain floor, for a look at them.
#ifndef ENGINE_ENTITIES_STAGE_H
#define ENGINE_ENTITIES_STAGE_H

#include "engine/app/engine.h"

// Replaces the map. False if a file fails; it then stands there as a placeholder.
bool stage_open(Engine *engine, const char *const *files, size_t count, Lookup lookup);

// Moves every exhibit on by so many sequences, and plays it from the start.
void stage_step(Engine *engine, int32_t steps);

// A file of nothing but single frames plays through them when it is put on show; others get 0.
double showing_framerate(const wisp_library *library, wisp_sprite sprite);
// The sprite's, or its placeholder's.
wisp_bounds exhibit_bounds(const wisp_library *library, wisp_sprite sprite);

// Turns an entity so that an eye which looks along this yaw sees its front.
void entity_face_eye(wisp_entity *entity, const wisp_library *library, float eye_yaw);

#endif
