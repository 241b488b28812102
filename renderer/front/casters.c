#include "renderer/front/casters.h"

#include <stdlib.h>

// The radius of the contact shadow under an upright caster, as a fraction of the caster's width.
static const float CONTACT_RADIUS = 0.6F;
// Shadows are blurred, so a caster counts as this much larger when culled.
static const float BLUR_UNITS = 16;

void casters_free(CasterLists *casters) {
    free(casters->items.items);
}

// Returns the entity's draw state, or null if it casts no shadow.
static const DrawState *caster_of(const SceneInput *input, const wisp_entity *entity) {
    const DrawState *state = draw_state_of(input, entity);
    return state && casts_shadow(entity, state->sprite) ? state : NULL;
}

static bool add_caster(CasterLists *casters, const SceneInput *input, const Camera *camera,
                       const wisp_entity *entity, const DrawState *state, uint32_t tile) {
    Texels *texels = &input->frame->texels;
    const uint32_t reference =
        (uint32_t)texels->count << REFERENCE_SHIFT |
        quad_flags_of(camera, entity, state, camera_depth(camera, vec3_of(entity->origin)));
    if (!frame_texels_reserve(input->frame, INSTANCE_TEXELS))
        return false;
    *(Instance *)&texels->items[texels->count] = make_instance(entity, state, 0);
    texels->count += INSTANCE_TEXELS;
    casters->needs |= state->needs & ~(BatchNeeds)(FEATURE_SOFT | FEATURE_RECEIVE);
    return ARRAY_PUSH(casters->items, (SortItem){tile, reference});
}

// Makes the casters that were added the list's one batch, if there are any.
static bool finish_list(CasterLists *casters, BatchList *list, Feature target) {
    const bool is_added = casters->items.count == 0 ||
                          batch_list_add_batch(list, casters->needs | target, casters->items.items,
                                               casters->items.count);
    casters->items.count = casters->needs = 0;
    return is_added;
}

static bool add_to_cascade(CasterLists *casters, const SceneInput *input,
                           const VisibleSprite *visible, uint32_t cascade) {
    const Camera *camera = &casters->sun.cascades[cascade].camera;
    const Box2 box = visible_sprite_box(camera, visible);
    if (box_is_empty(box))
        return true;
    const QuadPlane plane = plane_of(camera, visible->entity, visible->state);
    sun_mark_cells(&casters->sun, cascade, &plane, box);
    return add_caster(casters, input, camera, visible->entity, visible->state, cascade);
}

static bool has_contact_shadow(const SceneInput *input, const Sprite *sprite) {
    return input->options->shadow_contact && is_upright(sprite->info.orientation);
}

// A contact shadow is cast by a horizontal disc at the bottom of the visible pixels. The disc is
// moved toward the light, up to the height of the origin. That leaves its shadow in place, but
// keeps the disc above a floor that the sprite's feet sink into.
static bool add_contact_shadow(CasterLists *casters, const SceneInput *input,
                               const VisibleSprite *visible, uint32_t tile) {
    const DrawState *blob = &input->draw_states->items[BLOB_SLOT];
    const Sprite *sprite = visible->state->sprite;
    const Image *image = &sprite->images.items[visible->cell.image];
    if (!blob->sprite || image->trim.width == 0)
        return true;
    const float pixel_width = (float)sprite->info.scale * visible->entity->scale;
    const float pixel_height = pixel_width * (float)sprite->info.aspect;
    const float down =
        (float)(image->trim.y + image->trim.height - image->info.origin[1]) * pixel_height;
    // A raised disc would shadow a sprite that receives shadows.
    const float lift = sprite->info.receive_shadow ? 0 : fmaxf(down, 0);
    const float texel =
        CONTACT_RADIUS * (float)image->trim.width * pixel_width / blob->sprite->info.bounds.left;
    const vec3s direction = casters->sun.direction;
    vec3s center = vec3_of(visible->entity->origin);
    center.z -= down;
    center = glms_vec3_muladds(direction, lift / fminf(direction.z, -0.5F), center);

    const wisp_entity disc = {
        .origin = {center.x, center.y, center.z}, .angles = {90, 90, 0}, .scale = texel};
    return add_to_cascade(casters, input, &(VisibleSprite){&disc, .state = blob}, tile);
}

