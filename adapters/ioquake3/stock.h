// ioquake3's own OpenGL 1 renderer, which draws all that is not a sprite.
#ifndef ADAPTERS_IOQUAKE3_STOCK_H
#define ADAPTERS_IOQUAKE3_STOCK_H

#include "adapters/ioquake3/interface.h"

// Loads it from the engine's folder. Returns null, after printing why, if that fails.
const Q3Renderer *stock_open(const Q3Engine *engine);
// Call this after it has shut down with its window, as it expects to be loaded anew after that.
void stock_close(void);

// It only queues a scene, and draws at the end of the frame. This makes it draw now.
void stock_draw_queue(void);

#endif
