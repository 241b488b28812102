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
    return must(json);
}

static cJSON *describe_sequence(const wisp_sequence_info *sequence) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "name", json_text(sequence->name));
    cJSON_AddNumberToObject(json, "from", sequence->from);
    cJSON_AddNumberToObject(json, "to", sequence->to);
    cJSON_AddStringToObject(json, "direction", wisp_direction_name(sequence->direction));
    cJSON_AddNumberToObject(json, "repeat", sequence->repeat);
    cJSON_AddNumberToObject(json, "rotations", sequence->rotations);
    cJSON_AddBoolToObject(json, "mirror", sequence->mirror);
    cJSON_AddNumberToObject(json, "duration", sequence->duration); // infinity prints as null
    return must(json);
}

static cJSON *describe_light(const wisp_light *light) {
    if (light->radius == 0)
        return must(cJSON_CreateNull());
    const double color[] = {shortened(light->color[0]), shortened(light->color[1]),
                            shortened(light->color[2])};
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "color", cJSON_CreateDoubleArray(color, 3));
    cJSON_AddNumberToObject(json, "radius", shortened(light->radius));
    cJSON_AddBoolToObject(json, "shadow", light->shadow);
    return must(json);
}

cJSON *describe_settings(const wisp_library *library, wisp_sprite sprite) {
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    cJSON *json = must(cJSON_CreateObject());
    cJSON_AddStringToObject(json, "blend", wisp_blend_name(info->blend));
    cJSON_AddStringToObject(json, "orientation", wisp_orientation_name(info->orientation));
    cJSON_AddNumberToObject(json, "scale", info->scale);
    cJSON_AddStringToObject(json, "filter", wisp_filter_name(info->filter));
    cJSON_AddStringToObject(json, "phase", wisp_phase_name(info->phase));
    cJSON_AddBoolToObject(json, "interpolate", info->interpolate);
    cJSON_AddBoolToObject(json, "lit", info->lit);
    cJSON_AddBoolToObject(json, "shadow", info->shadow);
    cJSON_AddBoolToObject(json, "receiveShadow", info->receive_shadow);
    cJSON_AddNumberToObject(json, "soft", info->soft);
    cJSON_AddItemToObject(json, "light", describe_light(&info->light));
    cJSON *regions = must(cJSON_AddObjectToObject(json, "regions"));
    for (uint32_t i = 0; i < info->region_count; i++) {
        const wisp_region_info *region = wisp_get_region(library, sprite, i);
        const int box[] = {region->rect.x, region->rect.y, region->rect.width, region->rect.height};
        cJSON *name = json_text(region->name);
        cJSON_AddItemToObject(regions, name->valuestring, cJSON_CreateIntArray(box, 4));
        cJSON_Delete(name);
    }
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
        cJSON_AddItemToArray(sequences, describe_sequence(wisp_get_sequence(library, sprite, i)));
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
