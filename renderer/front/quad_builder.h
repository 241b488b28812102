// The front end's inner loop, which turns sorted entities into quads.
//
// Entities go through each step in blocks of a few dozen. Each loop is then short enough for the
// processor to overlap the arithmetic of many sprites. Sorted entities are scattered over the
// host's array, so the next block's are prefetched meanwhile.
#ifndef RENDERER_FRONT_QUAD_BUILDER_H
#define RENDERER_FRONT_QUAD_BUILDER_H

#include "renderer/front/scene_input.h"

// Adds the entities that `order` lists to the list's last batch. Each must have a draw state.
// Returns false if memory runs out.
bool build_quads(QuadList *list, const SceneInput *input, const SortItem *order, size_t count,
                 bool has_shadows);

#endif
