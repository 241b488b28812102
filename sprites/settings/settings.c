#include "sprites/settings/settings.h"

#include "sprites/data/names.h"

enum { SETTINGS_VERSION = 1 };

static wisp_sprite_info *info_of(void *settings) {
    return &((Settings *)settings)->sprite->info;
}

static void read_version(const Value *value, void *settings) {
    (void)settings;
    uint32_t version;
    if (value_whole(value, 1, INT32_MAX, &version) && version > SETTINGS_VERSION)
        report_warn(value->report, "\"version\" %u is later than %d; reading the settings known",
                    version, SETTINGS_VERSION);
}

static void read_scale(const Value *value, void *settings) {
    value_positive(value, &info_of(settings)->scale);
}

static void set_origin(Image *image, const double origin[2]) {
    image->info.origin[0] = origin[0];
    image->info.origin[1] = origin[1];
}

static void read_origin(const Value *value, void *target) {
    Settings *settings = target;
    double origin[2];
    if (!value_numbers(value, "[x, y]", 2, origin) || settings->has_origins)
        return;
    for (size_t i = 0; i < settings->sprite->images.count; i++)
        set_origin(&settings->sprite->images.items[i], origin);
    settings->lifts &= settings->has_lift; // a format's default does not move what the user placed
}

static bool has_one_for_each_image(const Value *list, const Sprite *sprite, const char *what) {
    return (cJSON_IsArray(list->json) &&
            (size_t)cJSON_GetArraySize(list->json) == sprite->images.count) ||
           value_reject(list, "a list of %s for each of the %zu images", what,
                        sprite->images.count);
}

// With no images to write to, only checks.
static bool copy_origins(const Value *list, Image *images) {
    size_t index = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, list->json) {
        const Value value = value_item(list, item, index);
        double origin[2];
        if (!value_numbers(&value, "[x, y]", 2, origin))
            return false;
        if (images)
            set_origin(&images[index], origin);
        index++;
    }
    return true;
}

static void read_origins(const Value *value, void *target) {
    Settings *settings = target;
    if (has_one_for_each_image(value, settings->sprite, "one [x, y]") && copy_origins(value, NULL))
        settings->has_origins = copy_origins(value, settings->sprite->images.items);
    settings->lifts &= settings->has_lift || !settings->has_origins;
}

static void read_lift(const Value *value, void *target) {
    Settings *settings = target;
    settings->has_lift |= value_bool(value, &settings->lifts);
}

static void read_durations(const Value *value, void *settings) {
    const Sprite *sprite = ((Settings *)settings)->sprite;
    if (!has_one_for_each_image(value, sprite, "milliseconds, one"))
        return;
    size_t index = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, value->json) {
        const Value duration = value_item(value, item, index);
        value_positive(&duration, &sprite->images.items[index++].info.duration_ms);
    }
}

static void read_blend(const Value *value, void *settings) {
    const int choice = value_choice(value, BLEND_NAMES);
    if (choice >= 0)
        info_of(settings)->blend = (wisp_blend)choice;
}

static void read_filter(const Value *value, void *settings) {
    const int choice = value_choice(value, FILTER_NAMES);
    if (choice >= 0)
        info_of(settings)->filter = (wisp_filter)choice;
}

static void read_orientation(const Value *value, void *settings) {
    const int choice = value_choice(value, ORIENTATION_NAMES);
    if (choice >= 0)
        info_of(settings)->orientation = (wisp_orientation)choice;
}

static void read_phase(const Value *value, void *settings) {
    const int choice = value_choice(value, PHASE_NAMES);
    if (choice >= 0)
        info_of(settings)->phase = (wisp_phase)choice;
}

static void read_fps(const Value *value, void *settings) {
    value_positive(value, &((Settings *)settings)->fps);
}

static void read_repeat(const Value *value, void *target) {
    Settings *settings = target;
    settings->has_repeat |= value_whole(value, 0, INT32_MAX, &settings->sprite->repeat);
}

static void read_interpolate(const Value *value, void *settings) {
    value_bool(value, &info_of(settings)->interpolate);
}

static void read_lit(const Value *value, void *settings) {
    value_bool(value, &info_of(settings)->lit);
}

static void read_shadow(const Value *value, void *settings) {
    value_bool(value, &info_of(settings)->shadow);
}

static void read_receive_shadow(const Value *value, void *settings) {
    value_bool(value, &info_of(settings)->receive_shadow);
}

static void read_soft(const Value *value, void *settings) {
    value_number(value, 0, 1e6, &info_of(settings)->soft);
}

static void read_region(const Value *value, Sprite *sprite) {
    double box[4];
    if (!value_numbers(value, "[x, y, width, height]", 4, box))
        return;
    const wisp_rect rect = {(int32_t)box[0], (int32_t)box[1], (int32_t)box[2], (int32_t)box[3]};
    const wisp_image_info *first = &sprite->images.items[0].info;
    if (are_whole_within(box, 4, 0, MAX_SIDE) && sprite_holds(sprite, rect))
        sprite_set_region(sprite, value->json->string, rect, value->report);
    else
        value_reject(value, "whole pixels inside the %dx%d image", first->width, first->height);
}

