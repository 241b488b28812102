// The hall, where the player starts: a vaulted nave between two aisles, with steps to the gallery.
#ifndef TOOLS_ART_SHOWCASE_HALL_H
#define TOOLS_ART_SHOWCASE_HALL_H

#include "tools/art/showcase/brushes.h"

// The origin is the middle of the hall's back wall. This also builds the other three rooms.
void build_hall(LocalSpace space);

#endif
