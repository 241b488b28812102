#include "engine/maps/light/light_keys.h"

#include "engine/base/numbers.h"

static const float MAX_KEY_NUMBER = 1e6F;

float light_key_number(const Dictionary *entity, const char *key, float otherwise) {
    double number;
    return parse_number(entity_text(entity, key), &number)
               ? (float)CLAMP(number, -MAX_KEY_NUMBER, MAX_KEY_NUMBER)
               : otherwise;
}

vec3s light_key_color(const Dictionary *entity, const char *key) {
    vec3s color = glms_vec3_one();
    parse_floats(entity_text(entity, key), 3, color.raw);
    color = glms_vec3_clamp(color, 0, 255);
    return glms_vec3_max(color) > 1 ? glms_vec3_divs(color, 255) : color;
}

bool light_key_brightness(const Dictionary *entity, const char *key, vec3s *color, float *level) {
    const char *text = entity_text(entity, key);
    float numbers[4] = {0, 0, 0, 255};
    if (parse_floats(text, 1, numbers)) {
        *level = light_key_number(entity, key, 0);
        return true;
    }
    if (!parse_floats(text, 4, numbers) && !parse_floats(text, 3, numbers))
        return false;
    const vec3s channels =
        glms_vec3_clamp((vec3s){{numbers[0], numbers[1], numbers[2]}}, 0, MAX_KEY_NUMBER);
    const float brightest = fmaxf(glms_vec3_max(channels), 1e-3F);
    *color = glms_vec3_divs(channels, brightest);
    *level = glm_clamp(brightest / 255 * numbers[3], -MAX_KEY_NUMBER, MAX_KEY_NUMBER);
    return true;
}

vec3s light_direction(float yaw, float pitch) {
    yaw = glm_rad(fmodf(yaw, 360));
    pitch = glm_rad(fmodf(pitch, 360));
    return (vec3s){{cosf(yaw) * cosf(pitch), sinf(yaw) * cosf(pitch), sinf(pitch)}};
}

bool light_key_mangle(const Dictionary *entity, const char *key, vec3s *direction) {
    float angles[3];
    if (!parse_floats(entity_text(entity, key), 3, angles))
        return false;
    *direction = light_direction(angles[0], angles[1]);
    return true;
}
