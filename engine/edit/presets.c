#include "engine/edit/presets.h"

#include "engine/level/placing.h"
#include "engine/level/sprite_names.h"

const Preset PRESETS[] = {
    {"creature", "Upright on its feet, lit, with a shadow and a contact shadow",
     .needs_floor = true,
     .settings = {{"orientation", "\"parallelUpright\""},
                  {"origin", "\"feet\""},
                  {"lit", "true"},
                  {"contactShadow", "true"},
                  {"shadow", "true"},
                  {"receiveShadow", "true"}}},
    {"fire", "Additive and upright, with a warm light",
     .settings = {{"blend", "\"additive\""},
                  {"orientation", "\"parallelUpright\""},
                  {"light", "{\"color\": [0.7, 0.4, 0.15], \"radius\": 200}"}}},
    {"smoke", "Blended and lit, fading where it meets a surface",
     .settings = {{"blend", "\"alpha\""},
                  {"orientation", "\"parallel\""},
                  {"soft", "16"},
                  {"lit", "true"}}},
    {"decal", "Flat on its floor or wall, lit, under shadows", .lies_flat = true,
     .needs_floor = true,
     .settings = {{"blend", "\"alpha\""},
                  {"orientation", "\"oriented\""},
                  {"lit", "true"},
                  {"receiveShadow", "true"}}},
    {0},
};

const Preset *preset_named(const char *name) {
    for (const Preset *preset = PRESETS; preset->name; preset++)
        if (text_equal_nocase(name, preset->name))
            return preset;
    return NULL;
}

static bool has_key(const Preset *preset, const char *key) {
    for (size_t i = 0; i < MOST_PRESET_SETTINGS && preset->settings[i].key; i++)
        if (strcmp(preset->settings[i].key, key) == 0)
            return true;
    return false;
}

// Whether the sprite has a value that only another preset would give it. An origin suits any kind.
static bool is_left_over(const wisp_library *library, wisp_sprite sprite, const Preset *preset,
                         const char *key) {
    const wisp_setting_info *setting = find_setting(key);
    if (has_key(preset, key) || strcmp(key, "origin") == 0)
        return false;
    char *value = setting_value(library, sprite, key);
    const bool is_default =
        strcmp(value, setting->default_value ? setting->default_value : "null") == 0;
    // Any blend but the additive one is a property of the art.
    const bool is_harmless = strcmp(key, "blend") == 0 && strcmp(value, "\"additive\"") != 0;
    free(value);
    return !is_default && !is_harmless;
}

// These go first, or the library would warn that `soft` has no effect without blending.
static bool remove_left_overs(Editor *editor, wisp_sprite sprite, const Preset *preset) {
    const wisp_library *library = editor->level->services->library;
    for (const Preset *other = PRESETS; other->name; other++)
        for (size_t i = MOST_PRESET_SETTINGS; i-- > 0;) {
            const char *key = other->settings[i].key;
            if (key && is_left_over(library, sprite, preset, key) &&
                editor_set_setting(editor, sprite, key, NULL) != WISP_OK)
                return false;
        }
    return true;
}

static void lay_or_raise(Editor *editor, wisp_sprite sprite, bool lies_flat) {
    const Entities *entities = &editor->level->entities;
    const IndexList showing = index_find_all(&entities->by_sprite, number_key(sprite.id));
    for (size_t i = 0; i < showing.count; i++) {
        wisp_entity entity = entities->drawn.items[showing.items[i]];
        EntityInfo info = entities->info.items[showing.items[i]];
        if (!info.anchor.is_set || info.anchor.lies_flat == lies_flat)
            continue;
        info.anchor.lies_flat = lies_flat;
        glm_vec3_zero(entity.angles);
        face_camera(&entity, entities->library, info.anchor.view_yaw);
        editor_change_entity(editor, showing.items[i], entity, info);
    }
    free(showing.items);
}

static void anchor_selection(Editor *editor, wisp_sprite sprite) {
    const Entities *entities = &editor->level->entities;
    const size_t index = editor_selection(editor);
    if (editor_selected_sprite(editor).id != sprite.id || entities->info.items[index].anchor.is_set)
        return;
    EntityInfo info = entities->info.items[index];
    info.anchor = find_floor_under(editor->level, &entities->drawn.items[index]);
    if (info.anchor.is_set)
        editor_change_entity(editor, index, entities->drawn.items[index], info);
}

bool editor_apply_preset(Editor *editor, wisp_sprite sprite, const Preset *preset) {
    const char *name = sprite_set_name(editor->level->sprites, sprite);
    if (!wisp_get_sprite(editor->level->services->library, sprite))
        return log_error(editor_log(editor), "%s: the sprite failed to load", name);
    anchor_all_standing(editor->level, sprite);
    char *label = string_format("give %s the %s preset", text_base_name(name), preset->name);
    editor_begin_step(editor, label);
    free(label);
    if (preset->needs_floor)
        anchor_selection(editor, sprite);
    bool is_applied = remove_left_overs(editor, sprite, preset);
    for (size_t i = 0; is_applied && i < MOST_PRESET_SETTINGS && preset->settings[i].key; i++)
        is_applied = editor_set_setting(editor, sprite, preset->settings[i].key,
                                        preset->settings[i].json) == WISP_OK;
    if (is_applied) {
        lay_or_raise(editor, sprite, preset->lies_flat);
        log_write(editor_log(editor), editor->notice_level, "%s has the %s preset",
                  text_base_name(name), preset->name);
    }
    editor_end_step(editor);
    return is_applied;
}
