// Turning sorted entities into quads: the front end's inner loop.
//
// They go through each step a block at a time. Each loop is then short enough for the processor to
// overlap many sprites' sums, and the next block, which lies anywhere in the host's array, is
// fetched meanwhile.
#ifndef RENDERER_FRONT_BLOCKS_H
#define RENDERER_FRONT_BLOCKS_H

#include "renderer/front/lights.h"

// Adds the entities that `order` picks, all of which show, to the last batch. False when memory
// runs out.
bool blocks_add(QuadList *list, const SceneInput *input, const SortItem *order, size_t count,
                bool has_shadows);

#endif
