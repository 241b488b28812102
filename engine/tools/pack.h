// `wisp pack`, which checks a folder and writes it as a .pk3.
//
// The steps share a Pack (pack_state.h). pack_list finds the files, pack_check loads each sprite
// and collects the constants for the C header, and pack_archive makes the zip. A step reports
// every fault that it finds and carries on. If there was any, nothing is written.
#ifndef ENGINE_TOOLS_PACK_H
#define ENGINE_TOOLS_PACK_H

#include "engine/tools/tool_job.h"

bool tool_pack_accepts(const Flags *flags);
bool tool_pack(const ToolJob *job);

#endif
