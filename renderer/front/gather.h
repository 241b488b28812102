// The front end's inner loop, which culls the host's list and turns each visible entity into an
// instance and a sort key.
//
// The entities are read once and in order, and only the keys are sorted afterwards, so a long list
// costs no more for each entity than a short one.
#ifndef RENDERER_FRONT_GATHER_H
#define RENDERER_FRONT_GATHER_H

#include "renderer/front/scene_input.h"

// The sprites in view. An item's index is the reference to an instance.
typedef struct GatheredSprites {
    SortList cutouts, blended;
    BatchNeeds needs[BUCKET_COUNT];
} GatheredSprites;

// Cut-outs go by bucket and then near to far, and blended sprites far to near.
static inline uint32_t sprite_sort_key(uint32_t bucket, float depth) {
    const uint32_t key = sort_key_of(depth);
    return bucket == BUCKET_BLENDED ? ~key : bucket << BUCKET_SHIFT | key >> (32 - BUCKET_SHIFT);
}

// In a frame without shadows, cut-outs that receive them share a bucket with those that do not.
static inline uint32_t bucket_mask_of(bool has_shadows) {
    return has_shadows ? UINT32_MAX : ~(uint32_t)BUCKET_RECEIVES;
}

// Appends the input's entities that are in view, and adds their instances to the frame. A long list
// is divided among the host's threads if the view allows that. Returns false if memory runs out.
bool gather_entities(GatheredSprites *gathered, const SceneInput *input, bool has_shadows);

#endif