static void read_regions(const Value *value, void *settings) {
    Sprite *sprite = ((Settings *)settings)->sprite;
    if (!cJSON_IsObject(value->json)) {
        value_reject(value, "an object, such as {\"name\": [x, y, width, height]}");
        return;
    }
    const cJSON *member;
    size_t tried = 0;
    cJSON_ArrayForEach (member, value->json) {
        const Value region = value_member(value, member);
        if (may_try_region(&tried, value->report))
            read_region(&region, sprite);
    }
}

// build.c reads those marked value_read_earlier, as decoding needs them.
static const Field SETTINGS[] = {
    {"scale", read_scale, "World units per pixel, above 0 (default 1)"},
    {"origin", read_origin,
     "[x, y]: the point placed on the entity, in pixels from the top left; it may lie outside "
     "(default the centre)"},
    {"origins", read_origins, "One [x, y] per image, for an origin that moves; outranks origin"},
    {"blend", read_blend, "alphaTest, alpha or additive (default by format)"},
    {"colorKey", settings_check_color_key,
     "{\"color\": [r, g, b], \"tolerance\": 0}: clears pixels that are that near on every channel; "
     "all from 0 to 255"},
    {"filter", read_filter,
     "nearest for hard texels, linear for smooth ones with mip levels, or default to follow "
     "gl_texturemode"},
    {"orientation", read_orientation,
     "parallel (the default), parallelUpright, facingUpright, oriented or parallelOriented"},
    {"phase", read_phase, "The clock: spawn (the default), global or random"},
    {"fps", read_fps, "Images a second, in place of the file's durations"},
    {"durations", read_durations,
     "Milliseconds for each image, in place of the file's; fps outranks it"},
    {"repeat", read_repeat, "Number of plays, in place of the file's; 0 is endless"},
    {"interpolate", read_interpolate, "true crossfades from each image to the next"},
    {"lit", read_lit, "true darkens it by the light at its origin"},
    {"shadow", read_shadow, "true casts shadows"},
    {"receiveShadow", read_receive_shadow, "true lets shadows darken it"},
    {"soft", read_soft, "A blended sprite fades out this close to what is behind it (default 0)"},
    {"light", settings_read_light,
     "{\"color\": [1, 1, 1], \"radius\": 200, \"shadow\": false}: a dynamic light that its "
     "entities carry; 1 is full light"},
    {"regions", read_regions,
     "{\"name\": [x, y, width, height]}: rectangles for 2D drawing; one that leaves the image is "
     "dropped"},
    {"sequences", settings_read_sequences, "A list that replaces the file's sequences"},
    {"sheet", value_read_earlier, "{\"columns\": 4, \"rows\": 2}: cuts a still into images"},
    {"skins", settings_read_skins,
     "{\"name\": [\"layer\", ...]}: sets of an Aseprite file's layers"},
    {"palette", value_read_earlier, "A file of colours, for a format that has none"},
    {"lift", read_lift,
     "true raises each image until nothing of it is below the origin (default true for Doom's)"},
    {"columnShift", value_read_earlier, "Rotates each row of a people file's bitmaps right"},
    {"version", read_version,
     "The version of the settings format: 1. A later one warns, and the known keys apply"},
};

void settings_drop_repeats(cJSON *object) {
    cJSON *seen[COUNT_OF(SETTINGS)] = {0};
    for (cJSON *member = cJSON_IsObject(object) ? object->child : NULL; member;
         member = member->next) {
        for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
            if (text_equal_nocase(member->string, SETTINGS[i].key)) {
                cJSON_Delete(cJSON_DetachItemViaPointer(object, seen[i]));
                seen[i] = member;
            }
        }
    }
}

void settings_apply(Settings *settings, const cJSON *object, Report *report) {
    if (!object)
        return;
    settings->has_origins = false;
    if (cJSON_IsObject(object))
        value_fields(&(Value){.json = object, .report = report}, SETTINGS, COUNT_OF(SETTINGS),
                     settings);
    else
        report_warn(report, "settings must be a JSON object, such as {\"scale\": 2}");
}

void settings_finish(Settings *settings) {
    Sprite *sprite = settings->sprite;
    sequences_free(&settings->tags);
    for (size_t i = 0; settings->lifts && i < sprite->images.count; i++) {
        Image *image = &sprite->images.items[i];
        image->info.origin[1] = MAX(image->info.origin[1], image->trim.y + image->trim.height);
    }
    for (size_t i = 0; settings->fps > 0 && i < sprite->images.count; i++)
        sprite->images.items[i].info.duration_ms = 1000 / settings->fps;
    for (size_t i = 0; settings->has_repeat && i < sprite->sequences.count; i++)
        if (!sprite->sequences.items[i].has_own_repeat)
            sprite->sequences.items[i].info.repeat = sprite->repeat;
}

bool wisp_describe_setting(uint32_t index, const char **key, const char **help) {
    if (index >= COUNT_OF(SETTINGS))
        return false;
    *key = SETTINGS[index].key;
    *help = SETTINGS[index].help;
    return true;
}
