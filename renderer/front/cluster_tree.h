// A set's instances lie in the table in clusters of neighbours, and each cluster is one run of a
// draw call. This module keeps the clusters as the leaves of k-d trees, which a frame walks to cull
// them and to order them near to far.
//
// A change touches only the path to one leaf. A subtree is built again once it is lopsided or
// mostly empty, so changes take logarithmic time on average, whatever their order.
#ifndef RENDERER_FRONT_CLUSTER_TREE_H
#define RENDERER_FRONT_CLUSTER_TREE_H

#include "renderer/front/batch_list.h"

// What the processor needs to know of an instance in a cluster.
typedef struct ClusterSlot {
    uint32_t member;
    uint32_t order; // decides ties in depth
    uint32_t state; // an index into DrawStates
    uint8_t bucket;
    bool lacks_light; // the map's light is still to be asked for
} ClusterSlot;

typedef struct ClusterItem {
    Instance instance;
    ClusterSlot slot;
} ClusterItem;

typedef ARRAY(ClusterItem) ClusterItems;

// What all of a renderer's sets share.
typedef struct ClusterStore {
    TexelTable *table;
    const DrawStates *states;
    ARRAY(ClusterSlot) slots; // one for every INSTANCE_TEXELS of the table
    uint32_t next_order;
} ClusterStore;

static inline ClusterSlot *slot_at(const ClusterStore *store, uint32_t address) {
    assert(address / INSTANCE_TEXELS < store->slots.count);
    return &store->slots.items[address / INSTANCE_TEXELS];
}

static inline Instance *instance_at(const ClusterStore *store, uint32_t address) {
    return (Instance *)&store->table->texels.items[address];
}

// A node's number is its index, and 0 is none.
typedef struct ClusterNode {
    vec3s center, half_size; // of the box around its sprites
    BatchNeeds needs;
    uint32_t count; // of its instances
    uint32_t parent;
    union {
        struct {
            uint32_t children[2]; // below and above `split`
            float split;
            uint32_t leaf_count;
        };
        struct {
            TexelBlock block; // with room for RUN_QUADS instances
            float cut_size;   // the mean of its sprites', at their scales
            bool lacks_light; // some slot may
        };
    };
    uint32_t listing; // 1 + an index into ClusterForest.listings, or 0
    uint8_t axis;
    bool is_leaf;
    bool is_stale; // the box, `needs`, `leaf_count` and `cut_size` are
} ClusterNode;

// What a frame needs of a cluster, in a fifth of a node's size.
typedef struct ListedCluster {
    uint32_t address, count;
    float cut_size;
} ListedCluster;

// A subtree's clusters side by side. A large set would otherwise spend its time waiting for nodes
// to come from memory.
typedef struct ClusterListing {
    uint32_t first, count; // in ClusterForest.listed
    uint32_t octant; // they are near to far for an eye that is above them on the axes of these bits
} ClusterListing;

// The trees of one set. All but `store` starts as zero.
typedef struct ClusterForest {
    ClusterStore *store;
    ARRAY(ClusterNode) nodes;
    uint32_t first_free; // the free nodes are linked by `parent`
    // For each member, its leaf times RUN_QUADS plus its position there, or 0. The owner sizes it.
    ARRAY(uint32_t) places;
    ARRAY(ClusterListing) listings;
    ARRAY(ListedCluster) listed;
} ClusterForest;

// If one of these two returns false, memory ran out, and the forest must be cleared.

// Adds items to the tree at *root, which may be 0, and leaves them in another order.
bool cluster_tree_insert(ClusterForest *forest, uint32_t *root, ClusterItem *items, size_t count);
// Makes a tree fit for a walk after insertions and removals. An empty one becomes 0.
bool cluster_tree_settle(ClusterForest *forest, uint32_t *root);

// Does nothing for a member that is in no tree.
void cluster_forest_remove(ClusterForest *forest, uint32_t member);
// Frees every tree.
void cluster_forest_clear(ClusterForest *forest);

// Returns the clusters under a node, near to far from the eye, or null if memory runs out. The list
// is kept until the subtree changes, or the eye passes its centre. `visit` is called for each
// cluster only when the list is made, and may fail too.
const ClusterListing *cluster_tree_list(ClusterForest *forest, ClusterNode *node, vec3s eye,
                                        bool (*visit)(void *data, ClusterNode *cluster),
                                        void *data);
void cluster_forest_forget_listings(ClusterForest *forest);

enum { MAX_TREE_DEPTH = 80 }; // a side has at most 3/4 of its parent's instances when it grows

// Visits the clusters that a camera may see, near to far.
typedef struct ClusterWalk {
    ClusterNode *nodes;
    Float4 planes[4];  // as in Camera
    Float4 extents[3]; // how far each side of a box reaches across the planes
    vec3s eye;
    float reach; // clusters that are farther from the eye are left out
    // The walk also stops at a subtree of up to this many instances that is wholly in view. It is 0
    // at first.
    uint32_t max_group;
    uint32_t depth;
    uint32_t stack[MAX_TREE_DEPTH];
} ClusterWalk;

// `growth` multiplies the size of every box.
void cluster_walk_begin(ClusterWalk *walk, const ClusterForest *forest, uint32_t root,
                        const Camera *camera, float reach, float growth);
// Returns null after the last cluster.
ClusterNode *cluster_walk_next(ClusterWalk *walk);

#endif
