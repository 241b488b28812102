// The C header that `wisp pack` writes.
#ifndef ENGINE_TOOLS_CONSTANTS_H
#define ENGINE_TOOLS_CONSTANTS_H

#include "engine/base/memory.h"

#include <wisp/sprite.h>

// All owned.
typedef struct Constant {
    char *identifier, *value;
    uint32_t fingerprint; // of the names that the identifier was made from
} Constant;

// Zero is an empty one.
typedef ARRAY(Constant) Constants;

// For a file that is no sprite.
void constants_add_file(Constants *constants, const char *name);
void constants_add_sprite(Constants *constants, const wisp_library *library, wisp_sprite sprite);
// Renames those that clash, and gives the header for the caller to free.
Writer constants_write(Constants *constants);
void constants_free(Constants *constants);

#endif
