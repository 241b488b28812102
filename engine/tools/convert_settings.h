// The settings of a converted sprite, which hold whatever its new format cannot.
#ifndef ENGINE_TOOLS_CONVERT_SETTINGS_H
#define ENGINE_TOOLS_CONVERT_SETTINGS_H

#include "engine/tools/frame_list.h"

#include <cJSON.h>

// `bare` is the converted file, loaded into `library` without settings. Returns an object of the
// settings that make it behave like the job's sprite, which may be empty. The caller deletes it.
cJSON *convert_settings(const FrameList *frames, const wisp_library *library, wisp_sprite bare);

#endif
