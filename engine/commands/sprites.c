// Commands about loaded sprites and their settings.
#include "engine/runtime/sprites.h"
#include "engine/commands/commands.h"
#include "engine/commands/completers.h"
#include "engine/edit/presets.h"
#include "engine/edit/saving.h"
#include "engine/level/sprite_names.h"
#include "engine/platform/system.h"
#include "engine/view/memory_report.h"

#include <cJSON.h>

// Adds the loaded sprites that have this base name, which saves typing a dropped file's long path.
static void find_by_base_name(const Engine *engine, const char *base, Strings *names) {
    for (size_t i = 0; i < engine->sprites.held.count; i++) {
        const char *name = engine->sprites.held.items[i].name;
        if (text_equal_nocase(text_base_name(name), base) &&
            (!path_is_absolute(name) || command_lookup(engine) != SEARCH_PATH_ONLY))
            MUST_PUSH(*names, string_copy(name));
    }
}

// A game's config may not reach a file outside the search path through the selection either.
static wisp_sprite selected_sprite(const Engine *engine, const Args *args) {
    const wisp_sprite sprite = editor_selected_sprite(&engine->editor);
    const char *name = sprite_set_name(&engine->sprites, sprite);
    if (name && (!path_is_absolute(name) || command_lookup(engine) != SEARCH_PATH_ONLY))
        return sprite;
    console_fail(&engine->console, "%s: %s", args_word(args, 0),
                 name ? "the selected sprite is outside the search path" : "no sprite is selected");
    return (wisp_sprite){0};
}

// Logs an error and returns a null handle if the first argument names no loaded sprite.
static wisp_sprite loaded_sprite(const Engine *engine, const Args *args) {
    const char *typed = args_word(args, 1);
    char *name = services_sprite_name(&engine->services, typed, command_lookup(engine));
    wisp_sprite sprite = wisp_find_sprite(engine->services.library, name);
    free(name);
    if (!sprite.id && text_equal_nocase(typed, "selected"))
        return selected_sprite(engine, args);
    Strings names = {0};
    char *base = string_prefix(typed, strlen(typed) - text_ends_with_nocase(typed, "/"));
    if (!sprite.id)
        find_by_base_name(engine, base, &names);
    free(base);
    if (names.count == 1)
        sprite = wisp_find_sprite(engine->services.library, names.items[0]);
    else if (names.count > 1)
        console_fail(&engine->console, "%s: it could be %s or %s", typed, names.items[0],
                     names.items[1]);
    else if (!sprite.id)
        console_fail(&engine->console, "%s: the sprite is not loaded; spawn it first", typed);
    strings_free(&names);
    return sprite;
}

static bool is_json(const char *text) {
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    cJSON_Delete(json);
    return json != NULL;
}

// Turns a typed value into JSON. People leave out the quotes around a word, and the brackets around
// 8,16 or 8 16.
static char *as_json(const char *typed) {
    if (is_json(typed) || strchr("[{", *typed))
        return string_copy(*typed ? typed : "\"\"");
    Writer list = {0};
    for (const char *rest = typed; *(rest += strspn(rest, " ,")); rest += strcspn(rest, " ,"))
        write_format(&list, "%c%.*s", list.size ? ',' : '[', (int)strcspn(rest, " ,"), rest);
    write_text(&list, "]");
    if (is_json(writer_text(&list)))
        return string_take(&list);
    writer_free(&list);
    cJSON *word = must(cJSON_CreateString(typed)); // a Windows path's backslashes need escaping
    char *json = must(cJSON_PrintUnformatted(word));
    cJSON_Delete(word);
    return json;
}

static void print_setting(Engine *engine, wisp_sprite sprite, const wisp_setting_info *setting) {
    char *value = setting_value(engine->services.library, sprite, setting->key);
    const bool is_unset = !setting->is_resolved && strcmp(value, "null") == 0;
    log_print(&engine->services.log, "%s is %s", setting->key, is_unset ? "not set" : value);
    free(value);
}

