// The public calls for looking into the renderer.
#include "renderer/front/atlas_view.h"
#include "renderer/front/sighting.h"
#include "renderer/renderer.h"

static void place_corners(float corners[4][3], const Plane *plane, const Image *image,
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
    if (!renderer->has_frame || !entity || !quad)
        return WISP_ERROR_ARGUMENT;
    const Atlas *atlas = &renderer->atlas;
    const Look look =
        look_from_resident(atlas_find(atlas, worn_sprite(atlas, entity)), &renderer->options);
    if (!look.sprite || !(entity->alpha > 0 && entity->scale > 0))
        return WISP_ERROR_NOT_LOADED;

    const Cell cell = sighting_of(&renderer->camera, renderer->view.time, entity, &look).cell;
    const Image *image = &look.sprite->images.items[cell.image];
    Plane plane = plane_of(&renderer->camera, entity, &look);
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
    const Resident *resident = atlas_find(atlas, sprite);
    if (!is_viewport(viewport) || !resident || resident == atlas_slot(atlas, PLACEHOLDER_SLOT))
        return 0;
    const PageGrid grid = page_grid_of(&atlas->store, viewport);
    size_t count = 0;
    for (uint32_t i = 0, image = 0; i < resident->placement_count; i++) {
        const Placement *placement = &resident->placements[i];
        while (resident->first[image + 1] <= i)
            image++;
        for (int32_t k = 0; k < placement->copy->columns * placement->copy->rows; k++, count++) {
            const Slot slot = placement->copy->tiles[k];
            const wisp_picture place = place_on_grid(grid, slot);
            if (slots && count < capacity)
                slots[count] = (wisp_atlas_slot){place.x,
                                                 place.y,
                                                 place.width,
                                                 place.height,
                                                 slot.page,
                                                 image,
                                                 .halvings = (uint32_t)ilogbf(placement->texel)};
        }
    }
    return count;
}

wisp_status wisp_draw_atlas(wisp_renderer *renderer, const int32_t viewport[4]) {
    if (!is_viewport(viewport))
        return WISP_ERROR_ARGUMENT;
    const wisp_status synced = sync_for_frame(renderer);
    if (!atlas_view_build(&renderer->screen, &renderer->atlas, viewport))
        return WISP_ERROR_MEMORY;
    return first_error(draw_screen_list(renderer, viewport), synced);
}

wisp_status wisp_reload_shaders(wisp_renderer *renderer, const char *folder) {
    const HostState host = gl_borrow(&renderer->backend.context);
    const wisp_status status = programs_reload(&renderer->backend.programs, folder);
    gl_give_back(&renderer->backend.context, &host);
    return status;
}
