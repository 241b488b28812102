// The rows come from wisp_get_setting_info, so a new setting needs nothing here. A few known ones
// get a handier range, or controls for their parts.
#include "engine/inspector/pages.h"

#include <cJSON.h>

enum { LABEL_WIDTH = 84, RESET_WIDTH = 14, WIDEST_FULL_RANGE = 1000 };

// A table's range tells what is allowed, and these tell what is usual. Any value can be typed.
static const struct {
    const char *key;
    SliderRange range;
} USUAL_RANGES[] = {
    {"scale", {0.01, 16, .is_logarithmic = true}}, {"height", {4, 512, true, true}},
    {"aspect", {0.25, 4, .is_logarithmic = true}}, {"fps", {1, 60, .is_whole = true}},
    {"repeat", {0, 10, .is_whole = true}},
};

static SliderRange range_of(const wisp_setting_info *setting) {
    for (size_t i = 0; i < COUNT_OF(USUAL_RANGES); i++)
        if (strcmp(setting->key, USUAL_RANGES[i].key) == 0)
            return USUAL_RANGES[i].range;
    SliderRange range = {setting->minimum, setting->maximum,
                         .is_whole = setting->type == WISP_SETTING_INTEGER};
    if (range.most - range.least <= WIDEST_FULL_RANGE)
        return range;
    range.is_logarithmic = range.least > 0 && !range.is_whole;
    range.least = fmax(range.least, range.is_logarithmic ? 0.01 : -64);
    range.most = fmin(range.most, range.least + (range.is_logarithmic ? WIDEST_FULL_RANGE
                                                                      : 64 - fmin(range.least, 0)));
    return range;
}

// The selected entity's sprite, and one of its settings.
typedef struct SettingRow {
    const wisp_setting_info *setting;
    const wisp_sprite_info *sprite;
    double fit;        // the entity's scale, if that ends once the sprite has a size; otherwise 1
    const char *text;  // the value as JSON, or empty
    const cJSON *json; // null if there is no value
    RowSpec spec;
} SettingRow;

// Without a value of their own, `scale` and `height` show what the entity has now, so that their
// sliders start from there.
static void add_number(RowLayout *layout, SettingRow *row) {
    const wisp_bounds visible = row->sprite->visible;
    double value = cJSON_GetNumberValue(row->json);
    if (strcmp(row->setting->key, "height") == 0 && !row->json)
        value = (visible.up + visible.down) * row->fit;
    else if (strcmp(row->setting->key, "scale") == 0)
        value *= row->fit;
    slider_row(layout, &row->spec, range_of(row->setting), value);
}

static void add_point(RowLayout *layout, SettingRow *row) {
    if (row->setting->choices) {
        choice_row(layout, &row->spec, row->setting->choices,
                   cJSON_IsString(row->json) ? row->json->valuestring : "");
        row->spec.label = "  x, y";
        row->spec.reset = NULL;
    }
    field_row(layout, &row->spec, cJSON_IsArray(row->json) ? row->text : "");
}

static void add_file_or_word(RowLayout *layout, SettingRow *row) {
    const char *text = cJSON_IsString(row->json) ? row->json->valuestring : "";
    bool is_word = false;
    for (const char *const *word = row->setting->choices; *word; word++)
        is_word |= text_equal_nocase(text, *word);
    choice_row(layout, &row->spec, row->setting->choices, text);
    row->spec.label = "  file, layer";
    row->spec.reset = NULL;
    field_row(layout, &row->spec, is_word ? "" : row->text);
}

static void add_light(RowLayout *layout, const SettingRow *row) {
    const wisp_light *light = &row->sprite->light;
    const char *help = row->spec.help, *shadow = light->shadow ? "true" : "false";
    switch_row(layout, &row->spec, light->radius > 0,
               light->radius > 0 ? "null" : "{\"radius\": 200}");
    if (light->radius <= 0)
        return;
    char *color =
        string_format("\"color\": [%g, %g, %g]", light->color[0], light->color[1], light->color[2]);
    char *commands[] = {
        string_format("%s{%s, \"shadow\": %s, \"radius\": ", row->spec.command, color, shadow),
        string_format("%s{\"radius\": %g, \"shadow\": %s, \"color\": [", row->spec.command,
                      light->radius, shadow),
        string_format("%s{%s, \"radius\": %g, \"shadow\": ", row->spec.command, color,
                      light->radius)};
    slider_row(layout, &(RowSpec){"  radius", help, commands[0], .suffix = "}"},
               (SliderRange){16, 2048, true, true}, light->radius);
    color_rows(layout, &(RowSpec){"color", help, commands[1], .suffix = "]}"}, light->color, 2);
    switch_row(layout, &(RowSpec){"  shadow", help, commands[2], .suffix = "}"}, light->shadow,
               light->shadow ? "false" : "true");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        free(commands[i]);
    free(color);
}

