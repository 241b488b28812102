// The crosshair, the notices and the console. Each function adds to the overlay.
#ifndef ENGINE_VIEW_PANELS_H
#define ENGINE_VIEW_PANELS_H

#include "engine/base/log.h"
#include "engine/console/prompt.h"
#include "engine/hud/overlay.h"

void panel_crosshair(Overlay *overlay);
// Shows the log's recent notices, warnings and errors for a few seconds.
// They wrap at `width` pixels.
void panel_notices(Overlay *overlay, const Log *log, float width);
void panel_console(Overlay *overlay, const Prompt *prompt, const Log *log);

#endif
