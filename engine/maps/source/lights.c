#include "engine/maps/source/lights.h"

static const float UNIT_DISTANCE = 128; // at which the inverse falloffs give the light's own level

float light_level_at(const Light *light, float distance) {
    const float far = fmaxf(distance * light->fade, 1), ratio = UNIT_DISTANCE / far;
    switch (light->falloff) {
    case FALLOFF_LINEAR:
        return copysignf(fmaxf(fabsf(light->level) - far, 0), light->level);
    case FALLOFF_INVERSE:
        return light->level * ratio;
    case FALLOFF_INVERSE_SQUARE:
        return light->level * ratio * ratio;
    case FALLOFF_SOFT_SQUARE:
        return light->level * glm_pow2(UNIT_DISTANCE / (far + UNIT_DISTANCE));
    case FALLOFF_BOUNCE:
        return light->level / glm_pow2(fmaxf(distance, UNIT_DISTANCE));
    default:
        return light->level;
    }
}

float light_reach(const Light *light, float faintest) {
    float near = 0, far = 1 << 20;
    while (far - near > 1) {
        const float middle = (near + far) / 2;
        if (fabsf(light_level_at(light, middle)) < faintest)
            far = middle;
        else
            near = middle;
    }
    return far;
}

void lighting_roughen(Lighting *lighting) {
    enum { ONE_IN = 8 };
    Lights *lights = &lighting->lights;
    size_t kept = 0;
    for (size_t i = 0; i < lights->count; i++) {
        Light light = lights->items[i];
        light.color = glms_vec3_scale(light.color, light.turn ? ONE_IN : 1);
        if (light.turn == 0 || light.turn % ONE_IN == ONE_IN / 2)
            lights->items[kept++] = light;
    }
    lights->count = kept;
}

vec3s spread_direction(vec3s axis, float cosine, uint32_t index, uint32_t count) {
    const float golden_angle = 2.399963F, turn = golden_angle * (float)index;
    const float along = 1 - (1 - cosine) * ((float)index + 0.5F) / (float)count;
    const float out = sqrtf(fmaxf(1 - along * along, 0));
    const vec3s right = glms_vec3_crossn(axis, fabsf(axis.z) < 0.7F ? GLMS_ZUP : GLMS_XUP);
    const vec3s aside = glms_vec3_muladds(
        right, cosf(turn), glms_vec3_scale(glms_vec3_cross(axis, right), sinf(turn)));
    return glms_vec3_muladds(aside, out, glms_vec3_scale(axis, along));
}
