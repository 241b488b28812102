// Splitting a long batch over the host's threads.
#ifndef RENDERER_FRONT_PARTS_H
#define RENDERER_FRONT_PARTS_H

#include "renderer/front/blocks.h"

enum { MOST_PARTS = 16 };

// What each job builds. Kept from frame to frame.
typedef struct Parts {
    QuadList lists[MOST_PARTS];
} Parts;

// As blocks_add, with the same result, to a last batch that is still empty.
bool parts_add(Parts *parts, QuadList *list, const SceneInput *input, const SortItem *order,
               size_t count, bool has_shadows);
void parts_free(Parts *parts);

#endif
