#include "renderer/front/scene.h"

#include <stdlib.h>

void scene_free(SpriteScene *scene) {
    free(scene->gathered.cutouts.items);
    free(scene->gathered.blended.items);
    free(scene->sort_scratch.items);
}

static BatchNeeds needs_of(const SpriteScene *scene, const wisp_view *view, uint32_t bucket,
                           bool has_shadows) {
    return (scene->gathered.needs[bucket] & ~(BatchNeeds)(has_shadows ? 0 : FEATURE_RECEIVE)) |
           fog_feature(view) | (view->multisampled ? FEATURE_CLAMP : 0) |
           (bucket == BUCKET_BLENDED ? 0 : FEATURE_CUTOUT);
}

static bool batch_cutouts(SpriteScene *scene, const wisp_view *view, bool has_shadows) {
    const SortList *order = &scene->gathered.cutouts;
    for (size_t bucket = 0, start = 0, end = 0; bucket < BUCKET_BLENDED; bucket++, start = end) {
        if (!scene->gathered.needs[bucket])
            continue;
        while (end < order->count && order->items[end].key >> BUCKET_SHIFT == bucket)
            end++;
        if (!batch_list_add_batch(&scene->cutouts,
                                  needs_of(scene, view, (uint32_t)bucket, has_shadows),
                                  end > start ? order->items + start : NULL, end - start))
            return false;
    }
    return true;
}

bool scene_build(SpriteScene *scene, const SceneInput *input, bool has_shadows) {
    GatheredSprites *gathered = &scene->gathered;
    gathered->cutouts.count = gathered->blended.count = 0;
    memset(gathered->needs, 0, sizeof gathered->needs);
    scene->cutouts = scene->blended = (BatchList){input->frame, .camera = *input->camera};
    if (!gather_entities(gathered, input, has_shadows))
        return false;
    scene->sprite_count = gathered->cutouts.count + gathered->blended.count;
    return sort_items(&gathered->cutouts, &scene->sort_scratch) &&
           sort_items(&gathered->blended, &scene->sort_scratch) &&
           batch_cutouts(scene, input->view, has_shadows) &&
           (gathered->blended.count == 0 ||
            batch_list_add_batch(&scene->blended,
                                 needs_of(scene, input->view, BUCKET_BLENDED, has_shadows),
                                 gathered->blended.items, gathered->blended.count));
}
