#include "sprites/settings/colors.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_LIGHT_RADIUS = 200, BRIGHTEST_LIGHT = 8 };

typedef struct ColorKeyDraft {
    ColorKey key;
    bool is_rejected;
} ColorKeyDraft;

// Reads a colour such as "#ff00ff" or "#f0f" as numbers from 0 to 255. The # may be left out, as
// some paint programs do. Returns false, with no warning, for anything else.
static bool parse_hex_color(const char *text, double rgb[3]) {
    const char *digits = text ? text : "";
    digits += *digits == '#';
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 3 && length != 6))
        return false;
    const size_t each = length / 3;
    for (size_t i = 0; i < 3; i++) {
        const char pair[] = {digits[i * each], digits[i * each + each - 1], '\0'};
        rgb[i] = (double)strtol(pair, NULL, 16);
    }
    return true;
}

static bool read_byte_color(const Value *value, double rgb[3]) {
    static const char shape[] = "[r, g, b], each a whole number from 0 to 255, or \"#rrggbb\"";
    return (parse_hex_color(cJSON_GetStringValue(value->json), rgb) ||
            value_numbers(value, shape, 3, rgb)) &&
           (are_whole_within(rgb, 3, 0, 255) || value_reject(value, "%s", shape));
}

static uint32_t packed_color(const double rgb[3]) {
    return (uint32_t)rgb[0] << 16 | (uint32_t)rgb[1] << 8 | (uint32_t)rgb[2];
}

void settings_read_color_pairs(const Value *value, Recolor *recolor) {
    if (!cJSON_IsObject(value->json) || cJSON_GetArraySize(value->json) > MAX_COLOR_PAIRS) {
        value_reject(value, "an object of at most %d colours, such as {\"#ff0000\": \"#0000ff\"}",
                     MAX_COLOR_PAIRS);
        return;
    }
    const cJSON *member;
    cJSON_ArrayForEach (member, value->json) {
        const Value pair = value_member(value, member);
        double from[3], to[3];
        if (!parse_hex_color(member->string, from))
            report_warn(value->report, "\"%s\": \"%.50s\" is no colour such as \"#ff0000\"",
                        value->key, member->string);
        else if (read_byte_color(&pair, to))
            recolor_add_pair(recolor, (ColorPair){packed_color(from), packed_color(to)});
    }
}

static void read_key_color(const Value *value, void *target) {
    ColorKeyDraft *draft = target;
    double rgb[3];
    draft->key.enabled = read_byte_color(value, rgb);
    if (draft->key.enabled)
        draft->key.color = (Rgba){(uint8_t)rgb[0], (uint8_t)rgb[1], (uint8_t)rgb[2], 255};
    else
        draft->is_rejected = true;
}

static void read_key_tolerance(const Value *value, void *target) {
    ColorKeyDraft *draft = target;
    uint32_t tolerance = 0;
    draft->is_rejected |= !value_whole(value, 0, 255, &tolerance);
    draft->key.tolerance = (uint8_t)tolerance;
}

void settings_read_color_key(const Value *value, Settings *settings) {
    static const Field fields[] = {{"color", read_key_color}, {"tolerance", read_key_tolerance}};
    ColorKeyDraft draft = {0};
    if (cJSON_IsObject(value->json))
        value_fields(value, fields, COUNT_OF(fields), &draft);
    else
        read_key_color(value, &draft);
    if (draft.is_rejected)
        return;
    if (draft.key.enabled)
        settings->color_key = draft.key;
    else
        value_reject(value, "given a \"color\"");
}

typedef struct LightDraft {
    wisp_light light;
    bool is_rejected;
} LightDraft;

static void read_light_color(const Value *value, void *target) {
    static const char shape[] = "[r, g, b], where 1 is full light and 8 the most, or \"#rrggbb\"";
    LightDraft *draft = target;
    double rgb[3];
    const bool is_hex = parse_hex_color(cJSON_GetStringValue(value->json), rgb);
    draft->is_rejected |= !is_hex && !value_numbers(value, shape, 3, rgb);
    for (int i = 0; !draft->is_rejected && i < 3; i++) {
        rgb[i] /= is_hex ? 255 : 1;
        draft->light.color[i] = (float)rgb[i];
        if (rgb[i] < 0 || rgb[i] > BRIGHTEST_LIGHT)
            draft->is_rejected = !value_reject(value, "%s", shape);
    }
}

static void read_light_radius(const Value *value, void *target) {
    LightDraft *draft = target;
    double radius = 0;
    draft->is_rejected |= !value_number(value, 0, 1e6, &radius);
    draft->light.radius = (float)radius;
}

static void read_light_shadow(const Value *value, void *target) {
    LightDraft *draft = target;
    draft->is_rejected |= !value_bool(value, &draft->light.shadow);
}

void settings_read_light(const Value *value, Settings *settings) {
    static const Field fields[] = {
        {"color", read_light_color}, {"radius", read_light_radius}, {"shadow", read_light_shadow}};
    LightDraft draft = {.light = {.color = {1, 1, 1}, .radius = DEFAULT_LIGHT_RADIUS}};
    if (value_fields(value, fields, COUNT_OF(fields), &draft) && !draft.is_rejected)
        settings->sprite->info.light = draft.light;
}

// Keeps only the digits that a float holds, so that 0.1F is written as 0.1.
static double shortest_double(float number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.7g", number);
    return strtod(digits, NULL) + 0.0; // adding zero turns -0 into 0
}

cJSON *settings_write_light(const Sprite *sprite) {
    const wisp_light *light = &sprite->info.light;
    if (light->radius == 0)
        return cJSON_CreateNull();
    double color[3];
    for (int i = 0; i < 3; i++)
        color[i] = shortest_double(light->color[i]);
    cJSON *object = cJSON_CreateObject();
    if (json_add(object, "color", cJSON_CreateDoubleArray(color, 3)) &&
        json_add(object, "radius", cJSON_CreateNumber(shortest_double(light->radius))) &&
        json_add(object, "shadow", cJSON_CreateBool(light->shadow)))
        return object;
    cJSON_Delete(object);
    return NULL;
}
