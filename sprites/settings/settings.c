#include "sprites/settings/settings.h"

#include "sprites/settings/placement.h"
#include "sprites/settings/table.h"

#include <assert.h>

enum { DEFAULT_COLUMN_SHIFT = 1 };

// The field of a choice is copied as an int.
static_assert(sizeof(wisp_blend) == sizeof(int), "an enum is not as large as an int");

void settings_drop_repeats(cJSON *object) {
    for (size_t i = 0; cJSON_IsObject(object) && i < SETTING_COUNT; i++) {
        cJSON *earlier = NULL, *member;
        cJSON_ArrayForEach (member, object) {
            if (text_equal_nocase(member->string, SETTINGS[i].info.key)) {
                cJSON_Delete(cJSON_DetachItemViaPointer(object, earlier));
                earlier = member;
            }
        }
    }
}

bool looks_like_settings(const cJSON *json) {
    const cJSON *member = cJSON_IsObject(json) ? json->child : NULL;
    if (!member)
        return false;
    while (member && setting_named(member->string))
        member = member->next;
    return !member;
}

static Value whole_layer(const Settings *settings, size_t index) {
    const SettingsLayer *layer = &settings->layers[index];
    return (Value){layer->json, .report = layer->report, .is_default = index == SETTINGS_DEFAULTS};
}

// An override of null hides itself and the file's key.
static bool is_hidden(const Settings *settings, const Value *layer, const char *key) {
    return !layer->is_default &&
           cJSON_IsNull(cJSON_GetObjectItem(settings->layers[SETTINGS_OVERRIDES].json, key));
}

Value settings_find(const Settings *settings, const char *key) {
    for (size_t i = SETTINGS_LAYER_COUNT; i-- > 0;) {
        const Value layer = whole_layer(settings, i);
        const cJSON *member = cJSON_GetObjectItem(layer.json, key);
        if (member && !is_hidden(settings, &layer, key))
            return value_member(&layer, member);
    }
    return (Value){0};
}

// Checks the value against the row's type and range, and fills value->number.
static bool check_value(const wisp_setting_info *info, Value *value) {
    switch (info->type) {
    case WISP_SETTING_SWITCH:
        value->number = cJSON_IsTrue(value->json);
        return value_bool(value, &(bool){false});
    case WISP_SETTING_NUMBER:
        return (info->minimum <= 0 || value_positive(value, &value->number)) &&
               value_number(value, info->minimum, info->maximum, &value->number);
    case WISP_SETTING_INTEGER:
        return value_integer(value, info->minimum, info->maximum, &value->number);
    case WISP_SETTING_CHOICE:
        value->number = value_choice(value, info->choices);
        return value->number >= 0;
    case WISP_SETTING_FILE:
        return cJSON_IsString(value->json) || value_reject(value, "the name of a file");
    default:
        return true;
    }
}

static void store_field(const Setting *row, Sprite *sprite, double number) {
    void *field = (char *)&sprite->info + row->field;
    if (row->info.type == WISP_SETTING_SWITCH)
        *(bool *)field = number != 0;
    else if (row->info.type == WISP_SETTING_CHOICE)
        memcpy(field, &(int){(int)number}, sizeof(int));
    else
        *(double *)field = number;
}

static uint64_t row_bit(const Setting *row) {
    return (uint64_t)1 << (row - SETTINGS);
}

// Checks one value, stores it in the row's field if it has one, and passes it to `read`, which may
// be null.
static void read_value(Settings *settings, const Setting *row, Value value,
                       void (*read)(const Value *value, Settings *settings)) {
    const size_t earlier_warnings = value.report->warnings.count;
    if (check_value(&row->info, &value)) {
        if (row->field)
            store_field(row, settings->sprite, value.number);
        if (read)
            read(&value, settings);
    }
    settings->rejected_rows &= ~row_bit(row);
    if (value.report->warnings.count > earlier_warnings)
        settings->rejected_rows |= row_bit(row);
}

void settings_prepare(Settings *settings) {
    settings->column_shift = DEFAULT_COLUMN_SHIFT;
    for (const Setting *row = SETTINGS; row < SETTINGS + SETTING_COUNT; row++) {
        assert(row->info.changes_pixels ? !row->field : !row->prepare);
        const Value value =
            row->info.changes_pixels ? settings_find(settings, row->info.key) : (Value){0};
        if (value.json)
            read_value(settings, row, value, row->prepare);
    }
}

