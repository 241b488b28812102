#include "engine/tools/describe.h"

#include "engine/base/memory.h"

#include <stdio.h>

cJSON *json_text(const char *text) {
    Writer utf8 = {0};
    while (*text)
        write_utf8(&utf8, text_next_character(&text));
    cJSON *json = cJSON_CreateString(writer_text(&utf8));
    writer_free(&utf8);
    return must(json);
}

// Rounds a float to its 7 significant digits, so that 0.1F prints as 0.1 and not as 0.100000001.
// Adding zero turns -0 into 0.
static double shortened(float number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.7g", number);
    return strtod(digits, NULL) + 0.0;
}

static cJSON *describe_image(const wisp_image_info *image) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "width", image->width);
    cJSON_AddNumberToObject(json, "height", image->height);
    cJSON_AddItemToObject(json, "origin", cJSON_CreateDoubleArray(image->origin, 2));
    cJSON_AddNumberToObject(json, "duration", image->duration_ms);
    if (image->name)
        cJSON_AddItemToObject(json, "name", json_text(image->name));
    return must(json);
}

static cJSON *describe_sequence(const wisp_library *library, wisp_sprite sprite, int32_t frame) {
    const wisp_sequence_info *sequence = wisp_get_sequence(library, sprite, frame);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "name", json_text(sequence->name));
    cJSON_AddNumberToObject(json, "from", sequence->from);
    cJSON_AddNumberToObject(json, "to", sequence->to);
    cJSON_AddStringToObject(json, "direction", wisp_direction_name(sequence->direction));
    cJSON_AddNumberToObject(json, "repeat", sequence->repeat);
    cJSON_AddNumberToObject(json, "rotations", sequence->rotations);
    cJSON_AddBoolToObject(json, "mirror", sequence->mirror);
    cJSON_AddNumberToObject(json, "duration", sequence->duration); // infinity prints as null
    cJSON *images = must(cJSON_AddArrayToObject(json, "images"));
    for (uint32_t step = 0; step < sequence->steps; step++)
        cJSON_AddItemToArray(
            images, cJSON_CreateNumber(wisp_get_sequence_image(library, sprite, frame, 0, step)));
    return must(json);
}

static cJSON *describe_setting(const wisp_library *library, wisp_sprite sprite, const char *key) {
    const size_t size = wisp_format_setting(library, sprite, key, NULL, 0) + 1;
    char *text = must(calloc(size, 1));
    wisp_format_setting(library, sprite, key, text, size);
    cJSON *json = must(cJSON_Parse(text));
    free(text);
    return json;
}

// The settings of an .sp2, and of a .spr with replacement images, count in the pixels of its
// header. The tools deal in the pixels of the images themselves.
static void count_in_image_pixels(cJSON *settings, const wisp_library *library,
                                  wisp_sprite sprite) {
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    cJSON_SetNumberHelper(cJSON_GetObjectItem(settings, "scale"), info->scale);
    cJSON_SetNumberHelper(cJSON_GetObjectItem(settings, "aspect"), info->aspect);
    uint32_t index = 0;
    const cJSON *box;
    cJSON_ArrayForEach (box, cJSON_GetObjectItem(settings, "regions")) {
        const wisp_rect rect = wisp_get_region(library, sprite, index++)->rect;
        const int32_t numbers[] = {rect.x, rect.y, rect.width, rect.height};
        for (int i = 0; i < (int)COUNT_OF(numbers); i++)
            cJSON_SetNumberHelper(cJSON_GetArrayItem(box, i), numbers[i]);
    }
}

cJSON *describe_settings(const wisp_library *library, wisp_sprite sprite) {
    cJSON *json = must(cJSON_CreateObject());
    const wisp_setting_info *setting;
    for (uint32_t i = 0; (setting = wisp_get_setting_info(i)); i++)
        if (setting->is_resolved)
            cJSON_AddItemToObject(json, setting->key,
                                  describe_setting(library, sprite, setting->key));
    count_in_image_pixels(json, library, sprite);
    return json;
}

static void add_bounds(cJSON *json, wisp_bounds bounds) {
    cJSON_AddNumberToObject(json, "left", shortened(bounds.left));
    cJSON_AddNumberToObject(json, "right", shortened(bounds.right));
    cJSON_AddNumberToObject(json, "up", shortened(bounds.up));
    cJSON_AddNumberToObject(json, "down", shortened(bounds.down));
    cJSON_AddNumberToObject(json, "radius", shortened(bounds.radius));
}

cJSON *describe_sprite(const wisp_library *library, wisp_sprite sprite) {
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    cJSON *json = describe_settings(library, sprite);
    cJSON_AddStringToObject(json, "format", info->format);
    cJSON_AddBoolToObject(json, "damaged", info->damaged);
    cJSON *images = must(cJSON_AddArrayToObject(json, "images"));
    for (uint32_t i = 0; i < info->image_count; i++)
        cJSON_AddItemToArray(images, describe_image(wisp_get_image(library, sprite, i)));
    cJSON *sequences = must(cJSON_AddArrayToObject(json, "sequences"));
    for (int32_t i = 0; i < (int32_t)info->sequence_count; i++)
        cJSON_AddItemToArray(sequences, describe_sequence(library, sprite, i));
    add_bounds(must(cJSON_AddObjectToObject(json, "bounds")), info->bounds);
    cJSON *skins = must(cJSON_AddArrayToObject(json, "skins"));
    for (uint32_t i = 0; i < info->skin_count; i++)
        cJSON_AddItemToArray(skins, json_text(info->skins[i]));
    cJSON *layers = must(cJSON_AddArrayToObject(json, "layers"));
    for (uint32_t i = 0; i < info->layer_count; i++)
        cJSON_AddItemToArray(layers, json_text(wisp_get_layer(library, sprite, i)->name));
    cJSON *warnings = must(cJSON_AddArrayToObject(json, "warnings"));
    for (uint32_t i = 0; i < info->warning_count; i++)
        cJSON_AddItemToArray(warnings, json_text(info->warnings[i]));
    return json;
}
