// Checks of the library's invariants. In a build without assertions they do nothing.
#ifndef SPRITES_LIBRARY_VALIDATE_H
#define SPRITES_LIBRARY_VALIDATE_H

#include "sprites/library/library.h"

// Checks one slot, which may be free, with its skins and its load.
void asset_validate(const wisp_library *library, const Asset *asset);
// Checks every slot, load and event.
void library_validate(const wisp_library *library);

#endif
