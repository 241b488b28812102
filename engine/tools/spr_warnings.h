// Telling the user how a converted .spr will look in an engine that reads no settings file. What
// these messages say of QuakeSpasm and DarkPlaces was seen in the versions that docs/tools.md
// names.
#ifndef ENGINE_TOOLS_SPR_WARNINGS_H
#define ENGINE_TOOLS_SPR_WARNINGS_H

#include "engine/tools/frame_list.h"

#include <cJSON.h>

// `frames` is the list as the file holds it, and `settings` is what its settings file holds.
void warn_of_stock_engines(const FrameList *frames, const cJSON *settings);

#endif
