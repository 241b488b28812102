// The public calls for debugging: an entity's quad, the atlas view and reloading shaders.
#include "renderer/frame.h"
#include "renderer/front/atlas_view.h"
#include "renderer/front/pose.h"
#include "renderer/front/visible_sprite.h"

static void place_corners(float corners[4][3], const QuadPlane *plane, const Image *image,
                          wisp_rect rect) {
    for (int i = 0; i < 4; i++) {
        const double x = rect.x + (i == 1 || i == 2 ? rect.width : 0) - image->info.origin[0];
        const double y = rect.y + (i >= 2 ? rect.height : 0) - image->info.origin[1];
        const vec3s corner = plane_point(plane, (float)x, (float)y);
        memcpy(corners[i], corner.raw, sizeof corner.raw);
    }
}

wisp_status wisp_get_entity_quad(const wisp_renderer *renderer, const wisp_entity *entity,
                                 wisp_quad *quad) {
    const PublicCall call = THIS_CALL(renderer);
    if (!check_frame(call, renderer) || !CHECK_NOT_NULL(call, entity) ||
        !CHECK_NOT_NULL(call, quad))
        return WISP_ERROR_ARGUMENT;
    const Atlas *atlas = &renderer->atlas;
    const DrawState state =
        make_draw_state(atlas_find(atlas, skinned_sprite(atlas, entity)), &renderer->options);
    if (!state.sprite || !(entity->alpha > 0 && entity->scale > 0))
        return WISP_ERROR_NOT_LOADED;

    const Cell cell =
        make_visible_sprite(&renderer->camera, renderer->view.time, entity, &state).cell;
    const Image *image = &state.sprite->images.items[cell.image];
    QuadPlane plane = plane_seen(&renderer->camera, entity, &state.sprite->info);
    if (cell.flipped)
        plane.right = glms_vec3_negate(plane.right);
    *quad = (wisp_quad){.image = cell.image, .mirrored = cell.flipped};
    place_corners(quad->corners, &plane, image,
                  (wisp_rect){0, 0, image->info.width, image->info.height});
    place_corners(quad->visible, &plane, image, image->trim);
    return WISP_OK;
}

size_t wisp_get_atlas_slots(const wisp_renderer *renderer, wisp_sprite sprite,
                            const int32_t viewport[4], wisp_atlas_slot *slots, size_t capacity) {
    const Atlas *atlas = &renderer->atlas;
    const ResidentSprite *resident = atlas_find(atlas, sprite);
    if (!check_viewport(THIS_CALL(renderer), viewport) || !resident ||
        resident == atlas_resident(atlas, PLACEHOLDER_SLOT))
        return 0;
    const PageGrid grid = page_grid_of(&atlas->store, viewport);
    size_t count = 0;
    for (uint32_t i = 0, image = 0; i < resident->placement_count; i++) {
        const ImagePlacement *placement = &resident->placements[i];
        while (resident->first[image + 1] <= i)
            image++;
        for (int32_t k = 0; k < placement->atlas_image->columns * placement->atlas_image->rows;
             k++, count++) {
            const AtlasSlot slot = placement->atlas_image->tiles[k];
            const wisp_picture place = place_on_grid(grid, slot);
            if (slots && count < capacity)
                slots[count] = (wisp_atlas_slot){place.x,
                                                 place.y,
                                                 place.width,
                                                 place.height,
                                                 slot.page,
                                                 image % (uint32_t)resident->sprite->images.count,
                                                 .halvings = (uint32_t)ilogbf(placement->texel)};
        }
    }
    return count;
}

wisp_status wisp_draw_atlas(wisp_renderer *renderer, const int32_t viewport[4]) {
    if (!check_viewport(THIS_CALL(renderer), viewport))
        return WISP_ERROR_ARGUMENT;
    const wisp_status synced = sync_for_frame(renderer);
    if (!atlas_view_build(&renderer->screen, &renderer->atlas, viewport))
        return WISP_ERROR_MEMORY;
    return first_error(draw_screen_list(renderer, viewport), synced);
}

wisp_status wisp_reload_shaders(wisp_renderer *renderer, const char *folder) {
    const GlState saved = gl_save_state(&renderer->backend.context);
    const wisp_status status = programs_reload(&renderer->backend.programs, folder);
    gl_restore_state(&renderer->backend.context, &saved);
    return status;
}
