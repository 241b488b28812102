// Paths as text. They have forward slashes on every system: C:/art/hero.gif, //server/share/art.
#ifndef ENGINE_PLATFORM_PATHS_H
#define ENGINE_PLATFORM_PATHS_H

#include "engine/platform/system.h"

bool path_is_absolute(const char *path);
// Skips whatever makes a path absolute. The result points into `path`.
const char *path_without_root(const char *path);
// Puts one slash between the two, even if the folder is a root. The caller frees the result.
char *path_join(const char *folder, const char *name);
// The folder that an absolute path lies in. The caller frees the result.
char *path_parent(const char *path);
// Gives a typed path forward slashes, and spells out a leading "~/", as no shell does that for the
// console. The caller frees the result.
char *path_from_user(const char *typed);

#endif