static bool print_settings(Engine *engine, wisp_sprite sprite, const Args *args) {
    services_finish_settings(&engine->services);
    if (!wisp_get_sprite(engine->services.library, sprite))
        return console_fail(&engine->console, "%s: the sprite failed to load", args_word(args, 1));
    const wisp_setting_info *setting;
    Suggestion suggestion = {.typed = args_word(args, 2)};
    bool has_printed = false;
    for (uint32_t i = 0; (setting = wisp_get_setting_info(i)); i++) {
        suggestion_offer(&suggestion, setting->key);
        if (args_count(args) == 1 || setting == find_setting(suggestion.typed)) {
            print_setting(engine, sprite, setting);
            has_printed = true;
        }
    }
    if (!has_printed && suggestion.best)
        return console_fail(&engine->console, "setting: there is no \"%s\"; did you mean \"%s\"?",
                            suggestion.typed, suggestion.best);
    return has_printed ||
           console_fail(&engine->console, "setting: there is no \"%s\"", suggestion.typed);
}

static bool run_setting(Engine *engine, const Args *args) {
    const wisp_sprite sprite = loaded_sprite(engine, args);
    if (!sprite.id)
        return false;
    if (args_count(args) < 3)
        return print_settings(engine, sprite, args);
    // An object's own quotes matter, so it is taken as typed.
    const char *typed = args->line + args->offsets.items[3];
    char *json = as_json(*typed == '"' ? args_rest(args, 3) : typed);
    const wisp_status status =
        editor_set_setting(&engine->editor, sprite, args_word(args, 2), json);
    free(json);
    engine_rebind_sprite(engine, sprite);
    if (status == WISP_ERROR_NOT_LOADED)
        return console_fail(&engine->console, "%s: the sprite failed to load", args_word(args, 1));
    return status == WISP_OK;
}

static bool run_preset(Engine *engine, const Args *args) {
    const Preset *preset = preset_named(args_word(args, 2));
    if (preset) {
        const wisp_sprite sprite = loaded_sprite(engine, args);
        const bool is_applied = sprite.id && editor_apply_preset(&engine->editor, sprite, preset);
        engine_rebind_sprite(engine, sprite);
        return is_applied;
    }
    if (args_count(args) == 1)
        console_fail_usage(&engine->console, args);
    else if (args_count(args) == 2)
        console_fail(&engine->console, "preset: there is none called \"%s\"", args_word(args, 2));
    for (preset = PRESETS; preset->name; preset++)
        log_print(&engine->services.log, "%-9s %s", preset->name, preset->help);
    return args_count(args) == 0;
}

static bool reload_sprite(Engine *engine, wisp_sprite sprite) {
    const bool reloaded = wisp_reload_sprite(engine->services.library, sprite) == WISP_OK;
    engine_rebind_sprite(engine, sprite);
    return reloaded;
}

static bool run_reload(Engine *engine, const Args *args) {
    const bool is_for_all = args_count(args) == 0;
    bool reloaded = is_for_all || reload_sprite(engine, loaded_sprite(engine, args));
    for (size_t i = 0; is_for_all && i < engine->sprites.held.count; i++)
        reloaded &= reload_sprite(engine, engine->sprites.held.items[i].sprite);
    return wisp_sync_sprites(engine->screen.renderer) == WISP_OK && reloaded;
}

static bool run_savesettings(Engine *engine, const Args *args) {
    const wisp_sprite sprite = loaded_sprite(engine, args);
    return sprite.id && editor_save_settings(&engine->editor, sprite, args_word(args, 1),
                                             script_is_confined(engine->console.script));
}

static bool run_spritelist(Engine *engine, const Args *args) {
    (void)args;
    engine_count_sprite_users(engine);
    memory_report_print(engine->screen.renderer, &engine->sprites, &engine->services.log);
    return true;
}

const Command SPRITE_COMMANDS[] = {
    {"spritelist", "", 0, 0, run_spritelist,
     .help =
         "Lists the loaded sprites with their memory, halvings and compression, the largest first"},
    {"setting", "FILE [KEY [VALUE]]", 1, ANY_COUNT, run_setting,
     "Tries a setting on a loaded sprite, or prints it, or all", complete_sprite},
    {"preset", "[FILE NAME]", 0, 2, run_preset,
     "Gives a sprite the settings of a creature, fire, smoke or decal", complete_sprite},
    {"reload", "[FILE]", 0, 1, run_reload, "Reads a sprite and its settings again, or all of them",
     complete_sprite},
    {"savesettings", "FILE", 1, 1, run_savesettings,
     "Writes what `setting` has tried into the sprite's settings file", complete_sprite},
    {0},
};
