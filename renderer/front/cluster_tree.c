#include "renderer/front/cluster_tree.h"

#include "common/allocator.h"

// Returns 0 if memory runs out.
static uint32_t add_node(ClusterForest *forest, uint32_t parent) {
    uint32_t number = forest->first_free;
    if (number) {
        forest->first_free = forest->nodes.items[number].parent;
    } else {
        number = (uint32_t)MAX(forest->nodes.count, 1);
        if (!ARRAY_RESERVE(forest->nodes, (size_t)number + 1))
            return 0;
        forest->nodes.count = number + 1;
    }
    forest->nodes.items[number] = (ClusterNode){.parent = parent, .is_leaf = true};
    return number;
}

static void free_node(ClusterForest *forest, uint32_t number) {
    ClusterNode *node = &forest->nodes.items[number];
    if (node->is_leaf)
        table_free_block(forest->store->table, &node->block);
    *node = (ClusterNode){.parent = forest->first_free};
    forest->first_free = number;
}

void cluster_forest_clear(ClusterForest *forest) {
    for (size_t i = forest->nodes.count; i-- > 1;)
        free_node(forest, (uint32_t)i);
    forest->nodes.count = forest->listings.count = forest->listed.count = forest->first_free = 0;
    for (size_t i = 0; i < forest->places.count; i++)
        forest->places.items[i] = 0;
}

static ClusterItem item_at(const ClusterStore *store, const ClusterNode *leaf, uint32_t position) {
    const uint32_t address = leaf->block.address + position * INSTANCE_TEXELS;
    return (ClusterItem){*instance_at(store, address), *slot_at(store, address)};
}

static void put_item(ClusterForest *forest, uint32_t number, uint32_t position,
                     const ClusterItem *item) {
    ClusterNode *leaf = &forest->nodes.items[number];
    const uint32_t address = leaf->block.address + position * INSTANCE_TEXELS;
    memcpy(table_change(forest->store->table, address, INSTANCE_TEXELS), &item->instance,
           sizeof item->instance);
    *slot_at(forest->store, address) = item->slot;
    forest->places.items[item->slot.member] = number * RUN_QUADS + position;
    leaf->lacks_light |= item->slot.lacks_light;
}

static bool append_to_leaf(ClusterForest *forest, uint32_t number, const ClusterItem *items,
                           size_t count) {
    ClusterStore *store = forest->store;
    ClusterNode *leaf = &forest->nodes.items[number];
    assert(leaf->count + count <= RUN_QUADS);
    if (!table_resize_block(store->table, &leaf->block, (size_t)RUN_QUADS * INSTANCE_TEXELS))
        return false;
    const size_t end = leaf->block.address / INSTANCE_TEXELS + RUN_QUADS;
    if (!ARRAY_RESERVE(store->slots, end))
        return false;
    store->slots.count = MAX(store->slots.count, end);
    for (size_t i = 0; i < count; i++)
        put_item(forest, number, leaf->count++, &items[i]);
    leaf->is_stale = true;
    return true;
}

void cluster_forest_remove(ClusterForest *forest, uint32_t member) {
    const uint32_t place = forest->places.items[member], number = place / RUN_QUADS;
    if (place == 0)
        return;
    ClusterNode *nodes = forest->nodes.items;
    const ClusterItem last = item_at(forest->store, &nodes[number], nodes[number].count - 1);
    if (last.slot.member != member)
        put_item(forest, number, place % RUN_QUADS, &last);
    forest->places.items[member] = 0;
    for (uint32_t at = number; at; at = nodes[at].parent) {
        nodes[at].count--;
        nodes[at].is_stale = true;
    }
}

static void swap_items(ClusterItem *a, ClusterItem *b) {
    const ClusterItem first = *a;
    *a = *b;
    *b = first;
}

