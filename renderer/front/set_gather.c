#include "renderer/front/set_gather.h"

static bool is_drawn_by_cluster(const wisp_set *set, uint32_t group) {
    return group < BUCKET_BLENDED && set->cutout_count > MAX_SMALL_SET;
}

static uint32_t lights_near_cluster(const SceneInput *input, const ClusterNode *cluster) {
    return input->lights->all.count > 0
               ? lights_near(input->lights, cluster->center, glms_vec3_norm(cluster->half_size))
               : 0;
}

// Both lists must have room for the whole cluster.
static void add_items(GatheredSprites *gathered, const SceneInput *input, const ClusterStore *store,
                      const ClusterNode *cluster, uint32_t bucket_mask) {
    const Camera *camera = input->camera;
    const bool is_near_lights = lights_near_cluster(input, cluster) != 0;
    for (uint32_t i = 0, address = cluster->block.address; i < cluster->count;
         i++, address += INSTANCE_TEXELS) {
        const Instance *instance = instance_at(store, address);
        const ClusterSlot *slot = slot_at(store, address);
        const DrawState *state = &store->states->items[slot->state];
        if (!camera_sees(camera, vec3_of(instance->origin), state->radius * instance->scale))
            continue;
        const float depth = camera_depth(camera, vec3_of(instance->origin));
        const uint32_t bucket = slot->bucket & bucket_mask;
        SortList *list = bucket == BUCKET_BLENDED ? &gathered->blended : &gathered->cutouts;
        list->items[list->count++] =
            (SortItem){sprite_sort_key(bucket, depth),
                       address << REFERENCE_SHIFT | REFERENCE_IN_TABLE |
                           quad_flags_of(camera, state, instance->scale, depth) |
                           (is_near_lights && state->is_lit ? REFERENCE_ADDS_LIGHTS : 0)};
        gathered->needs[bucket] |=
            state->needs | FEATURE_SETS |
            (instance->yaw_and_flags & INSTANCE_FLARE ? FEATURES_OF_FLARE : 0);
    }
}

static bool gather_tree(GatheredSprites *gathered, const SceneInput *input, wisp_set *set,
                        uint32_t root, uint32_t bucket_mask) {
    ClusterWalk walk;
    cluster_walk_begin(&walk, &set->forest, root, input->camera, INFINITY, 1);
    for (ClusterNode *cluster; (cluster = cluster_walk_next(&walk));) {
        if ((cluster->lacks_light && !set_light_cluster(set, cluster, input->view)) ||
            !ARRAY_RESERVE(gathered->cutouts, gathered->cutouts.count + RUN_QUADS) ||
            !ARRAY_RESERVE(gathered->blended, gathered->blended.count + RUN_QUADS))
            return false;
        add_items(gathered, input, set->forest.store, cluster, bucket_mask);
    }
    return true;
}

bool gather_members(GatheredSprites *gathered, const SceneInput *input, bool has_shadows) {
    const uint32_t bucket_mask = bucket_mask_of(has_shadows);
    for (uint32_t i = 0; i < input->view->set_count; i++) {
        wisp_set *set = input->view->sets[i];
        for (uint32_t tree = 0; tree < GROUP_COUNT * CASTING_COUNT; tree++) {
            const uint32_t group = tree / CASTING_COUNT,
                           root = set->roots[group][tree % CASTING_COUNT];
            if (root && is_drawn_by_cluster(set, group))
                gathered->needs[group & bucket_mask] |=
                    set->forest.nodes.items[root].needs | FEATURE_SETS;
            else if (root && !gather_tree(gathered, input, set, root, bucket_mask))
                return false;
        }
    }
    return true;
}

typedef struct LitSet {
    wisp_set *set;
    const wisp_view *view;
} LitSet;

static bool light_cluster(void *data, ClusterNode *cluster) {
    const LitSet *lit = data;
    return !cluster->lacks_light || set_light_cluster(lit->set, cluster, lit->view);
}

// The clusters under a node share its lights and its depth.
static bool add_listed(BatchList *list, const SceneInput *input, const ClusterNode *node,
                       const ListedCluster *clusters, size_t count) {
    const float min_size = min_cut_size(input->camera, camera_depth(input->camera, node->center));
    const uint32_t lights = lights_near_cluster(input, node);
    EntryRun *end = batch_list_begin_runs(list, 3 * count);
    if (!end)
        return false;
    for (const ListedCluster *cluster = clusters; cluster < clusters + count; cluster++) {
        const bool is_large = cluster->cut_size > min_size;
        for (uint32_t band = is_large; band <= 3U * is_large; band++)
            *end++ = make_run(cluster->address, cluster->count, band, lights);
    }
    batch_list_end_runs(list, end);
    return true;
}

static bool add_runs(BatchList *list, const SceneInput *input, wisp_set *set, uint32_t root,
                     size_t *count) {
    enum { MIN_GROUPS = 128, MAX_GROUP = 32 * RUN_QUADS };
    ClusterForest *forest = &set->forest;
    if (!root)
        return true;
    ClusterWalk walk;
    cluster_walk_begin(&walk, forest, root, input->camera, INFINITY, 1);
    walk.max_group = MIN(forest->nodes.items[root].count / MIN_GROUPS, MAX_GROUP);
    for (ClusterNode *node; (node = cluster_walk_next(&walk)); *count += node->count) {
        const ClusterListing *listing =
            cluster_tree_list(forest, node, walk.eye, light_cluster, &(LitSet){set, input->view});
        if (!listing ||
            !add_listed(list, input, node, forest->listed.items + listing->first, listing->count))
            return false;
    }
    return true;
}

bool gather_clusters(BatchList *list, const SceneInput *input, uint32_t bucket, bool has_shadows,
                     size_t *count) {
    const uint32_t last_group = has_shadows ? bucket : bucket | BUCKET_RECEIVES;
    for (uint32_t i = 0; i < input->view->set_count; i++) {
        wisp_set *set = input->view->sets[i];
        for (uint32_t group = bucket; group <= last_group && is_drawn_by_cluster(set, group);
             group++)
            for (Casting casting = 0; casting < CASTING_COUNT; casting++)
                if (!add_runs(list, input, set, set->roots[group][casting], count))
                    return false;
    }
    return true;
}

static bool order_members(SortItem *items, size_t count, const ClusterStore *store,
                          SortList scratch[2]) {
    if (!ARRAY_RESERVE(scratch[0], count))
        return false;
    scratch[0].count = count;
    for (size_t i = 0; i < count; i++)
        scratch[0].items[i] =
            (SortItem){slot_at(store, items[i].index >> REFERENCE_SHIFT)->order, items[i].index};
    if (!sort_items(&scratch[0], &scratch[1]))
        return false;
    for (size_t i = 0; i < count; i++)
        items[i].index = scratch[0].items[i].index;
    return true;
}

bool order_tied_members(SortList *list, const ClusterStore *store, SortList scratch[2]) {
    SortItem *items = list->items;
    for (size_t first = 0, end = 1; end < list->count; first = end++) {
        while (end < list->count && items[end].key == items[first].key &&
               items[end].index & REFERENCE_IN_TABLE)
            end++;
        if (end - first > 1 && !order_members(items + first, end - first, store, scratch))
            return false;
    }
    return true;
}
