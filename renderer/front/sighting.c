#include "renderer/front/sighting.h"

#include "sprites/timeline.h"

// An oriented sprite comes this part of the way toward the eye, so that it wins against a wall
// that it lies on, at any distance and slant, and keeps its place on the screen.
static const float DECAL_PULL = 1.0F / 1024;
static const float ORTHOGRAPHIC_DECAL_PULL = 0.25F; // world units

Sighting sighting_of(const SceneInput *input, const Camera *camera, const wisp_entity *entity,
                     Drawable drawable) {
    const wisp_sprite_info *info = &drawable.sprite->info;
    const Sequence *sequence = sprite_sequence(drawable.sprite, entity->animation.frame);
    const bool once = entity->flags & WISP_ENTITY_ONCE;
    const double elapsed = timeline_elapsed(sequence, once ? WISP_PHASE_SPAWN : info->phase,
                                            &entity->animation, input->view->time);
    const Moment moment = timeline_at(sequence, once ? 1 : sequence->info.repeat, elapsed);
    const size_t view = camera_pick_view(camera, entity, sequence->info.rotations);
    const Cell *cells = sequence->cells + view * sequence->info.steps;
    return (Sighting){
        .entity = entity,
        .camera = camera,
        .drawable = drawable,
        .cell = cells[moment.step],
        .next_cell = cells[moment.next_step],
        .fade = is_fading(input->options, info) ? moment.progress : 0,
        .depth = camera_depth(camera, vec3_of(entity->origin)),
        .filter = filter_in_effect(info->filter, input->options->texture_mode),
    };
}

static void pull_toward_eye(Plane *plane, const Camera *camera) {
    if (camera->is_orthographic) {
        plane->origin =
            glms_vec3_sub(plane->origin, glms_vec3_scale(camera->forward, ORTHOGRAPHIC_DECAL_PULL));
        return;
    }
    plane->origin = glms_vec3_lerp(plane->origin, camera->eye, DECAL_PULL);
    plane->right = glms_vec3_scale(plane->right, 1 - DECAL_PULL);
    plane->down = glms_vec3_scale(plane->down, 1 - DECAL_PULL);
}

// How many of the image's pixels fall on one of the screen's, where the quad is nearest.
static float shrink_of(const Sighting *sighting, float pixel) {
    const Sprite *sprite = sighting->drawable.sprite;
    const bool can_lean = sprite->info.orientation != WISP_ORIENT_PARALLEL &&
                          sprite->info.orientation != WISP_ORIENT_PARALLEL_ORIENTED;
    const float nearest = sighting->depth - (can_lean ? radius_of(sighting->entity, sprite) : 0);
    const Camera *camera = sighting->camera;
    return (camera->is_orthographic ? 1 : nearest) / (camera->pixels_per_unit * pixel);
}

static OwnShadow own_shadow_of(const Sighting *sighting) {
    const Sprite *sprite = sighting->drawable.sprite;
    if (!casts_shadow(sighting->entity, sprite))
        return OWN_SHADOW_NONE;
    if (sprite->info.orientation == WISP_ORIENT_ORIENTED)
        return OWN_SHADOW_SAME_PLANE;
    return is_upright(sprite->info.orientation) ? OWN_SHADOW_UPRIGHT : OWN_SHADOW_FACING;
}

// A sprite that takes shadows is lit by the shader, from the parts of its light that they can dim.
static void light_shape(Shape *shape, const SceneInput *input, const Sighting *sighting) {
    const wisp_entity *entity = sighting->entity;
    const Sprite *sprite = sighting->drawable.sprite;
    const vec3s origin = vec3_of(entity->origin);
    vec3s tint = vec3_of(entity->tint), map_light = glms_vec3_one(), other_light = glms_vec3_zero();
    if (sprite->info.lit) {
        map_light = map_light_of(input->view, entity);
        other_light =
            lights_at(input->lights, sighting->receives ? input->lights->cube_count : 0, origin);
    }
    shape->lighting =
        (QuadLighting){map_light, (float)sprite->info.soft, other_light, radius_of(entity, sprite)};
    if (sighting->receives)
        shape->quad.flags |= QUAD_RECEIVES | (sprite->info.lit ? QUAD_LIT : 0) |
                             (uint32_t)own_shadow_of(sighting) << QUAD_OWN_SHADOW_SHIFT;
    else if (sprite->info.lit)
        tint = glms_vec3_mul(tint, glms_vec3_clamp(glms_vec3_add(map_light, other_light), 0, 1));
    premultiply_tint(shape->quad.color, tint.raw, entity->alpha, blend_of(entity, sprite));
}

static bool add_sighting(QuadList *list, const SceneInput *input, const Sighting *sighting,
                         bool is_caster) {
    const wisp_entity *entity = sighting->entity;
    const wisp_sprite_info *info = &sighting->drawable.sprite->info;
    const float pixel = (float)info->scale * entity->scale;

    Shape shape = {.quad = {
                       .plane = plane_of(sighting->camera, entity, info),
                       .flags = (uint32_t)sighting->filter << QUAD_FILTER_SHIFT |
                                (info->blend == WISP_BLEND_ALPHA_TEST ? QUAD_CUT : 0),
                       .color = {sighting->shadow_tile},
                   }};
    if (!is_caster)
        light_shape(&shape, input, sighting);
    if (!is_caster && info->orientation == WISP_ORIENT_ORIENTED)
        pull_toward_eye(&shape.quad.plane, sighting->camera);

    const wisp_texture_mode mode = texture_mode_of(sighting->filter, input->options->texture_mode);
    const float shrink = shrink_of(sighting, pixel);
    const Patch patch = patch_of(sighting->drawable, sighting->cell, mode, shrink);
    if (sighting->fade == 0)
        return quad_list_add(list, &input->atlas->store, &shape, &patch, NULL, 0);
    const Patch next = patch_of(sighting->drawable, sighting->next_cell, mode, shrink);
    return quad_list_add(list, &input->atlas->store, &shape, &patch, &next, sighting->fade);
}

static uint32_t features_of(const Sighting *sighting, uint32_t given, wisp_filter batch_filter) {
    const wisp_sprite_info *info = &sighting->drawable.sprite->info;
    const bool is_cut = info->blend == WISP_BLEND_ALPHA_TEST && !(given & FEATURE_CUTOUT);
    const bool is_soft = info->soft > 0 && !(given & (FEATURE_CUTOUT | FEATURES_CASTING));
    return (sighting->fade > 0 ? FEATURE_FADE : 0) |
           (sighting->filter != batch_filter ? FEATURE_FILTERS : 0) | (is_cut ? FEATURE_CUT : 0) |
           (is_soft ? FEATURE_SOFT : 0) | (sighting->receives ? FEATURE_RECEIVE : 0);
}

bool sightings_batch(QuadList *list, const SceneInput *input, const Sighting *sightings,
                     const SortItem *order, size_t count, uint32_t features) {
    if (count == 0)
        return true;
    const wisp_filter filter = sightings[order ? order[0].index : 0].filter;
    uint32_t needed = features;
    for (size_t i = 0; i < count; i++)
        needed |= features_of(&sightings[order ? order[i].index : i], features, filter);
    bool added = quad_list_begin_batch(list, needed, filter);
    for (size_t i = 0; added && i < count; i++)
        added = add_sighting(list, input, &sightings[order ? order[i].index : i],
                             features & FEATURES_CASTING);
    return added;
}
