#include "renderer/front/lights.h"

#include "common/allocator.h"
#include "renderer/front/entity_set.h"

void lights_free(FrameLights *lights) {
    memory_free(lights->all.items);
    memory_free(lights->groups.items);
    memory_free(lights->unsorted.items);
    memory_free(lights->order.items);
    memory_free(lights->scratch.items);
}

static bool add_light(FrameLights *lights, const Camera *camera, wisp_light light) {
    const float distance = glms_vec3_distance(vec3_of(light.origin), camera->eye);
    if (!(light.radius > 0) || !isfinite(distance + light.radius))
        return true;
    const SortItem item = {sort_key_of(distance), (uint32_t)lights->unsorted.count};
    return ARRAY_PUSH(lights->unsorted, light) && ARRAY_PUSH(lights->order, item);
}

// Returns the light that entities with this sprite carry, or null.
static const wisp_light *carried_light(const Atlas *atlas, wisp_sprite sprite) {
    const ResidentSprite *resident = atlas_find(atlas, sprite);
    return resident && resident->sprite->info.light.radius > 0 ? &resident->sprite->info.light
                                                               : NULL;
}

static bool add_carried(FrameLights *lights, const Camera *camera, wisp_light light,
                        const wisp_entity *entity) {
    memcpy(light.origin, entity->origin, sizeof light.origin);
    glm_vec3_scale(light.color, MIN(entity->alpha, 1), light.color);
    return !(entity->alpha > 0) || add_light(lights, camera, light);
}

static bool add_from_set(FrameLights *lights, const SceneInput *input, const wisp_set *set) {
    for (size_t i = 0; i < set->kinds.count; i++) {
        const MemberKind *kind = &set->kinds.items[i];
        const wisp_light *light = carried_light(input->atlas, kind->sprite);
        for (uint32_t at = kind->first; light && at != NO_INDEX; at = set->members.items[at].next)
            if (!add_carried(lights, input->camera, *light, &set->members.items[at].entity))
                return false;
    }
    return true;
}

static bool add_all(FrameLights *lights, const SceneInput *input) {
    bool added = true;
    for (size_t i = 0; added && i < input->view->light_count; i++) {
        wisp_light light = input->view->lights[i];
        light.host_number = (uint32_t)i + 1;
        added = add_light(lights, input->camera, light);
    }
    if (!input->atlas->has_lights)
        return added;
    for (uint32_t i = 0; added && i < input->view->set_count; i++)
        added = add_from_set(lights, input, input->view->sets[i]);
    for (size_t i = 0; added && i < input->entity_count; i++) {
        const wisp_entity *entity = &input->entities[i];
        const wisp_light *light = carried_light(input->atlas, entity->animation.sprite);
        added = !light || add_carried(lights, input->camera, *light, entity);
    }
    return added;
}

typedef enum LightRank { RANK_CUBE, RANK_IN_VIEW, RANK_OUT_OF_VIEW } LightRank;

// Replaces each sort key with the light's rank. The list must be sorted by distance, so that the
// nearest lights get the cube maps.
static void rank_lights(FrameLights *lights, const SceneInput *input) {
    for (size_t i = 0; i < lights->order.count; i++) {
        SortItem *item = &lights->order.items[i];
        const wisp_light *light = &lights->unsorted.items[item->index];
        const bool in_view = camera_sees(input->camera, vec3_of(light->origin), light->radius);
        const bool has_cube =
            in_view && light->shadow && lights->cube_count < input->options->shadow_lights;
        item->key = has_cube ? RANK_CUBE : in_view ? RANK_IN_VIEW : RANK_OUT_OF_VIEW;
        lights->cube_count += has_cube;
        lights->in_view_count += in_view;
    }
    lights->shader_count = (uint32_t)MIN(lights->in_view_count, MAX_SHADER_LIGHTS);
}

static bool group_lights(FrameLights *lights) {
    for (size_t i = 0; i < lights->all.count; i++) {
        const wisp_light *light = &lights->all.items[i];
        const size_t lane = i % LANES;
        if (lane == 0 && !ARRAY_PUSH(lights->groups, (LightGroup){0}))
            return false;
        LightGroup *group = &lights->groups.items[lights->groups.count - 1];
        LANE(group->x, lane) = light->origin[0];
        LANE(group->y, lane) = light->origin[1];
        LANE(group->z, lane) = light->origin[2];
        LANE(group->inverse_radius, lane) = 1 / light->radius;
        group->colors[lane] = float4_of(light->color, 0);
    }
    return true;
}

bool lights_gather(FrameLights *lights, const SceneInput *input) {
    lights->all.count = lights->groups.count = lights->unsorted.count = lights->order.count = 0;
    lights->in_view_count = lights->cube_count = lights->shader_count = 0;
    if (!add_all(lights, input) || !ARRAY_RESERVE(lights->all, lights->unsorted.count) ||
        !sort_items(&lights->order, &lights->scratch))
        return false;
    rank_lights(lights, input);
    sort_items(&lights->order, &lights->scratch); // cannot fail: the first sort reserved the memory
    for (size_t i = 0; i < lights->order.count; i++)
        lights->all.items[lights->all.count++] =
            lights->unsorted.items[lights->order.items[i].index];
    return group_lights(lights);
}
