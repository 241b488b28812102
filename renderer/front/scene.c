#include "renderer/front/scene.h"

#include "common/allocator.h"
#include "renderer/front/set_gather.h"

void scene_free(SpriteScene *scene) {
    memory_free(scene->gathered.cutouts.items);
    memory_free(scene->gathered.blended.items);
    memory_free(scene->scratch[0].items);
    memory_free(scene->scratch[1].items);
}

static BatchNeeds needs_of(const SpriteScene *scene, const SceneInput *input, uint32_t bucket,
                           bool has_shadows) {
    return (scene->gathered.needs[bucket] & ~(BatchNeeds)(has_shadows ? 0 : FEATURE_RECEIVE)) |
           fog_feature(input->view) |
           multisampling_features(input->view, input->options, bucket != BUCKET_BLENDED) |
           (bucket == BUCKET_BLENDED ? 0 : FEATURE_CUTOUT);
}

static bool batch_cutouts(SpriteScene *scene, const SceneInput *input, bool has_shadows) {
    const SortList *order = &scene->gathered.cutouts;
    size_t end = 0;
    for (uint32_t bucket = 0; bucket < BUCKET_BLENDED; bucket++) {
        const size_t start = end;
        if (!scene->gathered.needs[bucket])
            continue;
        while (end < order->count && order->items[end].key >> BUCKET_SHIFT == bucket)
            end++;
        if (!batch_list_add_batch(&scene->cutouts, needs_of(scene, input, bucket, has_shadows),
                                  end > start ? order->items + start : NULL, end - start) ||
            !gather_clusters(&scene->cutouts, input, bucket, has_shadows, &scene->sprite_count))
            return false;
        batch_list_drop_empty(&scene->cutouts);
    }
    return true;
}

static bool sort_sprites(SpriteScene *scene, SortList *list, const wisp_view *view,
                         size_t member_count) {
    return sort_items(list, &scene->scratch[0]) &&
           (member_count < 2 ||
            order_tied_members(list, view->sets[0]->forest.store, scene->scratch));
}

bool scene_build(SpriteScene *scene, const SceneInput *input, bool has_shadows) {
    GatheredSprites *gathered = &scene->gathered;
    gathered->cutouts.count = gathered->blended.count = 0;
    memset(gathered->needs, 0, sizeof gathered->needs);
    scene->cutouts = scene->blended = (BatchList){input->frame, .camera = *input->camera};
    if (!gather_members(gathered, input, has_shadows))
        return false;
    const size_t cutout_members = gathered->cutouts.count,
                 blended_members = gathered->blended.count;
    if (!gather_entities(gathered, input, has_shadows))
        return false;
    scene->sprite_count = gathered->cutouts.count + gathered->blended.count;
    return sort_sprites(scene, &gathered->cutouts, input->view, cutout_members) &&
           sort_sprites(scene, &gathered->blended, input->view, blended_members) &&
           batch_cutouts(scene, input, has_shadows) &&
           (gathered->blended.count == 0 ||
            batch_list_add_batch(&scene->blended,
                                 needs_of(scene, input, BUCKET_BLENDED, has_shadows),
                                 gathered->blended.items, gathered->blended.count));
}
