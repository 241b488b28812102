#include "engine/level/map_sprites.h"

#include "engine/base/numbers.h"
#include "engine/level/placing.h"
#include "engine/level/sprite_names.h"
#include "engine/maps/data/number_keys.h"

#include <stdio.h>

// Half-Life's values of `rendermode`. The normal mode ignores `renderamt`.
enum { RENDER_NORMAL = 0, RENDER_GLOW = 3, RENDER_ADDITIVE = 5 };
enum { FX_NO_DISSIPATION = 14 }; // a value of `renderfx`
enum { SPAWN_START_ON = 1 };     // a spawnflag of env_sprite

static const char LIGHT_CLASS[] = "light_dynamic", SPRITE_CLASS[] = "misc_sprite";
// With a value of 0, it exempts an entity that the user has moved from its class's `floor`.
static const char FLOOR_KEY[] = "_floor";
static const float DEFAULT_RADIUS = 200, BRIGHTEST_LIGHT = 8;

// The entity's own `model` wins over its class's if it is named like a sprite. A misc_sprite
// may also have a file of any other name, as `spawn` can. The result's model is empty if the entity
// shows nothing.
static ClassSprite class_sprite_of(const Level *level, const Dictionary *keys) {
    const char *model = entity_text(keys, "model"), *classname = entity_text(keys, "classname");
    const ClassSprite *of_class = class_sprites_find(&level->classes, classname);
    const bool is_sprite = level_is_sprite_model(level, model);
    if (of_class && !is_sprite)
        return *of_class;
    const bool has_own = is_sprite || text_equal_nocase(classname, SPRITE_CLASS);
    return plain_class(has_own ? model : "");
}

// Half-Life has no sprites but .spr files. An env_sprite with any other kind was made for wisp, so
// the two rules of Half-Life below do not apply to it.
static bool is_half_life_sprite(const Dictionary *keys) {
    return text_equal_nocase(entity_text(keys, "classname"), "env_sprite") &&
           text_ends_with_nocase(entity_text(keys, "model"), ".spr");
}

// Half-Life's editors can set only a yaw, so the game takes that as the roll.
static bool takes_yaw_as_roll(const Dictionary *keys, const float angles[3]) {
    return is_half_life_sprite(keys) && angles[1] != 0 && angles[2] == 0;
}

bool map_sprite_starts_off(const Dictionary *keys) {
    return is_half_life_sprite(keys) && *entity_text(keys, "targetname") &&
           !entity_has_flag(keys, SPAWN_START_ON);
}

static void read_placement(wisp_entity *entity, const Dictionary *keys,
                           const ClassSprite *class_sprite) {
    glm_vec3_add(entity_origin(keys).raw, (float *)class_sprite->offset, entity->origin);
    if (!parse_floats(entity_text(keys, "angles"), 3, entity->angles))
        entity->angles[1] = (float)entity_number(keys, "angle");
    if (takes_yaw_as_roll(keys, entity->angles)) {
        entity->angles[2] = entity->angles[1];
        entity->angles[1] = 0;
    }
    glm_vec3_add(entity->angles, (float *)class_sprite->angles, entity->angles);
    // Editors write 0 for both of these when they are not set.
    const double scale = entity_number(keys, "scale"), alpha = entity_number(keys, "alpha");
    entity->scale = class_sprite->scale * (scale > 0 ? (float)scale : 1);
    entity->alpha = alpha > 0 ? (float)fmin(alpha, 1) : class_sprite->alpha;
}

static Anchor read_floor(const Level *level, const Dictionary *keys,
                         const ClassSprite *class_sprite) {
    if (!class_sprite->stands_on_floor || strcmp(entity_text(keys, FLOOR_KEY), "0") == 0)
        return (Anchor){0};
    Anchor anchor = find_class_floor(level, entity_origin(keys));
    anchor.point = glms_vec3_add(anchor.point, vector_of(class_sprite->offset));
    return anchor;
}