static uint8_t longest_axis(const ClusterItem *items, size_t count) {
    vec3s low = vec3_of(items->instance.origin), high = low;
    for (size_t i = 1; i < count; i++) {
        low = glms_vec3_minv(low, vec3_of(items[i].instance.origin));
        high = glms_vec3_maxv(high, vec3_of(items[i].instance.origin));
    }
    const vec3s size = glms_vec3_sub(high, low);
    return size.x >= MAX(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
}

// Hoare's selection: no item before `wanted` lies above it on the axis, and none after it below.
// The pivots are scattered, so that no pattern in a host's positions makes it slow.
static void select_item(ClusterItem *items, size_t count, ptrdiff_t wanted, uint8_t axis) {
    uint64_t chance = count;
    for (ptrdiff_t low = 0, high = (ptrdiff_t)count - 1; low < high;) {
        chance = chance * 6364136223846793005U + 1442695040888963407U;
        const float pivot = items[low + (ptrdiff_t)((chance >> 33) % (uint64_t)(high - low + 1))]
                                .instance.origin[axis];
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (items[left].instance.origin[axis] < pivot)
                left++;
            while (items[right].instance.origin[axis] > pivot)
                right--;
            if (left <= right)
                swap_items(&items[left++], &items[right--]);
        }
        low = right < wanted ? left : low;
        high = wanted < left ? right : high;
    }
}

// Turns an empty leaf into a tree with as few leaves as can hold the items, all equally full.
static bool build(ClusterForest *forest, uint32_t number, ClusterItem *items, size_t count) {
    if (count <= RUN_QUADS)
        return append_to_leaf(forest, number, items, count);
    const size_t leaves = (count + RUN_QUADS - 1) / RUN_QUADS;
    const size_t below = (size_t)((uint64_t)count * (leaves / 2) / leaves);
    const uint8_t axis = longest_axis(items, count);
    select_item(items, count, (ptrdiff_t)below, axis);
    const uint32_t first = add_node(forest, number), second = add_node(forest, number);
    if (!first || !second)
        return false;
    ClusterNode *node = &forest->nodes.items[number];
    *node = (ClusterNode){.count = (uint32_t)count,
                          .parent = node->parent,
                          .children = {first, second},
                          .split = items[below].instance.origin[axis],
                          .axis = axis,
                          .is_stale = true};
    return build(forest, first, items, below) &&
           build(forest, second, items + below, count - below);
}

// Moves a subtree's items to *end, and leaves an empty leaf in its place.
static void take_items(ClusterForest *forest, uint32_t number, ClusterItem **end) {
    ClusterNode *node = &forest->nodes.items[number];
    for (uint32_t i = 0; node->is_leaf && i < node->count; i++)
        *(*end)++ = item_at(forest->store, node, i);
    for (int side = 0; !node->is_leaf && side < 2; side++) {
        take_items(forest, node->children[side], end);
        free_node(forest, node->children[side]);
    }
    if (node->is_leaf)
        table_free_block(forest->store->table, &node->block);
    *node = (ClusterNode){.parent = node->parent, .is_leaf = true};
}

static bool rebuild(ClusterForest *forest, uint32_t number, const ClusterItem *more,
                    size_t more_count) {
    const size_t count = forest->nodes.items[number].count + more_count;
    ClusterItem *items = memory_zeroed(count + 1, sizeof *items), *end = items;
    if (!items)
        return false;
    take_items(forest, number, &end);
    for (size_t i = 0; i < more_count; i++)
        *end++ = more[i];
    const bool is_built = build(forest, number, items, count);
    memory_free(items);
    return is_built;
}

// Moves the items that belong below a node's split to the start, and returns their number.
static size_t divide_items(const ClusterNode *node, ClusterItem *items, size_t count) {
    size_t below = 0;
    for (size_t i = 0; i < count; i++)
        if (items[i].instance.origin[node->axis] < node->split)
            swap_items(&items[below++], &items[i]);
    return below;
}

static bool insert(ClusterForest *forest, uint32_t number, ClusterItem *items, size_t count) {
    ClusterNode *node = &forest->nodes.items[number];
    const size_t total = node->count + count;
    if (count == 0)
        return true;
    if (node->is_leaf && total <= RUN_QUADS)
        return append_to_leaf(forest, number, items, count);
    if (node->is_leaf || count > node->count)
        return rebuild(forest, number, items, count);
    const uint32_t children[2] = {node->children[0], node->children[1]};
    const size_t below = divide_items(node, items, count), added[2] = {below, count - below};
    for (int side = 0; side < 2; side++)
        if (added[side] > 0 &&
            4 * (forest->nodes.items[children[side]].count + added[side]) > 3 * total)
            return rebuild(forest, number, items, count);
    node->count = (uint32_t)total;
    node->is_stale = true;
    return insert(forest, children[0], items, added[0]) &&
           insert(forest, children[1], items + below, added[1]);
}

