// Turning sorted entities into quads: the front end's inner loop.
//
// They go through each step a block at a time. Each loop is then short enough for the processor to
// overlap many sprites' sums, and the next block, which lies anywhere in the host's array, is
// fetched meanwhile.
#ifndef RENDERER_FRONT_QUAD_BUILDER_H
#define RENDERER_FRONT_QUAD_BUILDER_H

#include "renderer/front/scene_input.h"

// Adds the entities that `order` picks, all of which show, to the last batch. False when memory
// runs out.
bool build_quads(QuadList *list, const SceneInput *input, const SortItem *order, size_t count,
                 bool has_shadows);

#endif
