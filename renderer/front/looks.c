#include "renderer/front/looks.h"

Look look_from_resident(const Resident *resident, const wisp_options *options) {
    if (!resident)
        return (Look){0};
    const wisp_sprite_info *info = &resident->sprite->info;
    const wisp_filter filter = filter_in_effect(info->filter, options->texture_mode);
    const bool is_cutout = info->blend == WISP_BLEND_ALPHA_TEST;
    const bool fades = info->image_count > 1 &&
                       (options->interpolation == WISP_FADE_ALWAYS ||
                        (options->interpolation == WISP_FADE_IF_SET && info->interpolate));
    const bool faces_view = info->orientation == WISP_ORIENT_PARALLEL ||
                            info->orientation == WISP_ORIENT_PARALLEL_ORIENTED;
    return (Look){
        .sprite = resident->sprite,
        .resident = resident,
        .radius = info->bounds.radius,
        .scale = (float)info->scale,
        .lean = faces_view ? 0 : info->bounds.radius,
        .orientation = info->orientation,
        .quad_flags = (uint32_t)filter << QUAD_FILTER_SHIFT | (is_cutout ? QUAD_CUT : 0),
        .features = (is_cutout ? FEATURE_CUT : 0) | (info->soft > 0 ? FEATURE_SOFT : 0) |
                    (fades ? FEATURE_FADE : 0) | (info->receive_shadow ? FEATURE_RECEIVE : 0),
        .filter_bit = 1U << filter,
        .bucket = (4U * filter + 2U * fades + info->receive_shadow) * BUCKET_RECEIVES,
        .filter = filter,
        .mode = texture_mode_of(filter, options->texture_mode),
        .fades = fades,
        .is_cutout = is_cutout,
        .is_additive = info->blend == WISP_BLEND_ADDITIVE,
        .is_lit = info->lit,
        .receives = info->receive_shadow,
    };
}

bool looks_build(Looks *looks, const Atlas *atlas, const wisp_options *options) {
    looks->count = 0;
    if (!ARRAY_RESERVE(*looks, atlas->tenants.count))
        return false;
    for (; looks->count < atlas->tenants.count; looks->count++) {
        const wisp_sprite sprite = library_slot(atlas->library, (uint32_t)looks->count).handle;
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
