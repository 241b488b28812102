#include "renderer/front/looks.h"

Look look_from_resident(const Resident *resident, const wisp_options *options) {
    if (!resident)
        return (Look){0};
    const wisp_sprite_info *info = &resident->sprite->info;
    const wisp_filter filter = filter_in_effect(info->filter, options->texture_mode);
    const bool is_cutout = info->blend == WISP_BLEND_ALPHA_TEST;
    const bool may_fade = options->interpolation == WISP_FADE_ALWAYS ||
                          (options->interpolation == WISP_FADE_IF_SET && info->interpolate);
    return (Look){
        .sprite = resident->sprite,
        .resident = resident,
        .radius = info->bounds.radius,
        .scale = (float)info->scale,
        .quad_flags = (uint32_t)filter << QUAD_FILTER_SHIFT | (is_cutout ? QUAD_CUT : 0),
        .blended_features = (is_cutout ? FEATURE_CUT : 0) | (info->soft > 0 ? FEATURE_SOFT : 0),
        .filter = filter,
        .mode = texture_mode_of(filter, options->texture_mode),
        .fades = may_fade && info->image_count > 1,
        .is_cutout = is_cutout,
    };
}

bool looks_build(Looks *looks, const Atlas *atlas, const wisp_options *options) {
    looks->count = 0;
    if (!ARRAY_RESERVE(*looks, atlas->tenants.count))
        return false;
    for (; looks->count < atlas->tenants.count; looks->count++) {
        const wisp_sprite sprite = {atlas->library->assets.items[looks->count].id};
        looks->items[looks->count] = look_from_resident(atlas_find(atlas, sprite), options);
        looks->items[looks->count].id = sprite.id;
    }
    return true;
}

wisp_sprite worn_sprite(const Atlas *atlas, const wisp_entity *entity) {
    const wisp_sprite skinned =
        library_skin(atlas->library, entity->animation.sprite, entity->skin);
    return atlas_find(atlas, skinned) ? skinned : entity->animation.sprite;
}
