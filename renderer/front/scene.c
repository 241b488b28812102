#include "renderer/front/scene.h"

#include "sprites/timeline.h"

#include <stdlib.h>

// A cut-out's key is its bucket (filter, fade) above its depth.
enum { BUCKET_SHIFT = 29 };

// An oriented sprite comes this part of the way toward the eye, so that it wins against a wall
// that it lies on, at any distance and slant, and keeps its place on the screen.
static const float DECAL_PULL = 1.0F / 1024;
static const float ORTHOGRAPHIC_DECAL_PULL = 0.25F; // world units

void scene_clear(Scene *scene) {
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

static void animate(Sighting *sighting, const SceneInput *input) {
    const wisp_entity *entity = sighting->entity;
    const wisp_sprite_info *info = &sighting->drawable.sprite->info;
    const Sequence *sequence = sprite_sequence(sighting->drawable.sprite, entity->animation.frame);
    const bool once = entity->flags & WISP_ENTITY_ONCE;
    const double elapsed = timeline_elapsed(sequence, once ? WISP_PHASE_SPAWN : info->phase,
                                            &entity->animation, input->view->time);
    const Moment moment = timeline_at(sequence, once ? 1 : sequence->info.repeat, elapsed);

    const size_t view = camera_pick_view(input->camera, entity, sequence->info.rotations);
    const Cell *cells = sequence->cells + view * sequence->steps;
    sighting->cell = cells[moment.step];
    sighting->next_cell = cells[moment.next_step];
    const wisp_interpolation interpolation = input->options->interpolation;
    if (interpolation == WISP_FADE_ALWAYS ||
        (interpolation == WISP_FADE_IF_SET && info->interpolate))
        sighting->fade = moment.progress;
}

static bool sight(Scene *scene, const SceneInput *input, const wisp_entity *entity) {
    const Drawable drawable = atlas_find(input->atlas, entity->animation.sprite);
    if (!drawable.sprite || !(entity->alpha > 0) || !(entity->scale > 0))
        return true;
    const Camera *camera = input->camera;
    const wisp_sprite_info *info = &drawable.sprite->info;
    const vec3s origin = vec3_of(entity->origin);
    if (!camera_sees(camera, origin, info->bounds.radius * entity->scale))
        return true;

    Sighting sighting = {
        .entity = entity,
        .drawable = drawable,
        .depth = glms_vec3_dot(glms_vec3_sub(origin, camera->eye), camera->forward),
        .filter = filter_in_effect(info->filter, input->options->texture_mode),
    };
    animate(&sighting, input);
    const uint32_t index = (uint32_t)scene->sightings.count;
    const uint32_t depth_key = sort_key_of(sighting.depth);
    if (!ARRAY_PUSH(scene->sightings, sighting))
        return false;
    if (info->blend != WISP_BLEND_ALPHA_TEST || entity->alpha < 1)
        return ARRAY_PUSH(scene->blended_order, (SortItem){~depth_key, index});
    const uint32_t bucket = (uint32_t)sighting.filter << 1 | (sighting.fade > 0);
    const uint32_t key = bucket << BUCKET_SHIFT | depth_key >> (32 - BUCKET_SHIFT);
    return ARRAY_PUSH(scene->cutout_order, (SortItem){key, index});
}

static void pull_toward_eye(Quad *quad, const Camera *camera) {
    if (camera->is_orthographic) {
        quad->origin =
            glms_vec3_sub(quad->origin, glms_vec3_scale(camera->forward, ORTHOGRAPHIC_DECAL_PULL));
        return;
    }
    quad->origin = glms_vec3_lerp(quad->origin, camera->eye, DECAL_PULL);
    quad->right = glms_vec3_scale(quad->right, 1 - DECAL_PULL);
    quad->down = glms_vec3_scale(quad->down, 1 - DECAL_PULL);
}

// How many of the image's pixels fall on one of the screen's, where the quad is nearest.
static float shrink_of(const Sighting *sighting, const Camera *camera, float pixel) {
    const wisp_sprite_info *info = &sighting->drawable.sprite->info;
    const bool can_lean = info->orientation != WISP_ORIENT_PARALLEL &&
                          info->orientation != WISP_ORIENT_PARALLEL_ORIENTED;
    const float nearest =
        sighting->depth - (can_lean ? info->bounds.radius * sighting->entity->scale : 0);
    return (camera->is_orthographic ? 1 : nearest) / (camera->pixels_per_unit * pixel);
}

static bool add_sighting(QuadList *list, const SceneInput *input, const Sighting *sighting) {
    const wisp_entity *entity = sighting->entity;
    const wisp_sprite_info *info = &sighting->drawable.sprite->info;
    const float pixel = (float)info->scale * entity->scale;
    const Axes axes = camera_turn_quad(input->camera, info->orientation, entity);
    Quad shape = {
        .origin = vec3_of(entity->origin),
        .right = glms_vec3_scale(axes.right, pixel),
        .down = glms_vec3_scale(axes.up, -pixel),
        .flags = (uint32_t)sighting->filter << QUAD_FILTER_SHIFT |
                 (info->blend == WISP_BLEND_ALPHA_TEST ? QUAD_CUT : 0),
    };
    premultiply_tint(shape.color, entity->tint, entity->alpha, info->blend);
    if (info->orientation == WISP_ORIENT_ORIENTED)
        pull_toward_eye(&shape, input->camera);

    const wisp_texture_mode mode = texture_mode_of(sighting->filter, input->options->texture_mode);
    const float shrink = shrink_of(sighting, input->camera, pixel);
    const Patch patch = patch_of(sighting->drawable, sighting->cell, mode, shrink);
    if (sighting->fade == 0)
        return quad_list_add(list, &input->atlas->store, &shape, &patch, NULL, 0);
    const Patch next = patch_of(sighting->drawable, sighting->next_cell, mode, shrink);
    return quad_list_add(list, &input->atlas->store, &shape, &patch, &next, sighting->fade);
}

// One batch of the given sightings, with the cheapest shader that covers them all.
static bool add_batch(QuadList *list, const Scene *scene, const SceneInput *input,
                      const SortItem *order, size_t count, uint32_t features) {
    const wisp_filter filter = scene->sightings.items[order[0].index].filter;
    features |= input->view->multisampled ? FEATURE_CLAMP : 0;
    features |= input->view->fog.density > 0 ? FEATURE_FOG : 0;
    for (size_t i = 0; i < count; i++) {
        const Sighting *sighting = &scene->sightings.items[order[i].index];
        const bool is_cut = sighting->drawable.sprite->info.blend == WISP_BLEND_ALPHA_TEST;
        features |= sighting->fade > 0 ? FEATURE_FADE : 0;
        features |= sighting->filter != filter ? FEATURE_FILTERS : 0;
        features |= is_cut && !(features & FEATURE_CUTOUT) ? FEATURE_CUT : 0;
    }
    bool added = quad_list_begin_batch(list, features, filter);
    for (size_t i = 0; added && i < count; i++)
        added = add_sighting(list, input, &scene->sightings.items[order[i].index]);
    return added;
}

static bool batch_cutouts(Scene *scene, const SceneInput *input) {
    const SortItem *order = scene->cutout_order.items;
    for (size_t start = 0, end = 0; start < scene->cutout_order.count; start = end) {
        while (end < scene->cutout_order.count &&
               order[end].key >> BUCKET_SHIFT == order[start].key >> BUCKET_SHIFT)
            end++;
        if (!add_batch(&scene->cutouts, scene, input, order + start, end - start, FEATURE_CUTOUT))
            return false;
    }
    return true;
}

bool scene_build(Scene *scene, const SceneInput *input) {
    scene_clear(scene);
    bool built = true;
    for (size_t i = 0; built && i < input->entity_count; i++)
        built = sight(scene, input, &input->entities[i]);
    const SortList *blended = &scene->blended_order;
    built = built && sort_items(&scene->cutout_order, &scene->sort_scratch) &&
            sort_items(&scene->blended_order, &scene->sort_scratch) &&
            batch_cutouts(scene, input) &&
            (blended->count == 0 ||
             add_batch(&scene->blended, scene, input, blended->items, blended->count, 0));
    if (!built)
        scene_clear(scene);
    return built;
}
