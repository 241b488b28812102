// No order of whole sprites suits one that stands in water, so they are parted pixel by pixel: the
// depth of the nearest clear surface goes into a texture, the veil, and the sprites are drawn
// twice, first what is behind it and then, after those surfaces, what is before it.
#include "renderer/back/translucent_pass.h"

#include "renderer/back/sprite_pass.h"

static wisp_status draw_veil(const TranslucentWork *work) {
    const GladGLContext *gl = &work->backend->context.calls;
    Target *veil = &work->lighting->veil;
    GLint framebuffer = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    if (!target_cover(veil, work->backend, GL_R32F, work->pass->view->viewport))
        return WISP_ERROR_MEMORY;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, veil->framebuffer);
    gl->ClearBufferfv(GL_COLOR, 0, (const GLfloat[]){FLT_MAX, 0, 0, 0});
    gl_set_blend(&work->backend->context,
                 (Blend){{GL_ONE, GL_ONE, GL_ONE, GL_ONE}, {GL_MIN, GL_MIN}});
    const wisp_status status = world_pass_draw(work->backend, work->pass, work->world,
                                               FEATURE_INTO_VEIL, &work->stats->world_draws);
    gl_set_blend(&work->backend->context, PREMULTIPLIED_BLEND);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)framebuffer);
    return status;
}

// Draws the pictures that wait, and then the first `count` of the sprites that are left.
static wisp_status draw_waiting(const TranslucentWork *work, uint32_t veiled, Batch *left,
                                size_t count) {
    Batch part = *left;
    part.count = count;
    part.features |= veiled;
    left->first_quad += count;
    left->first_extra += count;
    left->count -= count;
    const wisp_status status = pictures_draw_run(&work->world->pictures, work->backend, work->pass,
                                                 veiled, &work->stats->world_draws);
    return status != WISP_OK ? status
                             : sprite_pass_draw_batch(work->backend, work->pass, &part, work->pages,
                                                      &work->stats->sprite_draws);
}

// How many of the first sprites that are left lie beyond a point.
static size_t count_beyond(const TranslucentWork *work, const Batch *left, vec3s point) {
    const Camera *camera = work->pass->camera;
    const float depth = camera_depth(camera, point);
    size_t count = 0;
    while (count < left->count &&
           camera_depth(camera, work->sprites->quads.items[left->first_quad + count].plane.origin) >
               depth)
        count++;
    return count;
}

// `veiled` is FEATURE_VEILED or 0.
static wisp_status draw_sprites_and_pictures(const TranslucentWork *work, uint32_t veiled) {
    wisp_world *world = work->world;
    Batch left = work->sprites->batches.count > 0 ? work->sprites->batches.items[0] : (Batch){0};
    wisp_status status = WISP_OK;
    for (size_t i = 0; status == WISP_OK && world->pictures.texture && i < work->surfaces.count;
         i++) {
        const uint32_t number = surface_at(work->surfaces, i);
        const wisp_surface *surface = &world->surfaces[number];
        if (world->materials[surface->material].kind != WISP_MATERIAL_PICTURE ||
            surface->index_count == 0)
            continue;
        const size_t beyond = count_beyond(work, &left, world->extents[number].center);
        if (beyond > 0)
            status = draw_waiting(work, veiled, &left, beyond);
        if (status == WISP_OK &&
            !pictures_add_to_run(&world->pictures, number, surface->index_count))
            status = WISP_ERROR_MEMORY;
    }
    const wisp_status last = draw_waiting(work, veiled, &left, left.count);
    return status != WISP_OK ? status : last;
}

// One program draws both sides, as two could round a depth differently and both take a pixel.
static wisp_status draw_side(const TranslucentWork *work, bool is_behind) {
    work->lighting->is_behind_veil = is_behind;
    return draw_sprites_and_pictures(work, FEATURE_VEILED);
}

wisp_status translucent_pass_draw(const TranslucentWork *work) {
    wisp_status status =
        world_pass_select(work->world, work->lighting, work->surfaces, SELECT_CLEAR);
    if (status != WISP_OK)
        return status;
    if (!sprite_pass_upload(work->backend, work->sprites))
        return WISP_ERROR_MEMORY;
    if (work->world->drawn_materials.count == 0)
        return draw_sprites_and_pictures(work, 0);
    const bool needs_veil = work->sprites->quads.count > 0 || work->world->pictures.texture;
    if (needs_veil)
        status = draw_veil(work);
    if (status == WISP_OK)
        status = draw_side(work, true);
    if (status == WISP_OK)
        status = world_pass_draw(work->backend, work->pass, work->world, FEATURE_CLEAR,
                                 &work->stats->world_draws);
    return status == WISP_OK ? draw_side(work, false) : status;
}
