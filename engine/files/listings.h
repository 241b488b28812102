// Remembered listings of folders. Most sprites have no settings file, and knowing that in every
// letter case would otherwise mean reading the whole folder for each one.
#ifndef ENGINE_FILES_LISTINGS_H
#define ENGINE_FILES_LISTINGS_H

#include <stdbool.h>

// False only if nothing in the folder has that name, in any letter case. Any thread may ask.
bool folder_may_hold(const char *folder, const char *name);

#endif
