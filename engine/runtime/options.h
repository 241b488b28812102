// Passes the cvars on to the renderer and the display.
#ifndef ENGINE_RUNTIME_OPTIONS_H
#define ENGINE_RUNTIME_OPTIONS_H

#include "engine/runtime/engine.h"

// Call it when a cvar or the map has changed, as a map can set the direction of shadows.
void engine_apply_render_options(Engine *engine);

#endif
