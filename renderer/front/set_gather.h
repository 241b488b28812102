// Finds what the camera sees of the view's sets. Cut-outs are drawn a cluster at a time. Members
// that must be sorted or divided into tiles become sort items, as the frame's own entities do.
#ifndef RENDERER_FRONT_SET_GATHER_H
#define RENDERER_FRONT_SET_GATHER_H

#include "renderer/front/entity_set.h"
#include "renderer/front/gather.h"

// The functions return false if memory runs out.

// Appends the sort items, and adds what they and the clusters need of each bucket.
bool gather_members(GatheredSprites *gathered, const SceneInput *input, bool has_shadows);
// Adds a bucket's clusters to the list's last batch, and their sprites to *count.
bool gather_clusters(BatchList *list, const SceneInput *input, uint32_t bucket, bool has_shadows,
                     size_t *count);

// Puts the members that have equal keys in a sorted list into the order in which they were added.
// They must have been appended before any other item.
bool order_tied_members(SortList *list, const ClusterStore *store, SortList scratch[2]);

#endif