static void apply_class(wisp_entity *entity, EntityInfo *info, const ClassSprite *class_sprite) {
    glm_vec3_copy((float *)class_sprite->tint, entity->tint);
    entity->flags = class_sprite->flags;
    info->framerate = class_sprite->framerate;
    info->frame = class_sprite->frame;
    info->skin = class_sprite->skin;
    info->label = class_sprite->label;
}

// Returns what an entity is unless it has the key `flare`.
static FlareKind implied_flare(const Dictionary *keys, const ClassSprite *class_sprite) {
    if (entity_number(keys, "rendermode") != RENDER_GLOW)
        return flare_kind_of(class_sprite->flags);
    return entity_number(keys, "renderfx") == FX_NO_DISSIPATION ? FLARE_STEADY : FLARE_WITH_FALLOFF;
}

static FlareKind read_flare(const Dictionary *keys, const ClassSprite *class_sprite) {
    if (!dictionary_get(keys, "flare"))
        return implied_flare(keys, class_sprite);
    const double kind = entity_number(keys, "flare");
    return kind == 0 ? FLARE_NONE : kind == FLARE_STEADY ? FLARE_STEADY : FLARE_WITH_FALLOFF;
}

static void read_half_life_keys(wisp_entity *entity, EntityInfo *info, const Dictionary *keys) {
    const double mode = entity_number(keys, "rendermode");
    if (dictionary_get(keys, "framerate"))
        info->framerate = fmax(entity_number(keys, "framerate"), 0);
    if (mode != RENDER_NORMAL && dictionary_get(keys, "renderamt"))
        entity->alpha = glm_clamp_zo((float)entity_number(keys, "renderamt") / 255);
    if (mode == RENDER_GLOW || mode == RENDER_ADDITIVE)
        entity->flags |= WISP_ENTITY_ADDITIVE;
    vec3 color = {0, 0, 0};
    if (parse_floats(entity_text(keys, "rendercolor"), 3, color) && glm_vec3_max(color) > 0) {
        glm_vec3_clamp(color, 0, 255); // black means no tint
        glm_vec3_divs(color, 255, entity->tint);
    }
}

static void read_text(const Dictionary *keys, const char *key, char **text) {
    if (dictionary_get(keys, key))
        *text = (char *)dictionary_get(keys, key);
}

static void read_appearance(wisp_entity *entity, EntityInfo *info, const Dictionary *keys) {
    read_text(keys, "frame", &info->frame);
    read_text(keys, "skin", &info->skin);
    read_text(keys, "label", &info->label);
    info->label = info->label && *info->label ? info->label : NULL;
    if (parse_floats(entity_text(keys, "tint"), 3, entity->tint))
        glm_vec3_maxv(entity->tint, GLM_VEC3_ZERO, entity->tint);
    if (dictionary_get(keys, "noshadow"))
        entity->flags &= ~(uint32_t)WISP_ENTITY_NO_SHADOW;
    if (entity_number(keys, "noshadow") != 0)
        entity->flags |= WISP_ENTITY_NO_SHADOW;
}

static wisp_light read_light(const Dictionary *keys) {
    const double radius = entity_number(keys, "radius");
    wisp_light light = {.radius = radius > 0 ? (float)radius : DEFAULT_RADIUS,
                        .color = {1, 1, 1},
                        .shadow = entity_number(keys, "shadow") != 0};
    parse_floats(entity_text(keys, "color"), 3, light.color);
    glm_vec3_clamp(light.color, 0, BRIGHTEST_LIGHT);
    return light;
}

// An entity that `saveents` wrote gets the same name that it had when it was spawned.
// The caller frees it.
static char *name_of(const Dictionary *keys, const ClassSprite *class_sprite) {
    const char *classname = entity_text(keys, "classname"),
               *target = dictionary_get(keys, "targetname");
    if (target || class_sprite->name)
        return string_copy(target ? target : class_sprite->name);
    if (text_equal_nocase(classname, SPRITE_CLASS))
        return sprite_base_name(entity_text(keys, "model"));
    return string_copy(text_equal_nocase(classname, LIGHT_CLASS) ? "light" : classname);
}

