// Hosts split the way from the world to the screen between their two matrices as they like. Some
// eyes look along +X or +Z, and some hosts have only the product.
#ifndef RENDERER_FRONT_STANDARD_VIEW_H
#define RENDERER_FRONT_STANDARD_VIEW_H

#include "common/library_names.h"

#include <wisp/renderer.h>

// Returns a view whose matrices have the same product, and whose eye is at the origin of eye space
// and looks along -Z. One that is like that already is returned as it is.
wisp_view standard_view(const wisp_view *view);

#endif
