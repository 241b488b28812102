#include "engine/entities/entity_keys.h"

#include "engine/base/numbers.h"

#include <cglm/vec3.h>

static bool set_name(EntityDraft *draft, const char *value) {
    draft->actor.name = (char *)value;
    draft->actor.is_named = true;
    return *value && !text_equal(value, "all");
}

// A sequence that is named like a number wins over the number.
static bool set_frame(EntityDraft *draft, const char *value) {
    wisp_animation *animation = &draft->entity.animation;
    int32_t frame;
    if (wisp_find_sequence(draft->library, animation->sprite, value, &frame) != WISP_OK)
        return true; // a placeholder has no frames to get wrong
    if (frame < 0 && !parse_whole(value, -INT32_MAX, INT32_MAX, &frame))
        return false;
    if (frame != draft->actor.first_frame) {
        draft->actor.first_frame = frame;
        draft->actor.since = draft->time;
    }
    wisp_animate(animation, animation->sprite, frame, draft->time);
    return true;
}

static bool set_skin(EntityDraft *draft, const char *value) {
    const wisp_sprite sprite = draft->entity.animation.sprite;
    draft->entity.skin = skin_number(draft->library, sprite, value);
    return wisp_load_skin(draft->library, sprite, draft->entity.skin, NULL) != WISP_OK ||
           draft->entity.skin >= 0;
}

static bool set_origin(EntityDraft *draft, const char *value) {
    return parse_floats(value, 3, draft->entity.origin);
}

static bool set_pitch(EntityDraft *draft, const char *value) {
    return parse_floats(value, 1, &draft->entity.angles[0]);
}

static bool set_yaw(EntityDraft *draft, const char *value) {
    return parse_floats(value, 1, &draft->entity.angles[1]);
}

static bool set_roll(EntityDraft *draft, const char *value) {
    return parse_floats(value, 1, &draft->entity.angles[2]);
}

static bool set_scale(EntityDraft *draft, const char *value) {
    return parse_floats(value, 1, &draft->entity.scale) && draft->entity.scale > 0;
}

static bool set_alpha(EntityDraft *draft, const char *value) {
    float *alpha = &draft->entity.alpha;
    return parse_floats(value, 1, alpha) && *alpha >= 0 && *alpha <= 1;
}

static bool set_tint(EntityDraft *draft, const char *value) {
    float *tint = draft->entity.tint;
    return parse_floats(value, 3, tint) && glm_vec3_min(tint) >= 0;
}

static bool set_framerate(EntityDraft *draft, const char *value) {
    double framerate;
    if (!parse_number(value, &framerate) || framerate < 0)
        return false;
    if (framerate != draft->actor.framerate) {
        draft->actor.framerate = framerate;
        draft->actor.first_frame = draft->entity.animation.frame;
        draft->actor.since = draft->time;
    }
    return true;
}

static bool parse_switch(const char *value, bool *is_on) {
    *is_on = strcmp(value, "1") == 0;
    return *is_on || strcmp(value, "0") == 0;
}

static bool set_flag(EntityDraft *draft, const char *value, uint32_t flag) {
    bool is_on;
    const bool parsed = parse_switch(value, &is_on);
    draft->entity.flags = is_on ? draft->entity.flags | flag : draft->entity.flags & ~flag;
    return parsed;
}

static bool set_once(EntityDraft *draft, const char *value) {
    return set_flag(draft, value, WISP_ENTITY_ONCE);
}

static bool set_noshadow(EntityDraft *draft, const char *value) {
    return set_flag(draft, value, WISP_ENTITY_NO_SHADOW);
}

static bool set_radius(EntityDraft *draft, const char *value) {
    return parse_floats(value, 1, &draft->actor.light.radius) && draft->actor.light.radius > 0;
}

static bool set_color(EntityDraft *draft, const char *value) {
    float *color = draft->actor.light.color;
    return parse_floats(value, 3, color) && glm_vec3_min(color) >= 0 && glm_vec3_max(color) <= 8;
}

static bool set_shadow(EntityDraft *draft, const char *value) {
    return parse_switch(value, &draft->actor.light.shadow);
}

typedef enum Owners { SPRITES = 1, LIGHTS = 2, BOTH = SPRITES | LIGHTS } Owners;

static const struct EntityKey {
    const char *name;
    Owners owners;
    bool (*set)(EntityDraft *draft, const char *value);
    const char *expected;
} KEYS[] = {
    {"name", BOTH, set_name, "a word other than \"all\""},
    {"frame", SPRITES, set_frame, "a whole number or the name of one of its sequences"},
    {"skin", SPRITES, set_skin, "a whole number or the name of one of its skins"},
    {"origin", BOTH, set_origin, "x,y,z"},
    {"pitch", SPRITES, set_pitch, "a number of degrees"},
    {"yaw", SPRITES, set_yaw, "a number of degrees"},
    {"roll", SPRITES, set_roll, "a number of degrees"},
    {"scale", SPRITES, set_scale, "a number above 0"},
    {"alpha", SPRITES, set_alpha, "a number from 0 to 1"},
    {"tint", SPRITES, set_tint, "r,g,b, where 1,1,1 is unchanged"},
    {"framerate", SPRITES, set_framerate, "a number of frames a second, or 0"},
    {"once", SPRITES, set_once, "0 or 1"},
    {"noshadow", SPRITES, set_noshadow, "0 or 1"},
    {"radius", LIGHTS, set_radius, "a number above 0"},
    {"color", LIGHTS, set_color, "r,g,b, where 1 is full light and 8 the most"},
    {"shadow", LIGHTS, set_shadow, "0 or 1"},
};

static bool apply_key(EntityDraft *draft, const Console *console, const char *command,
                      const char *name, const char *value) {
    const Owners owner = draft->actor.light.radius > 0 ? LIGHTS : SPRITES;
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (KEYS[i].owners & owner && text_equal(name, KEYS[i].name))
            return KEYS[i].set(draft, value) ||
                   console_fail(console, "%s: %s must be %s, not \"%s\"", command, KEYS[i].name,
                                KEYS[i].expected, value);
    Writer known = {0};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (KEYS[i].owners & owner)
            write_format(&known, " %s", KEYS[i].name);
    console_fail(console, "%s: unknown key \"%s\"; the keys are%s", command, name,
                 writer_text(&known));
    writer_free(&known);
    return false;
}

bool entity_apply_keys(EntityDraft *draft, const Console *console, const Args *args, size_t first) {
    bool applied = true;
    for (size_t i = first; applied && i < args->words.count; i++) {
        const char *word = args_word(args, i), *equals = strchr(word, '=');
        if (!equals)
            return console_fail(console, "%s: \"%s\" is not key=value", args_word(args, 0), word);
        char *name = string_prefix(word, (size_t)(equals - word));
        applied = apply_key(draft, console, args_word(args, 0), name, equals + 1);
        free(name);
    }
    return applied;
}
