// `wisp convert`, which writes a sprite in another format.
//
// The sprite becomes a FrameList. convert_pixels bakes its scale and fits its alpha to the format,
// and for a .spr, spr_layout divides it into frames. Before the encoded file is saved,
// convert_readback loads it from memory. Comparing that with the original shows what was lost, and
// what the settings file beside it must say (convert_settings).
#ifndef ENGINE_TOOLS_CONVERT_H
#define ENGINE_TOOLS_CONVERT_H

#include "engine/tools/tool_job.h"

bool tool_convert_accepts(const Flags *flags);
bool tool_convert(const ToolJob *job);

#endif
