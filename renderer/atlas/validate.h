// A check of the atlas's invariants, which builds with assertions run after every sync.
#ifndef RENDERER_ATLAS_VALIDATE_H
#define RENDERER_ATLAS_VALIDATE_H

#include "renderer/atlas/atlas.h"

// Asserts that no two slots overlap, that each reference count equals the number of its holders,
// that the byte totals add up, and that the stale count is right. It takes O(n log n) time for n
// slots, and leaves the atlas as it was. With NDEBUG it does nothing.
void atlas_validate(Atlas *atlas);

#endif
