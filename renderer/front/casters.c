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
}

// Null for an entity that casts nothing.
static const Look *caster_of(const SceneInput *input, const wisp_entity *entity) {
    const Look *look = look_of(input, entity);
    return look && casts_shadow(entity, look->sprite) ? look : NULL;
}

static bool add_caster(QuadList *list, const SceneInput *input, const Camera *camera,
                       const Sighting *sighting, uint32_t tile) {
    const Look *look = sighting->look;
    const Shape shape = {.quad = {.color = {(float)tile},
                                  .plane = plane_of(camera, sighting->entity, look),
                                  .flags = look->quad_flags}};
    const uint32_t features =
        (look->is_cutout ? FEATURE_CUT : 0) | (sighting->fade > 0 ? FEATURE_FADE : 0);
    return quad_list_require(list, features, look->filter) &&
           sighting_add(list, &input->atlas->store, camera, sighting, &shape);
}

static bool has_contact_patch(const SceneInput *input, const Sprite *sprite) {
    return input->options->shadow_contact && is_upright(sprite->info.orientation);
}

// A level disc under the visible pixels. It is moved toward the light as far as the origin's
// height, which leaves its shadow in place but keeps it above a floor that the feet sink into.
static bool add_contact_patch(Casters *casters, const SceneInput *input, const Sighting *sighting,
                              uint32_t tile) {
    const Resident *blob = atlas_slot(input->atlas, BLOB_SLOT);
    const Sprite *sprite = sighting->look->sprite;
    const Image *image = &sprite->images.items[sighting->cell.image];
    if (!blob || image->trim.width == 0)
        return true;
    const float pixel = (float)sprite->info.scale * sighting->entity->scale;
    const float down = (float)(image->trim.y + image->trim.height - image->info.origin[1]) * pixel;
    const float lift = sprite->info.receive_shadow ? 0 : fmaxf(down, 0); // or it would shade itself
    const float texel =
        CONTACT_RADIUS * (float)image->trim.width * pixel / blob->sprite->info.bounds.left;
    const vec3s direction = casters->sun.direction;
    vec3s center = vec3_of(sighting->entity->origin);
    center.z -= down;
    center = glms_vec3_muladds(direction, lift / fminf(direction.z, -0.5F), center);

    const Shape shape = {.quad = {.plane = {center, {{texel, 0, 0}}, {{0, texel, 0}}},
                                  .flags = WISP_FILTER_LINEAR << QUAD_FILTER_SHIFT,
                                  .color = {(float)tile}}};
    const Patch patch =
        patch_of(blob, (Cell){0}, (Detail){WISP_TEXTURE_LINEAR_MIPMAP_LINEAR, 1, INFINITY});
    return quad_list_require(&casters->into_sun, 0, WISP_FILTER_LINEAR) &&
           quad_list_add(&casters->into_sun, &input->atlas->store, &shape, &patch, NULL, 0);
}

static bool sight_from_sun(Casters *casters, const SceneInput *input, const wisp_entity *entity) {
    const Look *look = caster_of(input, entity);
    if (!look)
        return true;
    const vec3s origin = vec3_of(entity->origin);
    const bool has_patch = has_contact_patch(input, look->sprite);
    const float radius = radius_of(entity, look) * (has_patch ? 2.5F : 1);
    const vec3s fall = glms_vec3_scale(casters->sun.direction, input->options->shadow_max_depth);
    if (!camera_sees_sweep(input->camera, origin, glms_vec3_add(origin, fall), radius + BLUR_UNITS))
        return true;
    const uint32_t cascades = sun_admit(&casters->sun, origin, radius);
    const Sighting sighting =
        sighting_of(&casters->sun.cascades[0].camera, input->view->time, entity, look);
    bool added = true;
    for (uint32_t i = 0; added && i < CASCADES; i++)
        if (cascades >> i & 1)
            added = add_caster(&casters->into_sun, input, &casters->sun.cascades[i].camera,
                               &sighting, i) &&
                    (!has_patch || add_contact_patch(casters, input, &sighting, i));
    return added;
}

static bool build_sun(Casters *casters, const SceneInput *input) {
    casters->sun = sun_place(input->options, input->camera->eye);
    bool built = quad_list_begin_batch(&casters->into_sun, FEATURE_INTO_SUN);
    for (size_t i = 0; built && i < input->entity_count; i++)
        built = sight_from_sun(casters, input, &input->entities[i]);
    for (size_t i = 0; i < casters->into_sun.quads.count; i++) {
        const Quad *quad = &casters->into_sun.quads.items[i];
        sun_mark(&casters->sun, (uint32_t)quad->color[0], &quad->plane, quad->outline.box);
    }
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
    const Look *look = caster_of(input, entity);
    if (!look)
        return true;
    const vec3s offset = glms_vec3_sub(vec3_of(entity->origin), camera->eye);
    const float radius = radius_of(entity, look);
    if (!(glms_vec3_norm(offset) < input->lights->all.items[light].radius + radius))
        return true;
    const Sighting sighting = sighting_of(camera, input->view->time, entity, look);
    bool added = true;
    for (uint32_t face = 0; added && face < CUBE_FACES; face++)
        if (touches_face(offset, radius, face))
            added = add_caster(&casters->into_cubes, input, camera, &sighting,
                               light * CUBE_FACES + face);
    return added;
}

static bool build_cubes(Casters *casters, const SceneInput *input) {
    bool built = quad_list_begin_batch(&casters->into_cubes, FEATURE_INTO_CUBES);
    for (uint32_t light = 0; light < input->lights->cube_count; light++) {
        const Camera camera = camera_at_point(vec3_of(input->lights->all.items[light].origin),
                                              (float)cube_side(input->options) / 2);
        for (size_t i = 0; built && i < input->entity_count; i++)
            built = sight_from_light(casters, input, &camera, light, &input->entities[i]);
    }
    return built;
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
    const Camera *camera = input->camera;
    quad_list_clear(&casters->into_host);
    bool built = quad_list_begin_batch(&casters->into_host, FEATURE_INTO_HOST);
    for (size_t i = 0; built && i < input->entity_count; i++) {
        const wisp_entity *entity = &input->entities[i];
        const Look *look = caster_of(input, entity);
        if (!look || !camera_sees(camera, vec3_of(entity->origin), radius_of(entity, look)))
            continue;
        const Sighting sighting = sighting_of(camera, input->view->time, entity, look);
        built = add_caster(&casters->into_host, input, camera, &sighting, 0);
    }
    return built;
}
