// Converting to a .spr, in the version that the flags ask for.
#ifndef ENGINE_TOOLS_CONVERT_SPR_H
#define ENGINE_TOOLS_CONVERT_SPR_H

#include "engine/tools/converted_file.h"
#include "engine/tools/frame_list.h"

// Changes the list to what the file will hold, and appends the file. Logs a failure.
bool convert_to_spr(FrameList *frames, ConvertedFile *file);

#endif
