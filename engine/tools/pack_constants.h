// The C header that `wisp pack` writes, with a constant for each name in the pack.
#ifndef ENGINE_TOOLS_PACK_CONSTANTS_H
#define ENGINE_TOOLS_PACK_CONSTANTS_H

#include "engine/base/memory.h"

#include <wisp/sprite.h>

typedef struct PackConstant {
    char *identifier, *value; // owned
    uint32_t checksum;        // a CRC-32 of the exact names that the identifier was made from
    bool gives_way;           // in a clash, it alone gets a suffix
} PackConstant;

// A zeroed list is empty.
typedef ARRAY(PackConstant) PackConstants;

// Adds the constant for a file that is not a sprite.
void constants_add_file(PackConstants *constants, const char *name);
// Adds the constants for a loaded sprite and for its sequences, regions and skins.
void constants_add_sprite(PackConstants *constants, const wisp_library *library,
                          wisp_sprite sprite);
// Does the same for a sprite that is named by no file, such as a folder of frames. Its constants
// never change those of a file.
void constants_add_group(PackConstants *constants, const wisp_library *library, wisp_sprite sprite);
// Renames the constants whose identifiers clash, and returns the header for the caller to free.
Writer constants_write(PackConstants *constants);
void constants_free(PackConstants *constants);

#endif