bool settings_hash_for_pixels(const Settings *settings, Hash *hash) {
    for (const Setting *row = SETTINGS; row < SETTINGS + SETTING_COUNT; row++) {
        if (!row->info.changes_pixels)
            continue;
        // Of all the skins, only the one that is being built decides these pixels.
        const cJSON *json = strcmp(row->info.key, "skins") == 0
                                ? settings->skin_layers
                                : settings_find(settings, row->info.key).json;
        char *text = json ? cJSON_PrintUnformatted(json) : NULL;
        if (json && !text)
            return false;
        *hash = hash_text(*hash, text ? text : "");
        cJSON_free(text);
    }
    return true;
}

bool settings_need_first_skin(const Settings *settings) {
    bool measures_pixels = false;
    for (size_t i = 0; i < SETTINGS_LAYER_COUNT; i++) {
        const cJSON *layer = settings->layers[i].json;
        measures_pixels |= cJSON_HasObjectItem(layer, "height") ||
                           cJSON_IsString(cJSON_GetObjectItem(layer, "origin"));
    }
    return settings->skin > 0 && measures_pixels;
}

static cJSON *write_field(const Setting *row, const Sprite *sprite) {
    const void *field = (const char *)&sprite->info + row->field;
    if (row->info.type == WISP_SETTING_SWITCH)
        return cJSON_CreateBool(*(const bool *)field);
    if (row->info.type != WISP_SETTING_CHOICE)
        return cJSON_CreateNumber(*(const double *)field);
    int choice;
    memcpy(&choice, field, sizeof choice);
    return cJSON_CreateString(row->info.choices[choice]);
}

static void warn_of_unknown(const Value *object, const char *key) {
    Suggestion nearest = {.typed = key};
    for (size_t i = 0; i < SETTING_COUNT; i++)
        suggestion_offer(&nearest, SETTINGS[i].info.key);
    value_warn_unknown(object, key, nearest.best);
}

static void apply_member(Settings *settings, const Value *object, const cJSON *member) {
    const Setting *row = setting_named(member->string);
    if (!row)
        warn_of_unknown(object, member->string);
    else if ((row->field || row->apply) && !is_hidden(settings, object, member->string))
        read_value(settings, row, value_member(object, member), row->apply);
}

static void apply_layer(Settings *settings, const Value *layer) {
    if (!cJSON_IsObject(layer->json)) {
        report_warn(layer->report, "settings must be a JSON object, such as {\"scale\": 2}");
        return;
    }
    settings->this_layer = (LayerKeys){0};
    const cJSON *member;
    cJSON_ArrayForEach (member, layer->json)
        apply_member(settings, layer, member);
}

// These settings act on what others set, so they wait until all have been read.
static void apply_timing(const Settings *settings) {
    Sprite *sprite = settings->sprite;
    for (size_t i = 0; settings->fps > 0 && i < sprite->images.count; i++)
        sprite->images.items[i].info.duration_ms = 1000 / settings->fps;
    for (size_t i = 0; settings->has_repeat && i < sprite->sequences.count; i++)
        if (!sprite->sequences.items[i].has_own_repeat)
            sprite->sequences.items[i].info.repeat = sprite->repeat;
}

// A setting that was rejected has had its warning already.
static void warn_of_unused(const Settings *settings) {
    Report notices = {.file = settings->notes->file};
    for (const Setting *row = SETTINGS; row < SETTINGS + SETTING_COUNT; row++) {
        if (!row->why_unused || settings->rejected_rows & row_bit(row))
            continue;
        const Value value = settings_find(settings, row->info.key);
        const char *reason = value.json ? row->why_unused(settings) : NULL;
        if (reason)
            value_warn_unused(&value, row->is_harmless_unused ? &notices : settings->notes, reason);
    }
    settings->sprite->notices = notices.warnings;
}

void settings_apply(Settings *settings, const Decoding *decoding) {
    settings->sprite = decoding->sprite;
    settings->lifts = decoding->lifts;
    settings->has_own_palette = decoding->has_own_palette;
    for (size_t i = 0; i < SETTINGS_LAYER_COUNT; i++) {
        const Value layer = whole_layer(settings, i);
        if (layer.json)
            apply_layer(settings, &layer);
    }
    sequences_free(&settings->tags);
    settings_place_images(settings);
    apply_timing(settings);
    warn_of_unused(settings);
}

cJSON *settings_value(const Settings *settings, const Sprite *sprite, const char *key) {
    const Setting *row = setting_named(key);
    if (!row)
        return NULL;
    assert(row->info.is_resolved == (row->field || row->write));
    if (!row->info.is_resolved)
        return cJSON_Duplicate(settings_find(settings, key).json, true);
    return row->write ? row->write(sprite) : write_field(row, sprite);
}
