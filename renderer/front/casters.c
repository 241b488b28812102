#include "renderer/front/casters.h"

#include <stdlib.h>

// Of the patch under an upright caster, for each unit of its width.
static const float CONTACT_RADIUS = 0.6F;
// Shadows are blurred, so a caster counts as this much larger when culled.
static const float BLUR_UNITS = 16;

static void casters_clear(Casters *casters) {
    quad_list_clear(&casters->into_sun);
    quad_list_clear(&casters->into_cubes);
}

void casters_free(Casters *casters) {
    quad_list_free(&casters->into_sun);
    quad_list_free(&casters->into_cubes);
    quad_list_free(&casters->into_host);
    free(casters->sightings.items);
}

// The sprite is null for an entity that casts nothing.
static Drawable caster_of(const SceneInput *input, const wisp_entity *entity) {
    const Drawable drawable = drawable_of(input->atlas, entity);
    return drawable.sprite && casts_shadow(entity, drawable.sprite) ? drawable : (Drawable){0};
}

static bool add_caster(Casters *casters, Sighting sighting, uint32_t tile) {
    sighting.shadow_tile = (uint16_t)tile;
    return ARRAY_PUSH(casters->sightings, sighting);
}

static bool batch_all(Casters *casters, const SceneInput *input, QuadList *list, Feature target) {
    return sightings_batch(list, input, casters->sightings.items, NULL, casters->sightings.count,
                           target);
}

static bool has_contact_patch(const SceneInput *input, const Sprite *sprite) {
    return input->options->shadow_contact && is_upright(sprite->info.orientation);
}

static bool sight_from_sun(Casters *casters, const SceneInput *input, const wisp_entity *entity) {
    const Drawable drawable = caster_of(input, entity);
    if (!drawable.sprite)
        return true;
    const vec3s origin = vec3_of(entity->origin);
    const float radius =
        radius_of(entity, drawable.sprite) * (has_contact_patch(input, drawable.sprite) ? 2.5F : 1);
    const vec3s fall = glms_vec3_scale(casters->sun.direction, input->options->shadow_max_depth);
    if (!camera_sees_sweep(input->camera, origin, glms_vec3_add(origin, fall), radius + BLUR_UNITS))
        return true;
    const uint32_t cascades = sun_admit(&casters->sun, origin, radius);
    bool added = true;
    for (uint32_t i = 0; added && i < CASCADES; i++)
        if (cascades >> i & 1)
            added = add_caster(
                casters, sighting_of(input, &casters->sun.cascades[i].camera, entity, drawable), i);
    return added;
}

// A level disc under the visible pixels. It is moved toward the light as far as the origin's
// height, which leaves its shadow in place but keeps it above a floor that the feet sink into.
static bool add_contact_patch(Casters *casters, const SceneInput *input, const Sighting *sighting) {
    const Drawable blob = atlas_slot(input->atlas, BLOB_SLOT);
    const Sprite *sprite = sighting->drawable.sprite;
    const Image *image = &sprite->images.items[sighting->cell.image];
    if (!blob.sprite || image->trim.width == 0)
        return true;
    const float pixel = (float)sprite->info.scale * sighting->entity->scale;
    const float down = (float)(image->trim.y + image->trim.height - image->info.origin[1]) * pixel;
    const float lift = sprite->info.receive_shadow ? 0 : fmaxf(down, 0); // or it would shade itself
    const float texel =
        CONTACT_RADIUS * (float)image->trim.width * pixel / blob.sprite->info.bounds.left;
    const vec3s direction = casters->sun.direction;
    vec3s center = vec3_of(sighting->entity->origin);
    center.z -= down;
    center = glms_vec3_muladds(direction, lift / fminf(direction.z, -0.5F), center);

    const Shape shape = {.quad = {.plane = {center, {{texel, 0, 0}}, {{0, texel, 0}}},
                                  .flags = WISP_FILTER_LINEAR << QUAD_FILTER_SHIFT,
                                  .color = {sighting->shadow_tile}}};
    const Patch patch = patch_of(blob, (Cell){0}, WISP_TEXTURE_LINEAR_MIPMAP_LINEAR, 1);
    Batch *batch = &casters->into_sun.batches.items[0];
    batch->features |= batch->filter == WISP_FILTER_LINEAR ? 0 : FEATURE_FILTERS;
    return quad_list_add(&casters->into_sun, &input->atlas->store, &shape, &patch, NULL, 0);
}

