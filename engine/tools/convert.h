// `wisp convert`, which writes a sprite in another format.
//
// The sprite becomes a FrameList, which is changed to suit the format and then encoded. Before the
// new file is saved it is loaded back from memory. Comparing that with the original shows what was
// lost, and what the settings file beside it must say.
#ifndef ENGINE_TOOLS_CONVERT_H
#define ENGINE_TOOLS_CONVERT_H

#include "engine/tools/tool_job.h"

bool tool_convert_accepts(const Flags *flags);
bool tool_convert(const ToolJob *job);

#endif