void map_sprite_spawn(Level *level, const Dictionary *keys, size_t index, bool is_edited) {
    const ClassSprite class_sprite = class_sprite_of(level, keys);
    const bool is_light = text_equal_nocase(entity_text(keys, "classname"), LIGHT_CLASS);
    if ((!is_light && !*class_sprite.model) || entity_has_flag(keys, level->map->exclusion_flag))
        return;
    map_check_numbers(level->map, &level->services->log, keys,
                      is_light ? USE_DYNAMIC_LIGHT : USE_SPRITE);
    if (map_sprite_starts_off(keys))
        return;
    wisp_entity entity = wisp_make_entity((wisp_sprite){0}, 0);
    EntityInfo info = {.name = name_of(keys, &class_sprite),
                       .map_entity = index + 1,
                       .is_named = dictionary_get(keys, "targetname") || class_sprite.name,
                       .is_edited = is_edited};
    read_placement(&entity, keys, &class_sprite);
    if (is_light) {
        info.light = read_light(keys);
    } else {
        char *name = services_sprite_name(level->services, class_sprite.model, SEARCH_PATH_ONLY);
        sprite_set_load(level->sprites, name, WISP_LOAD_ON_DEMAND, &entity.animation.sprite);
        free(name);
        info.anchor = read_floor(level, keys, &class_sprite);
        apply_class(&entity, &info, &class_sprite);
        read_half_life_keys(&entity, &info, keys);
        read_appearance(&entity, &info, keys);
        set_flare_kind(&entity.flags, read_flare(keys, &class_sprite));
    }
    entities_add(&level->entities, entity, info);
    free(info.name);
}

// Writes enough digits to read back as the same float. Nine always suffice, but would turn 0.1 into
// 0.100000001.
static void write_float(Writer *text, float number) {
    char digits[32];
    int precision = 7;
    do
        snprintf(digits, sizeof digits, "%.*g", precision++, number);
    while (precision <= 9 && (float)strtod(digits, NULL) != number);
    write_text(text, digits);
}

// Removes the key instead if every number equals `usual`. With NAN, the key is always written.
static void set_numbers(Dictionary *keys, const char *name, const float *numbers, size_t count,
                        float usual) {
    Writer text = {0};
    bool is_usual = true;
    for (size_t i = 0; i < count; i++) {
        write_text(&text, i ? " " : "");
        write_float(&text, numbers[i]);
        is_usual &= numbers[i] == usual;
    }
    dictionary_set(keys, name, is_usual ? NULL : writer_text(&text));
    writer_free(&text);
}

static void write_light(Dictionary *keys, const wisp_light *light) {
    set_numbers(keys, "radius", &light->radius, 1, NAN);
    set_numbers(keys, "color", light->color, 3, 1);
    dictionary_set(keys, "shadow", light->shadow ? "1" : NULL);
}

// Writes only what differs from the class's value. Either may be null.
static void set_text(Dictionary *keys, const char *name, const char *text, const char *of_class) {
    const bool is_implied = text && of_class ? strcmp(text, of_class) == 0 : text == of_class;
    dictionary_set(keys, name, is_implied ? NULL : text ? text : "");
}

