#include "sprites/settings/unused.h"

#include "sprites/data/stance.h"

typedef struct AnimationCounts {
    size_t all, with_own_fps, with_own_repeat;
} AnimationCounts;

// Counts the sequences that have more than one step.
static AnimationCounts count_animations(const Settings *settings) {
    AnimationCounts counts = {0};
    const Sequences *sequences = &settings->sprite->sequences;
    for (size_t i = 0; i < sequences->count; i++) {
        const Sequence *sequence = &sequences->items[i];
        if (sequence->info.steps > 1) {
            counts.all++;
            counts.with_own_fps += sequence->info.fps > 0;
            counts.with_own_repeat += sequence->has_own_repeat;
        }
    }
    return counts;
}

static const char *why_not_animated(const Settings *settings) {
    if (count_animations(settings).all > 0)
        return NULL;
    return settings->sprite->images.count == 1 ? "the sprite has only one image"
                                               : "no sequence has more than one step";
}

const char *why_scale_unused(const Settings *settings) {
    return settings->is_scale_outranked ? "\"height\" outranks it" : NULL;
}

const char *why_height_unused(const Settings *settings) {
    return settings->height > 0 && settings->is_invisible ? "no pixel is visible" : NULL;
}

const char *why_origin_unused(const Settings *settings) {
    if (settings->is_origin_outranked)
        return "\"origins\" outranks it";
    return settings->origin.kind == ORIGIN_FEET && settings->is_invisible ? "no pixel is visible"
                                                                          : NULL;
}

const char *why_fps_unused(const Settings *settings) {
    const AnimationCounts counts = count_animations(settings);
    return counts.all > 0 && counts.with_own_fps == counts.all
               ? "every animated sequence has its own \"fps\""
               : why_not_animated(settings);
}

const char *why_durations_unused(const Settings *settings) {
    return settings->fps > 0 ? "\"fps\" outranks it" : why_fps_unused(settings);
}

const char *why_repeat_unused(const Settings *settings) {
    const AnimationCounts counts = count_animations(settings);
    return counts.all > 0 && counts.with_own_repeat == counts.all
               ? "every animated sequence has its own \"repeat\""
               : why_not_animated(settings);
}

const char *why_phase_unused(const Settings *settings) {
    return settings->sprite->info.phase != WISP_PHASE_SPAWN ? why_not_animated(settings) : NULL;
}

const char *why_interpolate_unused(const Settings *settings) {
    return settings->sprite->info.interpolate ? why_not_animated(settings) : NULL;
}

const char *why_shadow_unused(const Settings *settings) {
    const wisp_sprite_info *info = &settings->sprite->info;
    return info->shadow && info->light.radius > 0
               ? "a sprite that carries a \"light\" casts no shadow"
               : NULL;
}

const char *why_soft_unused(const Settings *settings) {
    const wisp_sprite_info *info = &settings->sprite->info;
    return info->soft > 0 && info->blend == WISP_BLEND_ALPHA_TEST
               ? "\"blend\" is \"alphaTest\", so only a translucent or additive entity is blended"
               : NULL;
}

const char *why_lean_unused(const Settings *settings) {
    const wisp_sprite_info *info = &settings->sprite->info;
    return info->lean > 0 && !is_upright(info->orientation)
               ? "\"orientation\" is neither \"parallelUpright\" nor \"facingUpright\""
               : NULL;
}

const char *why_palette_unused(const Settings *settings) {
    const bool takes_palette = settings->format->is_indexed || settings->format->uses_game_palette;
    return takes_palette && !settings->has_own_palette ? NULL : "the file has its own colours";
}

const char *why_column_shift_unused(const Settings *settings) {
    return settings->format->shifts_columns ? NULL : "it applies only to people files";
}
