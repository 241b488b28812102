// Remembered listings of folders. Most sprites have no settings file, and knowing that in every
// letter case would otherwise mean reading the whole folder for each one.
#ifndef ENGINE_PLATFORM_LISTINGS_H
#define ENGINE_PLATFORM_LISTINGS_H

#include "engine/base/memory.h"

// The names in the folder that are this one in some letter case. Any thread may ask.
Strings folder_spellings(const char *folder, const char *name);

#endif
