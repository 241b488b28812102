// The bar that shows how far a long load has come.
#ifndef ENGINE_VIEW_PROGRESS_H
#define ENGINE_VIEW_PROGRESS_H

#include "engine/app/engine.h"

// For a load that the engine waits for. Nothing shows until it has taken a while; then the window
// shows a bar, or a headless run prints a line each second. False once the user has quit.
void progress_begin(Engine *engine);
bool progress_show(Engine *engine, const char *step, float done);

// Adds a small one to the overlay while sprites load or light is baked in the background.
void progress_add_background(Engine *engine);

#endif
