// The gallery, which shows orientations along the left, file formats along the right, and blend
// modes at the end.
#ifndef TOOLS_ART_SHOWCASE_GALLERY_H
#define TOOLS_ART_SHOWCASE_GALLERY_H

#include "tools/art/showcase/brushes.h"

// The origin is the middle of the threshold that leads to the room, and X points into it.
void build_gallery(LocalSpace space);

#endif
