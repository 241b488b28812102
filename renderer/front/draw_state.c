#include "renderer/front/draw_state.h"

#include "renderer/front/pose.h"

DrawState make_draw_state(const ResidentSprite *resident, const wisp_options *options) {
    if (!resident)
        return (DrawState){0};
    const wisp_sprite_info *info = &resident->sprite->info;
    const wisp_filter filter = filter_in_effect(info->filter, options->texture_mode);
    const bool is_sharp = info->filter == WISP_FILTER_SHARP;
    const float lean = lean_of(info);
    const bool is_cutout = info->blend == WISP_BLEND_ALPHA_TEST;
    const bool fades = info->image_count > 1 &&
                       (options->interpolation == WISP_FADE_ALWAYS ||
                        (options->interpolation == WISP_FADE_IF_SET && info->interpolate));
    const bool faces_view = info->orientation == WISP_ORIENT_PARALLEL ||
                            info->orientation == WISP_ORIENT_PARALLEL_ORIENTED;
    return (DrawState){
        .sprite = resident->sprite,
        .resident = resident,
        .radius = leaning_radius(info),
        .pixel_width = (float)info->scale,
        .pixel_height = (float)(-info->scale * info->aspect),
        .pixel_length = (float)(info->scale * MAX(info->aspect, 1)),
        .elongation = (float)MAX(info->aspect, 1 / info->aspect),
        .depth_radius = faces_view ? 0 : leaning_radius(info),
        .orientation = info->orientation,
        .shading = (is_sharp ? WISP_FILTER_SHARP : filter) | (is_cutout ? SHADING_ALPHA_TEST : 0) |
                   (info->receive_shadow ? SHADING_RECEIVES : 0) | (info->lit ? SHADING_LIT : 0) |
                   (resident->is_compressed ? SHADING_COMPRESSED : 0),
        .needs = need_of_filter(filter) | (is_sharp ? FEATURE_SHARP : 0) |
                 (lean > 0 || info->depth_bias > 0 ? FEATURE_POSED : 0) |
                 (is_cutout ? FEATURE_ALPHA_TEST : 0) | (info->soft > 0 ? FEATURE_SOFT : 0) |
                 (fades ? FEATURE_FADE : 0) | (info->lit ? FEATURE_LIT_SPRITES : 0) |
                 (info->receive_shadow ? FEATURE_RECEIVE : 0) |
                 (resident->sprite->surface_map.sprite ? FEATURE_SURFACE_MAP : 0) |
                 (resident->is_compressed ? FEATURE_COMPRESSED : 0),
        .bucket = 4U * filter + 2U * fades + info->receive_shadow * BUCKET_RECEIVES,
        .filter = filter,
        .mode = texture_mode_of(filter, options->texture_mode),
        .fades = fades,
        .is_cutout = is_cutout,
        .is_additive = info->blend == WISP_BLEND_ADDITIVE,
        .is_lit = info->lit,
        .has_normals = resident->sprite->surface_map.has_normals,
        .receives = info->receive_shadow,
    };
}

wisp_sprite skinned_sprite(const Atlas *atlas, const wisp_entity *entity) {
    const wisp_sprite skinned =
        library_skin(atlas->library, entity->animation.sprite, entity->skin);
    return atlas_find(atlas, skinned) ? skinned : entity->animation.sprite;
}