bool cluster_tree_insert(ClusterForest *forest, uint32_t *root, ClusterItem *items, size_t count) {
    if (!*root)
        *root = add_node(forest, 0);
    return *root && insert(forest, *root, items, count);
}

// A box that grows. It starts inverted.
typedef struct GrowingBox {
    vec3s low, high;
} GrowingBox;

static const GrowingBox NO_BOX = {{{FLT_MAX, FLT_MAX, FLT_MAX}}, {{-FLT_MAX, -FLT_MAX, -FLT_MAX}}};

static void grow_box(GrowingBox *box, vec3s center, vec3s half_size) {
    box->low = glms_vec3_minv(box->low, glms_vec3_sub(center, half_size));
    box->high = glms_vec3_maxv(box->high, glms_vec3_add(center, half_size));
}

static GrowingBox measure_leaf(const ClusterStore *store, ClusterNode *leaf) {
    GrowingBox box = NO_BOX;
    leaf->cut_size = 0;
    for (uint32_t i = 0; i < leaf->count; i++) {
        const ClusterItem item = item_at(store, leaf, i);
        const DrawState *state = &store->states->items[item.slot.state];
        grow_box(&box, vec3_of(item.instance.origin),
                 glms_vec3_broadcast(state->radius * item.instance.scale));
        leaf->needs |= state->needs;
        leaf->cut_size += state->cut_size * item.instance.scale / (float)leaf->count;
    }
    return box;
}

static GrowingBox measure_children(const ClusterNode *nodes, ClusterNode *node) {
    GrowingBox box = NO_BOX;
    node->leaf_count = 0;
    for (int side = 0; side < 2; side++) {
        const ClusterNode *child = &nodes[node->children[side]];
        if (child->count > 0)
            grow_box(&box, child->center, child->half_size);
        node->needs |= child->needs;
        node->leaf_count += child->is_leaf ? 1 : child->leaf_count;
    }
    return box;
}

// A run costs the GPU as much when it is nearly empty, so a subtree is kept a third full.
static bool settle(ClusterForest *forest, uint32_t number) {
    ClusterNode *node = &forest->nodes.items[number];
    if (!node->is_stale)
        return true;
    if (!node->is_leaf && node->count < (size_t)node->leaf_count * RUN_QUADS / 3 &&
        !rebuild(forest, number, NULL, 0))
        return false;
    for (int side = 0; !forest->nodes.items[number].is_leaf && side < 2; side++)
        if (!settle(forest, forest->nodes.items[number].children[side]))
            return false;
    node = &forest->nodes.items[number];
    node->needs = node->listing = 0;
    const GrowingBox box = node->is_leaf ? measure_leaf(forest->store, node)
                                         : measure_children(forest->nodes.items, node);
    node->center = glms_vec3_center(box.low, box.high);
    node->half_size = glms_vec3_sub(box.high, node->center);
    node->is_stale = false;
    return true;
}

bool cluster_tree_settle(ClusterForest *forest, uint32_t *root) {
    if (*root && forest->nodes.items[*root].count == 0) {
        ClusterItem none, *end = &none;
        take_items(forest, *root, &end);
        free_node(forest, *root);
        *root = 0;
    }
    return !*root || settle(forest, *root);
}

void cluster_forest_forget_listings(ClusterForest *forest) {
    for (size_t i = 1; i < forest->nodes.count; i++)
        forest->nodes.items[i].listing = 0;
    forest->listings.count = forest->listed.count = 0;
}

typedef struct ListingWriter {
    ClusterForest *forest;
    ClusterListing *listing;
    bool (*visit)(void *data, ClusterNode *cluster);
    void *data;
} ListingWriter;

