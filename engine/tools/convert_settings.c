// The settings file of a converted sprite: whatever differs from what the bare file gives.
#include "engine/tools/reel.h"

#include <math.h>

typedef struct Comparison {
    const Reel *reel;
    const wisp_library *library;
    wisp_sprite plain;
    cJSON *settings;
} Comparison;

static void add_general(const Comparison *comparison, const ToolJob *job) {
    cJSON *wanted = describe_settings(job->library, job->sprite);
    cJSON *plain = describe_settings(comparison->library, comparison->plain);
    for (const cJSON *value = wanted->child; value; value = value->next)
        if (!cJSON_Compare(value, cJSON_GetObjectItem(plain, value->string), true))
            cJSON_AddItemToObject(comparison->settings, value->string,
                                  must(cJSON_Duplicate(value, true)));
    cJSON_Delete(wanted);
    cJSON_Delete(plain);
}

// One value if all images share it, else a list; nothing if the file has them right.
static void add_per_image(cJSON *settings, const char *one_key, cJSON *one, const char *list_key,
                          cJSON *list, bool differs) {
    bool is_shared = true;
    for (const cJSON *item = list->child; item; item = item->next)
        is_shared &= cJSON_Compare(item, list->child, true);
    if (differs)
        cJSON_AddItemToObject(settings, is_shared ? one_key : list_key,
                              must(cJSON_Duplicate(is_shared ? one : list, true)));
    cJSON_Delete(one);
    cJSON_Delete(list);
}

static void add_images(const Comparison *comparison) {
    const wisp_image_info *images = comparison->reel->images.items;
    cJSON *origins = must(cJSON_CreateArray()), *durations = must(cJSON_CreateArray());
    bool origins_differ = false, durations_differ = false;
    for (uint32_t i = 0; i < comparison->reel->images.count; i++) {
        const wisp_image_info *plain = wisp_get_image(comparison->library, comparison->plain, i);
        origins_differ |=
            plain->origin[0] != images[i].origin[0] || plain->origin[1] != images[i].origin[1];
        durations_differ |= fabs(plain->duration_ms - images[i].duration_ms) > 1e-9;
        cJSON_AddItemToArray(origins, cJSON_CreateDoubleArray(images[i].origin, 2));
        cJSON_AddItemToArray(durations, cJSON_CreateNumber(images[i].duration_ms));
    }
    const double fps = 1000 / images[0].duration_ms;
    add_per_image(comparison->settings, "origin", cJSON_CreateDoubleArray(images[0].origin, 2),
                  "origins", origins, origins_differ);
    add_per_image(comparison->settings, "fps", cJSON_CreateNumber(fps), "durations", durations,
                  durations_differ);
}

// A key that has its default is left out, but for `repeat`, whose default is the file's.
static cJSON *sequence_setting(const wisp_sequence_info *sequence) {
    cJSON *json = must(cJSON_CreateObject());
    if (*sequence->name)
        cJSON_AddItemToObject(json, "name", json_text(sequence->name));
    cJSON_AddNumberToObject(json, "from", sequence->from);
    cJSON_AddNumberToObject(json, "to", sequence->to);
    if (sequence->direction != WISP_PLAY_FORWARD)
        cJSON_AddStringToObject(json, "direction", wisp_direction_name(sequence->direction));
    cJSON_AddNumberToObject(json, "repeat", sequence->repeat);
    if (sequence->fps > 0)
        cJSON_AddNumberToObject(json, "fps", sequence->fps);
    if (sequence->rotations > 1)
        cJSON_AddNumberToObject(json, "rotations", sequence->rotations);
    if (sequence->mirror)
        cJSON_AddTrueToObject(json, "mirror");
    return json;
}

static void add_sequences(const Comparison *comparison) {
    cJSON *wanted = must(cJSON_CreateArray()), *plain = must(cJSON_CreateArray());
    for (size_t i = 0; i < comparison->reel->sequences.count; i++)
        cJSON_AddItemToArray(wanted, sequence_setting(&comparison->reel->sequences.items[i]));
    for (uint32_t i = 0;
         i < wisp_get_sprite(comparison->library, comparison->plain)->sequence_count; i++)
        cJSON_AddItemToArray(plain, sequence_setting(wisp_get_sequence(
                                        comparison->library, comparison->plain, (int32_t)i)));
    if (cJSON_Compare(wanted, plain, true))
        cJSON_Delete(wanted);
    else
        cJSON_AddItemToObject(comparison->settings, "sequences", wanted);
    cJSON_Delete(plain);
}

char *reel_settings(const Reel *reel, const ToolJob *job, const wisp_library *library,
                    wisp_sprite plain) {
    const Comparison comparison = {reel, library, plain, must(cJSON_CreateObject())};
    add_general(&comparison, job);
    add_images(&comparison);
    add_sequences(&comparison);
    char *text = comparison.settings->child ? must(cJSON_Print(comparison.settings)) : NULL;
    char *file = string_format("%s%s", text ? text : "", text ? "\n" : "");
    cJSON_free(text);
    cJSON_Delete(comparison.settings);
    return file;
}
