#include "engine/maps/light/lights.h"

float light_level_at(const MapLight *light, float distance) {
    const float scaled = MAX(distance * light->distance_scale, 1),
                ratio = LIGHT_UNIT_DISTANCE / scaled;
    switch (light->falloff) {
    case FALLOFF_LINEAR:
        return copysignf(MAX(fabsf(light->level) - scaled, 0), light->level);
    case FALLOFF_INVERSE:
        return light->level * ratio;
    case FALLOFF_INVERSE_SQUARE:
        return light->level * ratio * ratio;
    case FALLOFF_SOFT_SQUARE:
        return light->level * glm_pow2(LIGHT_UNIT_DISTANCE / (scaled + LIGHT_UNIT_DISTANCE));
    case FALLOFF_BOUNCE:
        return light->level / glm_pow2(MAX(distance, LIGHT_UNIT_DISTANCE));
    default:
        return light->level;
    }
}

float light_range(const MapLight *light, float min_level) {
    float lit = 0, dark = 1 << 20;
    while (dark - lit > 1) {
        const float middle = (lit + dark) / 2;
        if (fabsf(light_level_at(light, middle)) < min_level)
            dark = middle;
        else
            lit = middle;
    }
    return dark;
}

void lighting_reduce_for_preview(MapLighting *lighting) {
    enum { ONE_IN = 8 };
    MapLights *lights = &lighting->lights;
    size_t kept = 0;
    for (size_t i = 0; i < lights->count; i++) {
        MapLight light = lights->items[i];
        light.color = glms_vec3_scale(light.color, light.soft_index ? ONE_IN : 1);
        if (light.soft_index == 0 || light.soft_index % ONE_IN == ONE_IN / 2)
            lights->items[kept++] = light;
    }
    lights->count = kept;
}

vec3s spread_direction(vec3s axis, float cosine, uint32_t index, uint32_t count) {
    const float golden_angle = 2.399963F, angle = golden_angle * (float)index;
    const float along = 1 - (1 - cosine) * ((float)index + 0.5F) / (float)count;
    const float out = sqrtf(fmaxf(1 - along * along, 0));
    const vec3s right = glms_vec3_crossn(axis, fabsf(axis.z) < 0.7F ? GLMS_ZUP : GLMS_XUP);
    const vec3s aside = glms_vec3_muladds(
        right, cosf(angle), glms_vec3_scale(glms_vec3_cross(axis, right), sinf(angle)));
    return glms_vec3_muladds(aside, out, glms_vec3_scale(axis, along));
}

void lighting_free(MapLighting *lighting) {
    free(lighting->lights.items);
    free(lighting->models);
}
