// Captions under sprites in the world.
#ifndef ENGINE_VIEW_LABELS_H
#define ENGINE_VIEW_LABELS_H

#include "engine/hud/overlay.h"
#include "engine/level/level.h"

// Adds each entity's `label`, and the file name and sequence of each sprite on the stage. Those
// on the stage are wrapped and shortened to fit side by side, and left out where even that fails.
void panel_labels(Overlay *overlay, const Level *level, const wisp_view *view);

#endif
