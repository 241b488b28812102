#include "renderer/front/lights.h"

#include <stdlib.h>

void lights_free(Lights *lights) {
    free(lights->all.items);
    free(lights->unsorted.items);
    free(lights->order.items);
    free(lights->scratch.items);
}

static bool add_light(Lights *lights, const Camera *camera, wisp_light light) {
    const float distance = glms_vec3_distance(vec3_of(light.origin), camera->eye);
    if (!(light.radius > 0) || !isfinite(distance + light.radius))
        return true;
    const SortItem item = {sort_key_of(distance), (uint32_t)lights->unsorted.count};
    return ARRAY_PUSH(lights->unsorted, light) && ARRAY_PUSH(lights->order, item);
}

static bool add_all(Lights *lights, const SceneInput *input) {
    bool added = true;
    for (size_t i = 0; added && i < input->view->light_count; i++)
        added = add_light(lights, input->camera, input->view->lights[i]);
    for (size_t i = 0; added && input->atlas->has_lights && i < input->entity_count; i++) {
        const wisp_entity *entity = &input->entities[i];
        const Sprite *sprite = atlas_find(input->atlas, entity->animation.sprite).sprite;
        if (sprite && sprite->info.light.radius > 0) {
            wisp_light light = sprite->info.light;
            memcpy(light.origin, entity->origin, sizeof light.origin);
            added = add_light(lights, input->camera, light);
        }
    }
    return added;
}

typedef enum Rank { RANK_CUBE, RANK_IN_VIEW, RANK_OUT_OF_VIEW } Rank;

// Turns keys of distance, which are in order, into keys of rank.
static void rank_lights(Lights *lights, const SceneInput *input) {
    for (size_t i = 0; i < lights->order.count; i++) {
        SortItem *item = &lights->order.items[i];
        const wisp_light *light = &lights->unsorted.items[item->index];
        const bool in_view = camera_sees(input->camera, vec3_of(light->origin), light->radius);
        const bool has_cube =
            in_view && light->shadow && lights->cube_count < input->options->shadow_lights;
        item->key = has_cube ? RANK_CUBE : in_view ? RANK_IN_VIEW : RANK_OUT_OF_VIEW;
        lights->cube_count += has_cube;
        lights->shaded_count += in_view && lights->shaded_count < MOST_SHADED_LIGHTS;
    }
}

bool lights_gather(Lights *lights, const SceneInput *input) {
    lights->all.count = lights->unsorted.count = lights->order.count = 0;
    lights->cube_count = lights->shaded_count = 0;
    if (!add_all(lights, input) || !ARRAY_RESERVE(lights->all, lights->unsorted.count) ||
        !sort_items(&lights->order, &lights->scratch))
        return false;
    rank_lights(lights, input);
    sort_items(&lights->order, &lights->scratch); // it has its memory now
    for (size_t i = 0; i < lights->order.count; i++)
        lights->all.items[lights->all.count++] =
            lights->unsorted.items[lights->order.items[i].index];
    return true;
}

vec3s lights_at(const Lights *lights, size_t first, vec3s point) {
    vec3s sum = glms_vec3_zero();
    for (size_t i = first; i < lights->all.count; i++) {
        const wisp_light *light = &lights->all.items[i];
        const float squared = glms_vec3_distance2(vec3_of(light->origin), point);
        if (squared < light->radius * light->radius)
            sum = glms_vec3_muladds(vec3_of(light->color), 1 - sqrtf(squared) / light->radius, sum);
    }
    return sum;
}

vec3s map_light_of(const wisp_view *view, const wisp_entity *entity) {
    if (entity->flags & WISP_ENTITY_OWN_LIGHT)
        return vec3_of(entity->light);
    vec3s light = glms_vec3_one();
    if (view->map_light)
        view->map_light(view->user, entity->origin, light.raw);
    return light;
}
