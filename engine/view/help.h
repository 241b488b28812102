// The help screen.
#ifndef ENGINE_VIEW_HELP_H
#define ENGINE_VIEW_HELP_H

#include "engine/console/console.h"
#include "engine/hud/overlay.h"

// Lists the keys as they are bound now, and says where to put a sprite to try it.
void panel_help(Overlay *overlay, const Console *console, const char *user_folder);

#endif