static void add_color_key(RowLayout *layout, const SettingRow *row) {
    field_row(layout, &row->spec, row->text);
    const cJSON *color =
        cJSON_IsObject(row->json) ? cJSON_GetObjectItem(row->json, "color") : row->json;
    if (!color)
        return;
    const cJSON *tolerance = cJSON_GetObjectItem(row->json, "tolerance");
    char *text = must(cJSON_PrintUnformatted(color));
    char *command = string_format("%s{\"color\": %s, \"tolerance\": ", row->spec.command, text);
    slider_row(layout, &(RowSpec){"  tolerance", row->spec.help, command, .suffix = "}"},
               (SliderRange){0, 128, .is_whole = true},
               cJSON_IsNumber(tolerance) ? tolerance->valuedouble : 0);
    free(command);
    cJSON_free(text);
}

static void add_setting(RowLayout *layout, SettingRow *row) {
    const wisp_setting_info *setting = row->setting;
    const bool is_version = strcmp(setting->key, "version") == 0; // it has no range to try
    if (strcmp(setting->key, "light") == 0)
        add_light(layout, row);
    else if (strcmp(setting->key, "colorKey") == 0)
        add_color_key(layout, row);
    else if (setting->type == WISP_SETTING_SWITCH)
        switch_row(layout, &row->spec, cJSON_IsTrue(row->json),
                   cJSON_IsTrue(row->json) ? "false" : "true");
    else if (setting->type == WISP_SETTING_NUMBER ||
             (setting->type == WISP_SETTING_INTEGER && !is_version))
        add_number(layout, row);
    else if (setting->type == WISP_SETTING_CHOICE)
        choice_row(layout, &row->spec, setting->choices,
                   cJSON_IsString(row->json) ? row->json->valuestring : "");
    else if (setting->type == WISP_SETTING_POINT)
        add_point(layout, row);
    else if (setting->type == WISP_SETTING_FILE && setting->choices)
        add_file_or_word(layout, row);
    else
        field_row(layout, &row->spec, row->text);
}

// A resolved setting always has a value, and counts as set if that is not the default.
static bool is_set(const wisp_library *library, wisp_sprite sprite,
                   const wisp_setting_info *setting, const char *value) {
    const char *key, *json;
    for (uint32_t i = 0; wisp_get_setting(library, sprite, i, &key, &json); i++)
        if (text_equal_nocase(key, setting->key))
            return strcmp(json, "null") != 0;
    if (strcmp(value, "null") == 0 || strcmp(value, "{}") == 0)
        return false;
    return !setting->is_resolved ||
           (setting->default_value ? strcmp(value, setting->default_value) != 0
                                   : setting->type != WISP_SETTING_CHOICE);
}

void add_settings_page(RowLayout *layout, const Editor *editor) {
    const Entities *entities = &editor->level->entities;
    const size_t index = editor_selection(editor);
    const wisp_sprite sprite = editor_selected_sprite(editor);
    layout->label_width = LABEL_WIDTH;
    layout->reset_width = RESET_WIDTH;
    const wisp_setting_info *setting;
    for (uint32_t i = 0; (setting = wisp_get_setting_info(i)); i++) {
        char *value = setting_value(entities->library, sprite, setting->key);
        const bool has_value = strcmp(value, "null") != 0;
        const bool is_own = is_set(entities->library, sprite, setting, value);
        const char *text = has_value ? value : setting->default_value ? setting->default_value : "";
        cJSON *json = cJSON_Parse(text);
        char *command = string_format("setting selected %s ", setting->key);
        char *reset = string_format("%snull", command);
        add_setting(layout, &(SettingRow){setting,
                                          wisp_get_sprite(entities->library, sprite),
                                          entities->info.items[index].fit.largest > 0
                                              ? entities->drawn.items[index].scale
                                              : 1,
                                          strcmp(text, "{}") == 0 ? "" : text,
                                          json,
                                          {setting->key, setting->help, command,
                                           .reset = is_own ? reset : NULL, .is_unset = !is_own}});
        free(reset);
        free(command);
        cJSON_Delete(json);
        free(value);
    }
}