static void write_appearance(Dictionary *keys, const wisp_entity *entity, const EntityInfo *info,
                             const ClassSprite *class_sprite) {
    dictionary_set(keys, "angle", NULL);
    vec3s angles = glms_vec3_sub(vector_of(entity->angles), vector_of(class_sprite->angles));
    angles.z = takes_yaw_as_roll(keys, angles.raw) ? 360 : angles.z;
    set_numbers(keys, "angles", angles.raw, 3, 0);
    set_numbers(keys, "scale", &(float){entity->scale / class_sprite->scale}, 1, 1);
    // An alpha of 0 would read back as not set. Half-Life's two keys are removed, because they
    // would override `alpha` and `tint`.
    set_numbers(keys, "alpha", &(float){fmaxf(entity->alpha, 1e-4F)}, 1, class_sprite->alpha);
    set_numbers(keys, "tint", entity->tint, 3,
                glm_vec3_eq((float *)class_sprite->tint, 1) ? 1 : NAN);
    dictionary_set(keys, "renderamt", NULL);
    dictionary_set(keys, "rendercolor", NULL);
    char framerate[32];
    snprintf(framerate, sizeof framerate, "%.15g", info->framerate);
    dictionary_set(keys, "framerate",
                   info->framerate != class_sprite->framerate ? framerate : NULL);
    if (!info->frame)
        set_numbers(keys, "frame", &(float){(float)info->first_frame}, 1,
                    *class_sprite->frame ? NAN : 0);
    else if (strcmp(info->frame, class_sprite->frame) != 0 || dictionary_get(keys, "frame"))
        dictionary_set(keys, "frame", info->frame);
    set_text(keys, "skin", info->skin, class_sprite->skin);
    set_text(keys, "label", info->label, class_sprite->label);
    set_text(keys, "noshadow", entity->flags & WISP_ENTITY_NO_SHADOW ? "1" : "0",
             class_sprite->flags & WISP_ENTITY_NO_SHADOW ? "1" : "0");
    set_numbers(keys, "flare", &(float){(float)flare_kind_of(entity->flags)}, 1,
                (float)implied_flare(keys, class_sprite));
}

// An entity that still stands where its class put it keeps the origin that it fell from.
static void write_origin(Dictionary *keys, const wisp_entity *entity, const Anchor *anchor,
                         const ClassSprite *class_sprite) {
    if (anchor->is_from_class && !dictionary_get(keys, FLOOR_KEY))
        return;
    vec3s origin = anchor->is_from_class ? anchor->point : vector_of(entity->origin);
    origin.z -= anchor->is_from_class ? PLAYER_FEET : 0;
    set_numbers(keys, "origin", glms_vec3_sub(origin, vector_of(class_sprite->offset)).raw, 3, NAN);
    if (class_sprite->stands_on_floor)
        dictionary_set(keys, FLOOR_KEY, anchor->is_from_class ? NULL : "0");
}

// A name would otherwise switch a sprite of Half-Life's off.
static void write_name(Dictionary *keys, const char *name) {
    dictionary_set(keys, "targetname", name);
    if (!map_sprite_starts_off(keys))
        return;
    int32_t flags = 0;
    parse_whole(entity_text(keys, "spawnflags"), 0, INT32_MAX, &flags);
    char *text = string_format("%d", flags | SPAWN_START_ON);
    dictionary_set(keys, "spawnflags", text);
    free(text);
}

Dictionary map_sprite_keys(const Level *level, size_t index) {
    const wisp_entity *entity = &level->entities.drawn.items[index];
    const EntityInfo *info = &level->entities.info.items[index];
    const bool is_light = info->light.radius > 0;
    Dictionary keys = {0};
    if (info->map_entity) {
        keys = dictionary_copy(&level->map->entities.items[info->map_entity - 1]);
    } else {
        dictionary_set(&keys, "classname", is_light ? LIGHT_CLASS : SPRITE_CLASS);
        dictionary_set(&keys, "model", sprite_set_name(level->sprites, entity->animation.sprite));
    }
    const ClassSprite class_sprite = class_sprite_of(level, &keys);
    if (info->is_named && (dictionary_get(&keys, "targetname") || !class_sprite.name ||
                           strcmp(info->name, class_sprite.name) != 0))
        write_name(&keys, info->name);
    write_origin(&keys, entity, &info->anchor, &class_sprite);
    if (is_light)
        write_light(&keys, &info->light);
    else
        write_appearance(&keys, entity, info, &class_sprite);
    return keys;
}
