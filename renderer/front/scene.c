#include "renderer/front/scene.h"

#include <stdlib.h>

static void scene_clear(SpriteScene *scene) {
    scene->cutout_order.count = scene->blended_order.count = 0;
    quad_list_clear(&scene->cutouts);
    quad_list_clear(&scene->blended);
}

void scene_free(SpriteScene *scene) {
    free(scene->cutout_order.items);
    free(scene->blended_order.items);
    free(scene->sort_scratch.items);
    quad_list_free(&scene->cutouts);
    quad_list_free(&scene->blended);
    job_lists_free(&scene->job_lists);
}

// Culls the entities and makes their sort keys. All other work waits until they are sorted, so that
// it can write straight into the quads.
static bool gather(SpriteScene *scene, const SceneInput *input, bool has_shadows) {
    const size_t room = input->entity_count + 1;
    if (!ARRAY_RESERVE(scene->cutout_order, room) || !ARRAY_RESERVE(scene->blended_order, room) ||
        !ARRAY_RESERVE(scene->sort_scratch, room))
        return false;
    // These are copies, so that the compiler knows that writing a key cannot change them.
    const SceneInput in = *input;
    const Camera camera = *input->camera;
    const uint32_t bucket_mask = has_shadows ? UINT32_MAX : ~(uint32_t)BUCKET_RECEIVES;
    SortItem *cutout = scene->cutout_order.items, *blended = scene->blended_order.items;
    for (uint32_t i = 0; i < in.entity_count; i++) {
        const wisp_entity *entity = &in.entities[i];
        const DrawState *state = draw_state_of(&in, entity);
        if (!state)
            continue;
        // A branch on visibility would often be mispredicted, so the key is always written, and is
        // kept only if the entity is visible.
        const vec3s origin = vec3_of(entity->origin);
        const bool is_seen = camera_sees(&camera, origin, radius_of(entity, state));
        const uint32_t depth = sort_key_of(camera_depth(&camera, origin));
        if (state->is_cutout && entity->alpha >= 1 && !(entity->flags & WISP_ENTITY_ADDITIVE)) {
            *cutout = (SortItem){(state->bucket & bucket_mask) | depth >> (32 - BUCKET_SHIFT), i};
            cutout += is_seen;
        } else {
            *blended = (SortItem){~depth, i};
            blended += is_seen;
        }
    }
    scene->cutout_order.count = (size_t)(cutout - scene->cutout_order.items);
    scene->blended_order.count = (size_t)(blended - scene->blended_order.items);
    return true;
}

static bool add_batch(SpriteScene *scene, QuadList *list, const SceneInput *input,
                      const SortItem *order, size_t count, uint32_t features, bool has_shadows) {
    return count == 0 ||
           (quad_list_begin_batch(list, features | fog_feature(input->view) |
                                            (input->view->multisampled ? FEATURE_CLAMP : 0)) &&
            build_quads_in_jobs(&scene->job_lists, list, input, order, count, has_shadows));
}

static bool batch_cutouts(SpriteScene *scene, const SceneInput *input, bool has_shadows) {
    const SortItem *order = scene->cutout_order.items;
    for (size_t start = 0, end = 0; start < scene->cutout_order.count; start = end) {
        while (end < scene->cutout_order.count &&
               order[end].key >> BUCKET_SHIFT == order[start].key >> BUCKET_SHIFT)
            end++;
        if (!add_batch(scene, &scene->cutouts, input, order + start, end - start, FEATURE_CUTOUT,
                       has_shadows))
            return false;
    }
    return true;
}

bool scene_build(SpriteScene *scene, const SceneInput *input, bool has_shadows) {
    scene_clear(scene);
    const bool built = gather(scene, input, has_shadows) &&
                       sort_items(&scene->cutout_order, &scene->sort_scratch) &&
                       sort_items(&scene->blended_order, &scene->sort_scratch) &&
                       batch_cutouts(scene, input, has_shadows) &&
                       add_batch(scene, &scene->blended, input, scene->blended_order.items,
                                 scene->blended_order.count, 0, has_shadows);
    if (!built)
        scene_clear(scene);
    return built;
}
