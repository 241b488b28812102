// The courtyard: a walled garden in the evening sun, around a pool.
#ifndef TOOLS_ART_SHOWCASE_COURTYARD_H
#define TOOLS_ART_SHOWCASE_COURTYARD_H

#include "tools/art/showcase/brushes.h"

// The origin is the middle of the threshold that leads to the room, and X points into it.
void build_courtyard(LocalSpace space);

#endif
