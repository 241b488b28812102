// The front end for blended sprites, written the plain way: one entity at a time in scalar code,
// and then qsort. The real one is checked and timed against it. It leaves out fades, shadows, soft
// sprites, decals and images of several tiles, and takes the default texture mode.
#ifndef TESTS_PICTURE_REFERENCE_H
#define TESTS_PICTURE_REFERENCE_H

#include "tests/picture/inspect.h"

typedef struct Ranked {
    float depth;
    uint32_t index;
} Ranked;

// Zero is an empty one.
typedef struct Reference {
    ARRAY(Quad) unsorted, quads;
    ARRAY(Ranked) order;
} Reference;

void reference_build(Reference *reference, const Atlas *atlas, const wisp_view *view,
                     const wisp_entity *entities, size_t count);
void reference_free(Reference *reference);

#endif
