// The settings file of a converted sprite, which holds whatever its new format cannot.
#ifndef ENGINE_TOOLS_CONVERT_SETTINGS_H
#define ENGINE_TOOLS_CONVERT_SETTINGS_H

#include "engine/tools/frame_list.h"

// `bare` is the converted file, loaded into `library` without settings. Returns the text of the
// settings that make it behave like the job's sprite, or "" if it needs none. The caller frees it.
char *convert_settings_text(const FrameList *frames, const ToolJob *job,
                            const wisp_library *library, wisp_sprite bare);

#endif
