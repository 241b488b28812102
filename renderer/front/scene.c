#include "renderer/front/scene.h"

#include <stdlib.h>

// A cut-out's key is its bucket (filter, fade, shadows) above its depth.
enum { BUCKET_SHIFT = 28 };

static void scene_clear(Scene *scene) {
    scene->cutout_order.count = scene->blended_order.count = 0;
    quad_list_clear(&scene->cutouts);
    quad_list_clear(&scene->blended);
}

void scene_free(Scene *scene) {

    free(scene->cutout_order.items);
    free(scene->blended_order.items);
    free(scene->sort_scratch.items);
    quad_list_free(&scene->cutouts);
    quad_list_free(&scene->blended);
}

// Only culls and makes keys. The rest is done in drawing order, straight into the quads.
static bool gather(Scene *scene, const SceneInput *input, bool has_shadows) {
    if (!ARRAY_RESERVE(scene->cutout_order, input->entity_count) ||
        !ARRAY_RESERVE(scene->blended_order, input->entity_count))
        return false;
    const Camera camera = *input->camera;
    size_t cutouts = 0, blended = 0;
    for (uint32_t i = 0; i < input->entity_count; i++) {
        const wisp_entity *entity = &input->entities[i];
        const Look *look = look_of(input, entity);
        if (!look)
            continue;
        const vec3s origin = vec3_of(entity->origin);
        const bool is_seen = camera_sees(&camera, origin, radius_of(entity, look));
        const bool is_opaque =
            look->is_cutout & (entity->alpha >= 1) & !(entity->flags & WISP_ENTITY_ADDITIVE);
        const uint32_t depth = sort_key_of(camera_depth(&camera, origin));
        const uint32_t bucket = (uint32_t)look->filter << 2 | (uint32_t)look->fades << 1 |
                                (has_shadows & look->sprite->info.receive_shadow);
        // Which list takes it, if any, is as good as random, so write to both and do not branch.
        scene->cutout_order.items[cutouts] =
            (SortItem){bucket << BUCKET_SHIFT | depth >> (32 - BUCKET_SHIFT), i};
        scene->blended_order.items[blended] = (SortItem){~depth, i};
        cutouts += is_seen & is_opaque;
        blended += is_seen & !is_opaque;
    }
    scene->cutout_order.count = cutouts;
    scene->blended_order.count = blended;
    return true;
}

static bool add_batch(QuadList *list, const SceneInput *input, const SortItem *order, size_t count,
                      uint32_t features, bool has_shadows) {
    return count == 0 ||
           (quad_list_begin_batch(list, features | fog_feature(input->view) |
                                            (input->view->multisampled ? FEATURE_CLAMP : 0)) &&
            sightings_add(list, input, order, count, has_shadows));
}

static bool batch_cutouts(Scene *scene, const SceneInput *input, bool has_shadows) {
    const SortItem *order = scene->cutout_order.items;
    for (size_t start = 0, end = 0; start < scene->cutout_order.count; start = end) {
        while (end < scene->cutout_order.count &&
               order[end].key >> BUCKET_SHIFT == order[start].key >> BUCKET_SHIFT)
            end++;
        if (!add_batch(&scene->cutouts, input, order + start, end - start, FEATURE_CUTOUT,
                       has_shadows))
            return false;
    }
    return true;
}

bool scene_build(Scene *scene, const SceneInput *input, bool has_shadows) {
    scene_clear(scene);
    const bool built = gather(scene, input, has_shadows) &&
                       sort_items(&scene->cutout_order, &scene->sort_scratch) &&
                       sort_items(&scene->blended_order, &scene->sort_scratch) &&
                       batch_cutouts(scene, input, has_shadows) &&
                       add_batch(&scene->blended, input, scene->blended_order.items,
                                 scene->blended_order.count, 0, has_shadows);
    if (!built)
        scene_clear(scene);
    return built;
}
