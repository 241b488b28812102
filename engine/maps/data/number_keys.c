#include "engine/maps/data/number_keys.h"

#include "engine/base/numbers.h"

enum { MAX_WARNINGS = 10 };

static bool is_number(const char *text) {
    return parse_number(text, &(double){0});
}

static bool has_numbers(const char *text, size_t count) {
    return parse_floats(text, count, (float[4]){0});
}

static bool is_triple(const char *text) {
    return has_numbers(text, 3);
}

static bool is_position(const char *text) {
    vec3s position;
    return parse_floats(text, 3, position.raw) &&
           glms_vec3_max(glms_vec3_abs(position)) <= MAX_COORDINATE;
}

static bool is_fog(const char *text) {
    return has_numbers(text, 1) || has_numbers(text, 4);
}

static bool is_brightness(const char *text) {
    return is_number(text) || has_numbers(text, 3) || has_numbers(text, 4);
}

static bool is_flags(const char *text) {
    return parse_whole(text, 0, INT32_MAX, &(int32_t){0});
}

static bool is_style(const char *text) {
    return parse_whole(text, 0, 254, &(int32_t){0});
}

static bool is_falloff(const char *text) {
    return parse_whole(text, 0, 5, &(int32_t){0});
}

typedef struct NumberForm {
    bool (*accepts)(const char *text);
    const char *description;
} NumberForm;

static const NumberForm NUMBER = {is_number, "a number"};
static const NumberForm TRIPLE = {is_triple, "3 numbers"};
static const NumberForm POSITION = {is_position, "3 numbers from -10 million to 10 million"};
static const NumberForm FOG = {is_fog, "1 or 4 numbers"};
static const NumberForm BRIGHTNESS = {is_brightness, "1, 3 or 4 numbers"};
static const NumberForm FLAGS = {is_flags, "a whole number of 0 or more"};
static const NumberForm STYLE = {is_style, "a whole number from 0 to 254"};
static const NumberForm FALLOFF = {is_falloff, "a whole number from 0 to 5"};

static const struct NumberKeys {
    EntityUse use;
    const NumberForm *form;
    const char *names; // with a space after each but the last
} NUMBER_KEYS[] = {
    {USE_ANY, &POSITION, "origin"},
    {USE_ANY, &FLAGS, "spawnflags"},
    {USE_ANY, &NUMBER, "angle"},
    {USE_WORLD, &FOG, "fog _fog"},
    {USE_WORLD, &NUMBER,
     "wateralpha slimealpha lavaalpha telealpha _wateralpha _slimealpha _lavaalpha _telealpha "
     "_shadow_pitch _shadow_yaw"},
    {USE_PLAYER_POSITION, &TRIPLE, "angles mangle"},
    {USE_BRUSH_MODEL, &NUMBER, "alpha rendermode renderamt"},
    {USE_SPRITE, &NUMBER, "scale alpha framerate noshadow flare rendermode renderamt renderfx"},
    {USE_SPRITE, &TRIPLE, "angles tint rendercolor"},
    {USE_DYNAMIC_LIGHT, &NUMBER, "radius shadow"},
    {USE_DYNAMIC_LIGHT, &TRIPLE, "color"},
    {USE_WORLD_LIGHTING, &NUMBER,
     "light _minlight _sunlight _sun_light _sunlight2 _sunlight3 _sunlight_penumbra _bounce "
     "_bouncescale _dirt _dirtscale _dirtdepth _dist _range _gamma _anglescale _anglesense "
     "_lightmap_scale"},
    {USE_WORLD_LIGHTING, &TRIPLE,
     "_minlight_color _mincolor _sunlight_color _sunlight_mangle _sun_mangle _sunlight2_color "
     "_sunlight_color2 _sunlight3_color _sunlight_color3"},
    {USE_MODEL_LIGHTING, &NUMBER, "_minlight _shadow"},
    {USE_MODEL_LIGHTING, &TRIPLE, "_minlight_color _mincolor"},
    {USE_BAKED_LIGHT, &BRIGHTNESS, "light _light _diffuse_light"},
    {USE_BAKED_LIGHT, &STYLE, "style"},
    {USE_BAKED_LIGHT, &FALLOFF, "delay"},
    {USE_BAKED_LIGHT, &NUMBER,
     "wait pitch _falloff _softangle _deviance _anglescale _anglesense _bouncescale _sun "
     "_surface_offset _surface_spotlight _cone _cone2 _sky _spread"},
    {USE_BAKED_LIGHT, &TRIPLE, "_color mangle angles"},
};

// Gives what an editor can find the entity by: its class, and its name and place if it has them.
// The caller frees the text.
static char *describe_entity(const Dictionary *entity) {
    const char *class = entity_text(entity, "classname"), *name = entity_text(entity, "targetname");
    const char *origin = entity_text(entity, "origin");
    return string_format("%.64s%s%.64s%s%.64s", *class ? class : "an entity",
                         *name ? " named " : "", name, *origin ? " at " : "", origin);
}

static void warn_once(Map *map, Log *log, const Dictionary *entity, const char *key,
                      const NumberForm *form) {
    const char *file = map->ent_file ? map->ent_file : map->name;
    char *subject = describe_entity(entity);
    char *warning = string_format("%s: %s: \"%s\" \"%.64s\" is not %s, and is ignored", file,
                                  subject, key, entity_text(entity, key), form->description);
    free(subject);
    for (size_t i = 0; i < map->number_warnings.count; i++) {
        if (strcmp(map->number_warnings.items[i], warning) == 0) {
            free(warning);
            return;
        }
    }
    MUST_PUSH(map->number_warnings, warning);
    if (map->number_warnings.count <= MAX_WARNINGS)
        log_warning(log, "%s", warning);
    else
        log_warning(log, "%s: more numbers are malformed; only the first %d are listed", file,
                    MAX_WARNINGS);
}

static void check_keys(Map *map, Log *log, const Dictionary *entity,
                       const struct NumberKeys *keys) {
    for (const char *next = keys->names; *next && map->number_warnings.count <= MAX_WARNINGS;) {
        const size_t length = strcspn(next, " ");
        char *key = string_prefix(next, length);
        // Editors write an empty value for a key that is not set.
        const char *value = entity_text(entity, key);
        if (*value && !keys->form->accepts(value))
            warn_once(map, log, entity, key, keys->form);
        free(key);
        next += length + (next[length] == ' ');
    }
}

void map_check_numbers(Map *map, Log *log, const Dictionary *entity, EntityUse use) {
    for (size_t i = 0; entity && i < COUNT_OF(NUMBER_KEYS); i++)
        if (NUMBER_KEYS[i].use == use)
            check_keys(map, log, entity, &NUMBER_KEYS[i]);
}
