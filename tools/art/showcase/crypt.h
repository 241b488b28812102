// The crypt: a corridor with almost no light, so that a shot's own light casts the ghouls' shadows.
#ifndef TOOLS_ART_SHOWCASE_CRYPT_H
#define TOOLS_ART_SHOWCASE_CRYPT_H

#include "tools/art/showcase/brushes.h"

// The origin is the middle of the threshold that leads to the room, and X points into it.
void build_crypt(LocalSpace space);

#endif