static bool add_sun_caster(CasterLists *casters, const SceneInput *input,
                           const wisp_entity *entity) {
    const DrawState *state = caster_of(input, entity);
    if (!state)
        return true;
    const vec3s origin = vec3_of(entity->origin);
    const bool has_contact = has_contact_shadow(input, state->sprite);
    const float radius = radius_of(entity, state) * (has_contact ? 2.5F : 1);
    const vec3s fall = glms_vec3_scale(casters->sun.direction, input->options->shadow_max_depth);
    if (!camera_sees_sweep(input->camera, origin, glms_vec3_add(origin, fall), radius + BLUR_UNITS))
        return true;
    const uint32_t cascades = sun_assign_cascades(&casters->sun, origin, radius);
    const VisibleSprite visible =
        make_visible_sprite(&casters->sun.cascades[0].camera, input->view->time, entity, state);
    bool added = true;
    for (uint32_t i = 0; added && i < CASCADES; i++)
        if (cascades >> i & 1)
            added = add_to_cascade(casters, input, &visible, i) &&
                    (!has_contact || add_contact_shadow(casters, input, &visible, i));
    return added;
}

static bool build_sun(CasterLists *casters, const SceneInput *input) {
    casters->sun = sun_fit_cascades(input->options, input->camera->eye);
    casters->into_sun.camera = casters->sun.cascades[0].camera;
    bool built = true;
    for (size_t i = 0; built && i < input->entity_count; i++)
        built = add_sun_caster(casters, input, &input->entities[i]);
    return built && finish_list(casters, &casters->into_sun, FEATURE_INTO_SUN);
}

// Returns true if a sphere at this offset from the light may show in the cube face. The faces are
// +X, -X, +Y, -Y, +Z and -Z, and each is a little wider than 90 degrees.
static bool touches_face(vec3s offset, float radius, uint32_t face) {
    const uint32_t axis = face / 2;
    const float ahead = face % 2 ? -offset.raw[axis] : offset.raw[axis];
    const float aside = fmaxf(fabsf(offset.raw[(axis + 1) % 3]), fabsf(offset.raw[(axis + 2) % 3]));
    return aside <= 1.1F * ahead + 1.5F * radius;
}

static bool add_cube_caster(CasterLists *casters, const SceneInput *input, const Camera *camera,
                            uint32_t light, const wisp_entity *entity) {
    const DrawState *state = caster_of(input, entity);
    if (!state)
        return true;
    const vec3s offset = glms_vec3_sub(vec3_of(entity->origin), camera->eye);
    const float radius = radius_of(entity, state);
    if (!(glms_vec3_norm(offset) < input->lights->all.items[light].radius + radius))
        return true;
    bool added = true;
    for (uint32_t face = 0; added && face < CUBE_FACES; face++)
        if (touches_face(offset, radius, face))
            added = add_caster(casters, input, camera, entity, state, light * CUBE_FACES + face);
    return added;
}

static bool build_cubes(CasterLists *casters, const SceneInput *input) {
    bool built = true;
    for (uint32_t light = 0; light < input->lights->cube_count; light++) {
        const Camera camera = camera_at_point(vec3_of(input->lights->all.items[light].origin),
                                              (float)cube_side(input->options) / 2);
        casters->into_cubes.camera = camera; // the shader takes each light's own position
        for (size_t i = 0; built && i < input->entity_count; i++)
            built = add_cube_caster(casters, input, &camera, light, &input->entities[i]);
    }
    return built && finish_list(casters, &casters->into_cubes, FEATURE_INTO_CUBES);
}

bool casters_build(CasterLists *casters, const SceneInput *input) {
    casters->into_sun = casters->into_cubes = (BatchList){.frame = input->frame};
    casters->items.count = casters->needs = 0;
    if (!input->atlas->has_casters)
        return true;
    const bool has_sun = input->options->shadows && input->options->shadow_darkness > 0;
    return (!has_sun || build_sun(casters, input)) && build_cubes(casters, input);
}

bool casters_build_for_host(CasterLists *casters, const SceneInput *input) {
    const Camera *camera = input->camera;
    casters->into_host = (BatchList){input->frame, .camera = *camera};
    casters->items.count = casters->needs = 0;
    bool built = true;
    for (size_t i = 0; built && i < input->entity_count; i++) {
        const wisp_entity *entity = &input->entities[i];
        const DrawState *state = caster_of(input, entity);
        if (state && camera_sees(camera, vec3_of(entity->origin), radius_of(entity, state)))
            built = add_caster(casters, input, camera, entity, state, 0);
    }
    return built && finish_list(casters, &casters->into_host, FEATURE_INTO_HOST);
}
