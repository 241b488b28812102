// The settings that are objects with a colour: `colorKey` and `light`. One bad part leaves out the
// whole of it.
#include "sprites/settings/settings.h"

enum { DEFAULT_LIGHT_RADIUS = 200, BRIGHTEST_LIGHT = 8 };

typedef struct KeyDraft {
    ColorKey key;
    bool rejected;
} KeyDraft;

static void read_key_color(const Value *value, void *target) {
    static const char shape[] = "[r, g, b], each a whole number from 0 to 255";
    KeyDraft *draft = target;
    double rgb[3];
    draft->key.enabled = value_numbers(value, shape, 3, rgb) &&
                         (are_whole_within(rgb, 3, 0, 255) || value_reject(value, "%s", shape));
    if (draft->key.enabled)
        draft->key.color = (Rgba){(uint8_t)rgb[0], (uint8_t)rgb[1], (uint8_t)rgb[2], 255};
    else
        draft->rejected = true;
}

static void read_key_tolerance(const Value *value, void *target) {
    KeyDraft *draft = target;
    uint32_t tolerance = 0;
    draft->rejected |= !value_whole(value, 0, 255, &tolerance);
    draft->key.tolerance = (uint8_t)tolerance;
}

static void read_key(const Value *value, ColorKey *key) {
    static const Field fields[] = {{"color", read_key_color, NULL},
                                   {"tolerance", read_key_tolerance, NULL}};
    KeyDraft draft = {0};
    if (!value_fields(value, fields, COUNT_OF(fields), &draft) || draft.rejected)
        return;
    if (draft.key.enabled)
        *key = draft.key;
    else
        value_reject(value, "given a \"color\"");
}

void settings_check_color_key(const Value *value, void *settings) {
    (void)settings;
    read_key(value, &(ColorKey){0});
}

ColorKey settings_color_key(const cJSON *first, const cJSON *second) {
    const cJSON *const objects[] = {first, second};
    ColorKey key = {0};
    Report unheard = {.file = ""}; // settings_apply gives the warnings
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        const Value value = {cJSON_GetObjectItem(objects[i], "colorKey"), .report = &unheard};
        if (value.json)
            read_key(&value, &key);
    }
    warnings_free(&unheard.warnings);
    return key;
}

typedef struct LightDraft {
    wisp_light light;
    bool rejected;
} LightDraft;

static void read_light_color(const Value *value, void *target) {
    static const char shape[] = "[r, g, b], where 1 is full light and 8 the most";
    LightDraft *draft = target;
    double rgb[3];
    draft->rejected |= !value_numbers(value, shape, 3, rgb);
    for (int i = 0; !draft->rejected && i < 3; i++) {
        draft->light.color[i] = (float)rgb[i];
        if (rgb[i] < 0 || rgb[i] > BRIGHTEST_LIGHT)
            draft->rejected = !value_reject(value, "%s", shape);
    }
}

static void read_light_radius(const Value *value, void *target) {
    LightDraft *draft = target;
    double radius = 0;
    draft->rejected |= !value_number(value, 0, 1e6, &radius);
    draft->light.radius = (float)radius;
}

static void read_light_shadow(const Value *value, void *target) {
    LightDraft *draft = target;
    draft->rejected |= !value_bool(value, &draft->light.shadow);
}

void settings_read_light(const Value *value, void *settings) {
    static const Field fields[] = {{"color", read_light_color, NULL},
                                   {"radius", read_light_radius, NULL},
                                   {"shadow", read_light_shadow, NULL}};
    LightDraft draft = {.light = {.color = {1, 1, 1}, .radius = DEFAULT_LIGHT_RADIUS}};
    if (value_fields(value, fields, COUNT_OF(fields), &draft) && !draft.rejected)
        ((Settings *)settings)->sprite->info.light = draft.light;
}
