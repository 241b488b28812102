// Sends the free mouse's events to the panel or into the map, and runs what the panel asks for.
#ifndef ENGINE_RUNTIME_POINTER_H
#define ENGINE_RUNTIME_POINTER_H

#include "engine/runtime/engine.h"

// Whether the mouse points at things. Otherwise it is the game's, or the console is open.
bool engine_has_pointer(const Engine *engine);

void engine_pointer_event(Engine *engine, const PointerEvent *event);
// Call it after a frame's events. Of a slider's many moves in one frame, only the last is run.
void engine_run_inspector_commands(Engine *engine);

#endif
