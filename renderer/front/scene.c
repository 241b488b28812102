#include "renderer/front/scene.h"

#include <stdlib.h>

// A cut-out's key is its bucket (filter, fade, shadows) above its depth.
enum { BUCKET_SHIFT = 28 };

static void scene_clear(Scene *scene) {
    scene->sightings.count = scene->cutout_order.count = scene->blended_order.count = 0;
    quad_list_clear(&scene->cutouts);
    quad_list_clear(&scene->blended);
}

void scene_free(Scene *scene) {
    free(scene->sightings.items);
    free(scene->cutout_order.items);
    free(scene->blended_order.items);
    free(scene->sort_scratch.items);
    quad_list_free(&scene->cutouts);
    quad_list_free(&scene->blended);
}

static bool sight(Scene *scene, const SceneInput *input, const wisp_entity *entity,
                  bool has_shadows) {
    const Drawable drawable = drawable_of(input->atlas, entity);
    if (!drawable.sprite ||
        !camera_sees(input->camera, vec3_of(entity->origin), radius_of(entity, drawable.sprite)))
        return true;
    const wisp_sprite_info *info = &drawable.sprite->info;
    Sighting sighting = sighting_of(input, input->camera, entity, drawable);
    sighting.receives = has_shadows && info->receive_shadow;
    const uint32_t index = (uint32_t)scene->sightings.count;
    const uint32_t depth_key = sort_key_of(sighting.depth);
    if (!ARRAY_PUSH(scene->sightings, sighting))
        return false;
    if (blend_of(entity, drawable.sprite) != WISP_BLEND_ALPHA_TEST || entity->alpha < 1)
        return ARRAY_PUSH(scene->blended_order, (SortItem){~depth_key, index});
    const uint32_t bucket =
        (uint32_t)sighting.filter << 2 | (uint32_t)(sighting.fade > 0) << 1 | sighting.receives;
    const uint32_t key = bucket << BUCKET_SHIFT | depth_key >> (32 - BUCKET_SHIFT);
    return ARRAY_PUSH(scene->cutout_order, (SortItem){key, index});
}

static bool batch_cutouts(Scene *scene, const SceneInput *input, uint32_t features) {
    const SortItem *order = scene->cutout_order.items;
    for (size_t start = 0, end = 0; start < scene->cutout_order.count; start = end) {
        while (end < scene->cutout_order.count &&
               order[end].key >> BUCKET_SHIFT == order[start].key >> BUCKET_SHIFT)
            end++;
        if (!sightings_batch(&scene->cutouts, input, scene->sightings.items, order + start,
                             end - start, features | FEATURE_CUTOUT))
            return false;
    }
    return true;
}

bool scene_build(Scene *scene, const SceneInput *input, bool has_shadows) {
    scene_clear(scene);
    bool built = true;
    for (size_t i = 0; built && i < input->entity_count; i++)
        built = sight(scene, input, &input->entities[i], has_shadows);
    const uint32_t features =
        (input->view->multisampled ? FEATURE_CLAMP : 0) | fog_feature(input->view);
    built = built && sort_items(&scene->cutout_order, &scene->sort_scratch) &&
            sort_items(&scene->blended_order, &scene->sort_scratch) &&
            batch_cutouts(scene, input, features) &&
            sightings_batch(&scene->blended, input, scene->sightings.items,
                            scene->blended_order.items, scene->blended_order.count, features);
    if (!built)
        scene_clear(scene);
    return built;
}
