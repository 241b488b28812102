// `wisp info`, which describes a file in words or as JSON.
#ifndef ENGINE_TOOLS_INFO_H
#define ENGINE_TOOLS_INFO_H

#include "engine/tools/tool_job.h"

bool tool_info(const ToolJob *job);
// Lists the sprites in a Doom WAD.
bool tool_info_collection(const ToolJob *job);

#endif