static bool build_sun(Casters *casters, const SceneInput *input) {
    casters->sun = sun_place(input->options, input->camera->eye);
    casters->sightings.count = 0;
    bool built = true;
    for (size_t i = 0; built && i < input->entity_count; i++)
        built = sight_from_sun(casters, input, &input->entities[i]);
    built = built && batch_all(casters, input, &casters->into_sun, FEATURE_INTO_SUN);
    for (size_t i = 0; built && i < casters->sightings.count; i++)
        if (has_contact_patch(input, casters->sightings.items[i].drawable.sprite))
            built = add_contact_patch(casters, input, &casters->sightings.items[i]);
    return built;
}

// Faces go +X, -X, +Y, -Y, +Z, -Z, and are a little wider than a quarter turn.
static bool touches_face(vec3s offset, float radius, uint32_t face) {
    const uint32_t axis = face / 2;
    const float ahead = face % 2 ? -offset.raw[axis] : offset.raw[axis];
    const float aside = fmaxf(fabsf(offset.raw[(axis + 1) % 3]), fabsf(offset.raw[(axis + 2) % 3]));
    return aside <= 1.1F * ahead + 1.5F * radius;
}

static bool sight_from_light(Casters *casters, const SceneInput *input, const Camera *camera,
                             uint32_t light, const wisp_entity *entity) {
    const Drawable drawable = caster_of(input, entity);
    if (!drawable.sprite)
        return true;
    const vec3s offset = glms_vec3_sub(vec3_of(entity->origin), camera->eye);
    const float radius = radius_of(entity, drawable.sprite);
    if (!(glms_vec3_norm(offset) < input->lights->all.items[light].radius + radius))
        return true;
    const Sighting sighting = sighting_of(input, camera, entity, drawable);
    bool added = true;
    for (uint32_t face = 0; added && face < CUBE_FACES; face++)
        if (touches_face(offset, radius, face))
            added = add_caster(casters, sighting, light * CUBE_FACES + face);
    return added;
}

static bool build_cubes(Casters *casters, const SceneInput *input) {
    Camera cameras[WISP_MAX_SHADOW_LIGHTS];
    casters->sightings.count = 0;
    bool built = true;
    for (uint32_t light = 0; light < input->lights->cube_count; light++) {
        cameras[light] = camera_at_point(vec3_of(input->lights->all.items[light].origin),
                                         (float)cube_side(input->options) / 2);
        for (size_t i = 0; built && i < input->entity_count; i++)
            built = sight_from_light(casters, input, &cameras[light], light, &input->entities[i]);
    }
    return built && batch_all(casters, input, &casters->into_cubes, FEATURE_INTO_CUBES);
}

bool casters_build(Casters *casters, const SceneInput *input) {
    casters_clear(casters);
    if (!input->atlas->has_casters)
        return true;
    const bool has_sun = input->options->shadows && input->options->shadow_darkness > 0;
    const bool built = (!has_sun || build_sun(casters, input)) && build_cubes(casters, input);
    if (!built)
        casters_clear(casters);
    return built;
}

bool casters_build_for_host(Casters *casters, const SceneInput *input) {
    quad_list_clear(&casters->into_host);
    casters->sightings.count = 0;
    bool built = true;
    for (size_t i = 0; built && i < input->entity_count; i++) {
        const wisp_entity *entity = &input->entities[i];
        const Drawable drawable = caster_of(input, entity);
        if (drawable.sprite &&
            camera_sees(input->camera, vec3_of(entity->origin), radius_of(entity, drawable.sprite)))
            built = add_caster(casters, sighting_of(input, input->camera, entity, drawable), 0);
    }
    return built && batch_all(casters, input, &casters->into_host, FEATURE_INTO_HOST);
}
