// Recording a clip. While one is under way, each frame advances time by the clip's fixed step,
// however long it takes to draw and to encode.
#ifndef ENGINE_RUNTIME_RECORDING_H
#define ENGINE_RUNTIME_RECORDING_H

#include "engine/runtime/engine.h"

static inline bool engine_is_recording(const Engine *engine) {
    return engine->recording.clip.path != NULL;
}

// Circles the entity that many times in the course of the clip that has just been opened.
void recording_orbit(Engine *engine, const wisp_entity *entity, double turns);
// Draws and stores one frame, advances time, and ends the clip after its last frame. It returns
// false after a failure, which is logged and also ends the clip.
bool recording_step(Engine *engine);
// Ends the clip, if there is one, with the frames that it has. Returns false after a failure.
bool recording_stop(Engine *engine);

#endif
