// `wisp preview`, which draws a contact sheet of a sprite's sequences and views.
#ifndef ENGINE_TOOLS_PREVIEW_H
#define ENGINE_TOOLS_PREVIEW_H

#include "engine/tools/tool_job.h"

bool tool_preview_accepts(const Flags *flags);
bool tool_preview(const ToolJob *job);

#endif
