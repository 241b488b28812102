// `wisp export`, which writes each image of a sprite as a numbered PNG.
#ifndef ENGINE_TOOLS_EXPORT_H
#define ENGINE_TOOLS_EXPORT_H

#include "engine/tools/tool_job.h"

bool tool_export_accepts(const Flags *flags);
bool tool_export(const ToolJob *job);

#endif
