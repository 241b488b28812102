#include "engine/tools/convert_settings.h"

#include "engine/tools/describe.h"

#include <math.h>

// The comparison of what is wanted with what the converted file gives by itself.
typedef struct SettingsDiff {
    const FrameList *frames;
    const wisp_library *library;
    wisp_sprite bare;
    cJSON *settings; // what differs so far
} SettingsDiff;

// `box` is [x, y, width, height]. Along the axis it keeps a size of at least one pixel.
static void scale_region(const cJSON *box, int axis, double scale) {
    cJSON *start = cJSON_GetArrayItem(box, axis), *size = cJSON_GetArrayItem(box, 2 + axis);
    const double end = fmax(round((start->valuedouble + size->valuedouble) * scale), 1);
    cJSON_SetNumberHelper(start, fmin(round(start->valuedouble * scale), end - 1));
    cJSON_SetNumberHelper(size, end - start->valuedouble);
}

// Changes the original sprite's settings to fit the images that --bake has resampled.
static void remove_baked_scale(cJSON *settings, const wisp_sprite_info *info) {
    cJSON_SetNumberHelper(cJSON_GetObjectItem(settings, "scale"), 1);
    cJSON_SetNumberHelper(cJSON_GetObjectItem(settings, "aspect"), 1);
    const cJSON *box;
    cJSON_ArrayForEach (box, cJSON_GetObjectItem(settings, "regions")) {
        scale_region(box, 0, info->scale);
        scale_region(box, 1, info->scale * info->aspect);
    }
}

static void add_whole_sprite_settings(const SettingsDiff *diff) {
    const ToolJob *job = diff->frames->job;
    cJSON *wanted = describe_settings(job->library, job->sprite);
    if (job->flags->bake)
        remove_baked_scale(wanted, job->info);
    cJSON *bare = describe_settings(diff->library, diff->bare);
    for (const cJSON *value = wanted->child; value; value = value->next)
        if (!cJSON_Compare(value, cJSON_GetObjectItem(bare, value->string), true))
            cJSON_AddItemToObject(diff->settings, value->string,
                                  must(cJSON_Duplicate(value, true)));
    cJSON_Delete(wanted);
    cJSON_Delete(bare);
}

// If `differs`, adds `one` when all items of `list` are equal, and otherwise the list. Deletes
// both.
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

// False if each sequence is a still or has its own `fps`. A setting for the images' durations would
// then have no effect, and wisp would warn of it.
static bool uses_durations(const FrameList *frames) {
    for (size_t i = 0; i < frames->sequences.count; i++)
        if (frames->sequences.items[i].info.steps > 1 && frames->sequences.items[i].info.fps == 0)
            return true;
    return false;
}

static void add_origins_and_durations(const SettingsDiff *diff) {
    const FrameImage *images = diff->frames->images.items;
    cJSON *origins = must(cJSON_CreateArray()), *durations = must(cJSON_CreateArray());
    bool origins_differ = false, durations_differ = false;
    for (uint32_t i = 0; i < diff->frames->images.count; i++) {
        const wisp_image_info *bare = wisp_get_image(diff->library, diff->bare, i);
        origins_differ |= bare->origin[0] != images[i].info.origin[0] ||
                          bare->origin[1] != images[i].info.origin[1];
        durations_differ |= fabs(bare->duration_ms - images[i].info.duration_ms) > 1e-9;
        cJSON_AddItemToArray(origins, cJSON_CreateDoubleArray(images[i].info.origin, 2));
        cJSON_AddItemToArray(durations, cJSON_CreateNumber(images[i].info.duration_ms));
    }
    const double fps = 1000 / images[0].info.duration_ms;
    add_per_image(diff->settings, "origin", cJSON_CreateDoubleArray(images[0].info.origin, 2),
                  "origins", origins, origins_differ);
    add_per_image(diff->settings, "fps", cJSON_CreateNumber(fps), "durations", durations,
                  durations_differ && uses_durations(diff->frames));
}

// A key that has its default value is left out. `repeat` is always written, because its default
// comes from the file.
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
    if (sequence->mirror && sequence->mirrors_first_half)
        cJSON_AddTrueToObject(json, "clockwise");
    return json;
}

static cJSON *wanted_sequence_setting(const FrameSequence *sequence) {
    wisp_sequence_info info = sequence->info;
    info.from = sequence->cells.items[0];
    info.to = sequence->cells.items[sequence->cells.count - 1];
    cJSON *json = sequence_setting(&info);
    if (frame_sequence_is_range(sequence))
        return json;
    cJSON_DeleteItemFromObject(json, "from");
    cJSON_DeleteItemFromObject(json, "to");
    cJSON *images = must(cJSON_AddArrayToObject(json, "images"));
    for (size_t i = 0; i < sequence->cells.count; i++)
        cJSON_AddItemToArray(images, cJSON_CreateNumber(sequence->cells.items[i]));
    return json;
}

static void add_sequences(const SettingsDiff *diff) {
    cJSON *wanted = must(cJSON_CreateArray()), *bare = must(cJSON_CreateArray());
    for (size_t i = 0; i < diff->frames->sequences.count; i++)
        cJSON_AddItemToArray(wanted, wanted_sequence_setting(&diff->frames->sequences.items[i]));
    for (uint32_t i = 0; i < wisp_get_sprite(diff->library, diff->bare)->sequence_count; i++)
        cJSON_AddItemToArray(
            bare, sequence_setting(wisp_get_sequence(diff->library, diff->bare, (int32_t)i)));
    if (cJSON_Compare(wanted, bare, true))
        cJSON_Delete(wanted);
    else
        cJSON_AddItemToObject(diff->settings, "sequences", wanted);
    cJSON_Delete(bare);
}

cJSON *convert_settings(const FrameList *frames, const wisp_library *library, wisp_sprite bare) {
    const SettingsDiff diff = {frames, library, bare, must(cJSON_CreateObject())};
    add_whole_sprite_settings(&diff);
    add_origins_and_durations(&diff);
    add_sequences(&diff);
    return diff.settings;
}