static bool write_listing(const ListingWriter *writer, ClusterNode *node) {
    ClusterNode *nodes = writer->forest->nodes.items;
    ClusterListing *listing = writer->listing;
    if (!node->is_leaf) {
        const bool is_above = listing->octant >> node->axis & 1;
        return write_listing(writer, &nodes[node->children[is_above]]) &&
               write_listing(writer, &nodes[node->children[!is_above]]);
    }
    if (node->count > 0)
        writer->forest->listed.items[listing->first + listing->count++] =
            (ListedCluster){node->block.address, node->count, node->cut_size};
    return writer->visit(writer->data, node);
}

// The listings of subtrees that have changed are left behind, until they outweigh the nodes.
static bool add_listing(ClusterForest *forest, ClusterNode *node) {
    if (forest->listed.count > 2 * forest->nodes.count)
        cluster_forest_forget_listings(forest);
    const size_t first = forest->listed.count, end = first + (node->is_leaf ? 1 : node->leaf_count);
    if (!ARRAY_RESERVE(forest->listed, end) ||
        !ARRAY_PUSH(forest->listings, (ClusterListing){(uint32_t)first, .octant = UINT32_MAX}))
        return false;
    forest->listed.count = end;
    node->listing = (uint32_t)forest->listings.count;
    return true;
}

const ClusterListing *cluster_tree_list(ClusterForest *forest, ClusterNode *node, vec3s eye,
                                        bool (*visit)(void *data, ClusterNode *cluster),
                                        void *data) {
    const uint32_t octant =
        (eye.x > node->center.x) + 2U * (eye.y > node->center.y) + 4U * (eye.z > node->center.z);
    if (!node->listing && !add_listing(forest, node))
        return NULL;
    ClusterListing *listing = &forest->listings.items[node->listing - 1];
    if (listing->octant == octant)
        return listing;
    *listing = (ClusterListing){listing->first, 0, octant};
    if (write_listing(&(ListingWriter){forest, listing, visit, data}, node))
        return listing;
    node->listing = 0;
    return NULL;
}

void cluster_walk_begin(ClusterWalk *walk, const ClusterForest *forest, uint32_t root,
                        const Camera *camera, float reach, float growth) {
    walk->nodes = forest->nodes.items;
    memcpy(walk->planes, camera->side_planes, sizeof walk->planes);
    for (int axis = 0; axis < 3; axis++)
        walk->extents[axis] = float4_scale(float4_abs(camera->side_planes[axis]), growth);
    // An orthographic eye is as good as infinitely far back.
    walk->eye = camera->is_orthographic ? glms_vec3_scale(camera->forward, -1e30F) : camera->eye;
    walk->reach = reach;
    walk->max_group = 0;
    walk->stack[0] = root;
    walk->depth = root != 0;
}

typedef enum Sighting { SEEN_NOT, SEEN_PARTLY, SEEN_WHOLLY } Sighting;

static Sighting sighting_of(const ClusterWalk *walk, const ClusterNode *node) {
    const Float4 *planes = walk->planes, *extents = walk->extents;
    const vec3s center = node->center, half = node->half_size;
    const Float4 inside =
        float4_add(float4_combine(planes, center.x, center.y, center.z), planes[3]);
    const Float4 extent = float4_combine(extents, half.x, half.y, half.z);
    if (node->count == 0 || lanes_at_least(inside, float4_scale(extent, -1)) != ALL_LANES ||
        (walk->reach < INFINITY && !box_is_within(center, half, walk->eye, walk->reach)))
        return SEEN_NOT;
    return lanes_at_least(inside, extent) == ALL_LANES ? SEEN_WHOLLY : SEEN_PARTLY;
}

ClusterNode *cluster_walk_next(ClusterWalk *walk) {
    while (walk->depth > 0) {
        ClusterNode *node = &walk->nodes[walk->stack[--walk->depth]];
        for (Sighting sighting; (sighting = sighting_of(walk, node)) != SEEN_NOT;) {
            if (node->is_leaf || (sighting == SEEN_WHOLLY && node->count <= walk->max_group))
                return node;
            const bool is_above = walk->eye.raw[node->axis] >= node->split;
            assert(walk->depth < MAX_TREE_DEPTH);
            walk->stack[walk->depth++] = node->children[!is_above];
            node = &walk->nodes[node->children[is_above]];
        }
    }
    return NULL;
}
