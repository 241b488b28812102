#include "engine/commands/entity_keys.h"

#include "engine/base/numbers.h"
#include "engine/level/sprite_names.h"

#include <cglm/vec3.h>

static bool set_name(EntityDraft *draft, const char *value) {
    draft->info.name = (char *)value;
    draft->info.is_named = true;
    return *value && !text_equal_nocase(value, "all");
}

static bool set_label(EntityDraft *draft, const char *value) {
    draft->info.label = *value ? (char *)value : NULL;
    return true;
}

static bool set_frame(EntityDraft *draft, const char *value) {
    wisp_animation *animation = &draft->entity.animation;
    int32_t frame;
    draft->element.frame = draft->info.frame = (char *)value;
    if (!frame_number(draft->library, animation->sprite, value, &frame))
        return !wisp_get_sprite(draft->library, animation->sprite); // a placeholder has no names
    if (frame != draft->info.first_frame) {
        draft->info.first_frame = frame;
        draft->info.since = draft->time;
    }
    wisp_animate(animation, animation->sprite, frame, draft->time);
    return true;
}

static bool set_skin(EntityDraft *draft, const char *value) {
    const wisp_sprite sprite = draft->entity.animation.sprite;
    draft->info.skin = (char *)value;
    draft->entity.skin = skin_number(draft->library, sprite, value);
    if (!draft->defers_skin)
        wisp_load_skin(draft->library, sprite, draft->entity.skin, NULL);
    return draft->entity.skin >= 0 || !wisp_get_sprite(draft->library, sprite);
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
    if (framerate != draft->info.framerate) {
        draft->info.framerate = framerate;
        draft->info.frame =
            draft->info.first_frame == draft->entity.animation.frame ? draft->info.frame : NULL;
        draft->info.first_frame = draft->entity.animation.frame;
        draft->info.since = draft->time;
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

static bool set_flare(EntityDraft *draft, const char *value) {
    int32_t kind;
    if (!parse_whole(value, FLARE_NONE, FLARE_STEADY, &kind))
        return false;
    set_flare_kind(&draft->entity.flags, (FlareKind)kind);
    return true;
}

static bool set_radius(EntityDraft *draft, const char *value) {
    return parse_floats(value, 1, &draft->info.light.radius) && draft->info.light.radius > 0;
}

static bool set_color(EntityDraft *draft, const char *value) {
    float *color = draft->info.light.color;
    return parse_floats(value, 3, color) && glm_vec3_min(color) >= 0 && glm_vec3_max(color) <= 8;
}

static bool set_shadow(EntityDraft *draft, const char *value) {
    return parse_switch(value, &draft->info.light.shadow);
}

static bool set_region(EntityDraft *draft, const char *value) {
    draft->element.region = value;
    return true;
}

static bool set_view(EntityDraft *draft, const char *value) {
    return parse_whole(value, -INT32_MAX, INT32_MAX, &draft->element.view);
}

static bool set_speed(EntityDraft *draft, const char *value) {
    return parse_number(value, &draft->element.speed) && draft->element.speed >= 0;
}

static bool set_paused(EntityDraft *draft, const char *value) {
    return parse_switch(value, &draft->element.is_paused);
}

static bool set_overlay(EntityDraft *draft, const char *value) {
    return parse_switch(value, &draft->element.is_overlay);
}

static bool set_clock(EntityDraft *draft, const char *value) {
    draft->element.clock = text_equal_nocase(value, "real") ? WISP_CLOCK_REAL : WISP_CLOCK_GAME;
    return text_equal_nocase(value, "real") || text_equal_nocase(value, "game");
}

static const struct EntityKey {
    const char *name;
    uint32_t kinds; // DraftKind bits
    bool (*set)(EntityDraft *draft, const char *value);
    const char *expected;
} KEYS[] = {
    {"name", DRAFT_SPRITE | DRAFT_LIGHT, set_name, "a word other than \"all\""},
    {"frame", DRAFT_SPRITE | DRAFT_ELEMENT, set_frame,
     "a whole number or the name of one of its sequences"},
    {"skin", DRAFT_SPRITE, set_skin, "a whole number or the name of one of its skins"},
    {"origin", DRAFT_SPRITE | DRAFT_LIGHT, set_origin, "x,y,z"},
    {"pitch", DRAFT_SPRITE, set_pitch, "a number of degrees"},
    {"yaw", DRAFT_SPRITE, set_yaw, "a number of degrees"},
    {"roll", DRAFT_SPRITE, set_roll, "a number of degrees"},
    {"scale", DRAFT_SPRITE | DRAFT_ELEMENT, set_scale, "a number above 0"},
    {"alpha", DRAFT_SPRITE | DRAFT_ELEMENT, set_alpha, "a number from 0 to 1"},
    {"tint", DRAFT_SPRITE | DRAFT_ELEMENT, set_tint, "r,g,b, where 1,1,1 is unchanged"},
    {"framerate", DRAFT_SPRITE, set_framerate, "a number of frames a second, or 0"},
    {"once", DRAFT_SPRITE, set_once, "0 or 1"},
    {"noshadow", DRAFT_SPRITE, set_noshadow, "0 or 1"},
    {"flare", DRAFT_SPRITE, set_flare, "0, 1, or 2 for one that does not change with distance"},
    {"radius", DRAFT_LIGHT, set_radius, "a number above 0"},
    {"color", DRAFT_LIGHT, set_color, "r,g,b, where 1 is full light and 8 the most"},
    {"shadow", DRAFT_LIGHT, set_shadow, "0 or 1"},
    {"label", DRAFT_SPRITE, set_label, "text"},
    {"region", DRAFT_ELEMENT, set_region, "a name"},
    {"view", DRAFT_ELEMENT, set_view, "a whole number"},
    {"speed", DRAFT_ELEMENT, set_speed, "a factor of 0 or more"},
    {"paused", DRAFT_ELEMENT, set_paused, "0 or 1"},
    {"overlay", DRAFT_ELEMENT, set_overlay, "0 or 1"},
    {"clock", DRAFT_ELEMENT, set_clock, "game or real"},
};

static bool apply_key(EntityDraft *draft, const Console *console, const char *command,
                      const char *name, const char *value) {
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (KEYS[i].kinds & draft->kind && text_equal_nocase(name, KEYS[i].name))
            return KEYS[i].set(draft, value) ||
                   console_fail(console, "%s: %s must be %s, not \"%s\"", command, KEYS[i].name,
                                KEYS[i].expected, value);
    Writer known = {0};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (KEYS[i].kinds & draft->kind)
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

static void write_key(Writer *words, const char *name, const char *value) {
    char *word = string_format("%s=%s", name, value);
    write_text(words, " ");
    write_word(words, word);
    free(word);
}

char *entity_format_keys(const wisp_entity *entity, const EntityInfo *info) {
    Writer words = {0};
    const float *origin = entity->origin, *angles = entity->angles, *color = info->light.color;
    write_key(&words, "name", info->name);
    write_format(&words, " origin=%g,%g,%g", origin[0], origin[1], origin[2]);
    if (info->light.radius > 0) {
        write_format(&words, " radius=%g color=%g,%g,%g shadow=%d", info->light.radius, color[0],
                     color[1], color[2], info->light.shadow);
        return string_take(&words);
    }
    write_format(&words, " pitch=%g yaw=%g roll=%g scale=%g alpha=%g tint=%g,%g,%g", angles[0],
                 angles[1], angles[2], entity->scale, entity->alpha, entity->tint[0],
                 entity->tint[1], entity->tint[2]);
    if (info->frame && *info->frame)
        write_key(&words, "frame", info->frame);
    else
        write_format(&words, " frame=%d", info->first_frame);
    write_key(&words, "skin", info->skin && *info->skin ? info->skin : "0");
    write_format(&words, " framerate=%g once=%d noshadow=%d", info->framerate,
                 (entity->flags & WISP_ENTITY_ONCE) != 0,
                 (entity->flags & WISP_ENTITY_NO_SHADOW) != 0);
    if (entity->flags & WISP_ENTITY_FLARE)
        write_format(&words, " flare=%d", (int)flare_kind_of(entity->flags));
    if (info->label)
        write_key(&words, "label", info->label);
    return string_take(&words);
}
