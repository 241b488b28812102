#include "engine/maps/light/half_life_lights.h"

#include "engine/base/numbers.h"
#include "engine/maps/light/light_keys.h"

static const float DEFAULT_CONE = 10;    // degrees from the axis
enum { ANGLE_UP = -1, ANGLE_DOWN = -2 }; // special values of `angle`

static bool has_class(const Dictionary *entity, const char *classname) {
    return text_equal_nocase(entity_text(entity, "classname"), classname);
}

bool is_half_life_light(const Dictionary *entity) {
    const char *text = entity_text(entity, "_light");
    float numbers[4];
    return (parse_floats(text, 4, numbers) || parse_floats(text, 3, numbers)) &&
           !dictionary_get(entity, "light") && !dictionary_get(entity, "delay");
}

// `angle` and `pitch` override the yaw and pitch in `angles`, unless they are 0.
vec3s half_life_light_direction(const Dictionary *entity) {
    float angles[3] = {0};
    parse_floats(entity_text(entity, "angles"), 3, angles);
    const float angle = light_key_number(entity, "angle", 0);
    const float pitch = light_key_number(entity, "pitch", 0);
    if (angle == ANGLE_UP || angle == ANGLE_DOWN)
        return light_direction(0, angle == ANGLE_UP ? 90 : -90);
    return light_direction(angle != 0 ? angle : angles[1], pitch != 0 ? pitch : angles[0]);
}

static void read_cone(MapLight *light, const Dictionary *entity) {
    const float cone = light_key_number(entity, "_cone", 0);
    const float inner = cone > 0 ? fminf(cone, 180) : DEFAULT_CONE;
    const float outer = glm_clamp(light_key_number(entity, "_cone2", 0), inner, 180);
    light->inner_cone = cosf(glm_rad(inner));
    light->outer_cone = cosf(glm_rad(outer));
}

void half_life_light_read(MapLight *light, const Dictionary *entity, const TargetNames *targets) {
    const Dictionary *target = entity_find_target(targets, entity);
    const vec3s to_target =
        target ? glms_vec3_sub(entity_origin(target), light->origin) : GLMS_VEC3_ZERO;
    const bool has_target = glms_vec3_norm2(to_target) > 1e-3F;
    const bool is_spotlight = has_target || has_class(entity, "light_spot");
    light->direction =
        has_target ? glms_vec3_normalize(to_target) : half_life_light_direction(entity);
    light->angle_scale = 1;
    if (has_class(entity, "light_environment") ||
        (is_spotlight && light_key_number(entity, "_sky", 0) != 0)) {
        light->falloff = FALLOFF_SUN;
        return;
    }
    if (is_spotlight)
        read_cone(light, entity);
    // Half-Life's compiler gives level^3 / 10 / distance^2.
    light->falloff = FALLOFF_INVERSE_SQUARE;
    light->level *= glm_pow2(light->level / LIGHT_UNIT_DISTANCE) / 10;
}
