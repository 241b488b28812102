// The backdrop of the painted level: the sky, the mountains and the far woods.
#ifndef TOOLS_ART_SIDE_HILLS_BACKDROP_H
#define TOOLS_ART_SIDE_HILLS_BACKDROP_H

#include "tools/art/kit/canvas.h"

void paint_backdrop(FloatCanvas background);

#endif
