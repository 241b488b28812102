// A sprite that stands in water is partly in front of the surface and partly behind it, so no
// sorting order is right. The sprites are therefore split pixel by pixel. The depth of the nearest
// translucent surface is drawn into a texture. Then come the sprites' pixels behind that depth, the
// translucent surfaces, and the sprites' pixels in front.
#include "renderer/back/translucent_pass.h"

#include "renderer/back/sprite_pass.h"

static const RenderTargetDesc TRANSLUCENT_DEPTH = {
    GL_R32F, "the depth of translucent surfaces",
    .fallback = "those surfaces tint the sprites in front of them too"};

bool translucent_pass_reserve(const RenderBackend *backend, FrameLighting *lighting,
                              const int32_t viewport[4]) {
    return render_target_cover(&lighting->translucent_depth, backend, &TRANSLUCENT_DEPTH, viewport);
}

static wisp_status draw_translucent_depth(const TranslucentPass *work) {
    const GladGLContext *gl = &work->backend->context.calls;
    RenderTarget *translucent_depth = &work->lighting->translucent_depth;
    const GLuint framebuffer =
        gl_host_framebuffer(&work->backend->context, work->pass->view->framebuffer);
    if (!translucent_pass_reserve(work->backend, work->lighting, work->pass->view->viewport)) {
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        return WISP_ERROR_MEMORY;
    }
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, translucent_depth->framebuffer);
    gl->ClearBufferfv(GL_COLOR, 0, (const GLfloat[]){FLT_MAX, 0, 0, 0});
    gl_set_blend(&work->backend->context,
                 (BlendState){{GL_ONE, GL_ONE, GL_ONE, GL_ONE}, {GL_MIN, GL_MIN}});
    const wisp_status status =
        world_pass_draw(work->backend, work->pass, work->world, FEATURE_INTO_TRANSLUCENT_DEPTH,
                        &work->stats->world_draws);
    gl_set_blend(&work->backend->context, PREMULTIPLIED_BLEND);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    return status;
}

// Draws the queued pictures, and then takes the first `count` sprites off `remaining` and draws
// them.
static wisp_status draw_waiting(const TranslucentPass *work, Features split_feature,
                                SpriteBatch *remaining, uint32_t count) {
    SpriteBatch part = *remaining;
    part.entry_count = count;
    part.features |= split_feature;
    remaining->first_entry += count;
    remaining->entry_count -= count;
    const wisp_status status = pictures_draw_run(&work->world->pictures, work->backend, work->pass,
                                                 split_feature, &work->stats->world_draws);
    return status != WISP_OK ? status
                             : sprite_pass_draw_batch(work->backend, work->pass, work->sprites,
                                                      &part, &work->stats->sprite_draws);
}

// Returns how many sprites at the start of `remaining` are farther from the eye than a point.
static uint32_t count_beyond(const TranslucentPass *work, const SpriteBatch *remaining,
                             vec3s point) {
    const Camera *camera = work->pass->camera;
    const float depth = camera_depth(camera, point);
    const FrameTexels *frame = work->sprites->frame;
    uint32_t count = 0;
    for (; count < remaining->entry_count; count++) {
        const QuadEntry *entry = frame_entry(frame, remaining->first_entry + count);
        if (!(camera_depth(camera, vec3_of(frame_instance(frame, entry->reference)->origin)) >
              depth))
            break;
    }
    return count;
}

// Draws the sprites and pictures interleaved by depth. `split_feature` is FEATURE_DEPTH_SPLIT or 0.
static wisp_status draw_sprites_and_pictures(const TranslucentPass *work, Features split_feature) {
    wisp_world *world = work->world;
    SpriteBatch remaining = work->sprites->batches[0];
    wisp_status status = WISP_OK;
    for (size_t i = 0; status == WISP_OK && world->pictures.texture && i < work->surfaces.count;
         i++) {
        const uint32_t number = surface_at(work->surfaces, i);
        const wisp_surface *surface = &world->surfaces[number];
        if (world->materials[surface->material].kind != WISP_MATERIAL_PICTURE ||
            surface->index_count == 0)
            continue;
        const uint32_t beyond =
            count_beyond(work, &remaining, world->surface_bounds[number].center);
        if (beyond > 0)
            status = draw_waiting(work, split_feature, &remaining, beyond);
        if (status == WISP_OK &&
            !pictures_add_to_run(&world->pictures, number, surface->index_count))
            status = WISP_ERROR_MEMORY;
    }
    const wisp_status last = draw_waiting(work, split_feature, &remaining, remaining.entry_count);
    return status != WISP_OK ? status : last;
}

// One program draws both sides, because two could round a depth differently and both draw a pixel.
static wisp_status draw_side(const TranslucentPass *work, bool is_behind) {
    work->lighting->draws_far_side = is_behind;
    return draw_sprites_and_pictures(work, FEATURE_DEPTH_SPLIT);
}

wisp_status translucent_pass_draw(const TranslucentPass *work) {
    wisp_status status =
        world_pass_select(work->world, work->lighting, work->surfaces, SELECT_TRANSLUCENT);
    if (status != WISP_OK)
        return status;
    if (work->sprites->batch_count > 0 && !sprite_pass_upload(work->backend, work->sprites->frame))
        return WISP_ERROR_MEMORY;
    if (work->world->drawn_materials.count == 0)
        return draw_sprites_and_pictures(work, 0);
    const bool needs_split = work->sprites->batch_count > 0 || work->world->pictures.texture;
    const wisp_status split = needs_split ? draw_translucent_depth(work) : WISP_OK;
    // Without the depth, all sprites are drawn as if they were behind the surfaces.
    status = split == WISP_OK ? draw_side(work, true) : draw_sprites_and_pictures(work, 0);
    if (status == WISP_OK)
        status = world_pass_draw(work->backend, work->pass, work->world, FEATURE_TRANSLUCENT,
                                 &work->stats->world_draws);
    if (status != WISP_OK)
        return status;
    return split == WISP_OK ? draw_side(work, false) : split;
}
