// The names that an alias or a user's variable may not have.
#ifndef ENGINE_CONSOLE_RESERVED_NAMES_H
#define ENGINE_CONSOLE_RESERVED_NAMES_H

#include <stdbool.h>

// These are the commands and cvars of the first release, and the list never grows. A config may
// have used any other name before wisp did, so there the user's meaning wins.
bool is_reserved_name(const char *name);

#endif
