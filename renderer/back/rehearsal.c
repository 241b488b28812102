#include "renderer/back/rehearsal.h"

#include "common/allocator.h"
#include "renderer/back/screen_pass.h"
#include "renderer/back/shadow_pass.h"
#include "renderer/back/sprite_pass.h"
#include "renderer/back/translucent_pass.h"

// A frame that holds one sprite of no size, and one light that reaches everything.
typedef struct StandInFrame {
    const RehearsalInput *input;
    wisp_view view;
    Camera camera;
    PassView pass;
    FrameLighting lighting;
    FrameTexels texels;
    BatchList sprites;
    uint32_t draws;
} StandInFrame;

static bool add_sprite(StandInFrame *frame, BatchList *list, Features features,
                       wisp_filter filter) {
    Texels *texels = &frame->texels.texels;
    const SortItem item = {0, (uint32_t)texels->count << REFERENCE_SHIFT};
    if (!frame_texels_reserve(&frame->texels, INSTANCE_TEXELS))
        return false;
    *(Instance *)&texels->items[texels->count] =
        make_instance(&(wisp_entity){0}, frame->input->stand_in, 0);
    texels->count += INSTANCE_TEXELS;
    return batch_list_add_batch(list, features | need_of_filter(filter), &item, 1);
}

static bool add_sun(StandInFrame *frame) {
    CasterLists *casters = &frame->lighting.casters;
    Texels *texels = &frame->texels.texels;
    sun_fit_cascades(&casters->sun, &frame->lighting.options, glms_vec3_zero());
    casters->sun_patches = (TexelBlock){(uint32_t)texels->count, 1};
    return ARRAY_PUSH(*texels, (Texel){0});
}

static bool fill_frame(StandInFrame *frame, const Rehearsal *rehearsal) {
    const RehearsalInput *input = frame->input;
    FrameLighting *lighting = &frame->lighting;
    CasterLists *casters = &lighting->casters;
    frame->view = *input->view;
    frame->view.set_count = 0;
    memset(frame->view.viewport, 0, sizeof frame->view.viewport);
    frame->pass =
        (PassView){&frame->view, &frame->camera, rehearsal->texture_mode, .lighting = lighting};
    frame->texels = (FrameTexels){.table = input->table, .store = input->store};
    frame->sprites = casters->into_sun = casters->into_cubes = (BatchList){.frame = &frame->texels};
    lighting->options = (wisp_options){.shadow_size = 128};
    lighting->lights.shader_count = rehearsal->lighting & FEATURE_LIGHTS ? 1 : 0;
    lighting->lights.cube_count = rehearsal->lighting & FEATURE_CUBE_SHADOWS ? 1 : 0;
    lighting->reaches_all = true;
    if (!ARRAY_PUSH(lighting->lights.all, (wisp_light){.radius = 1e15F}) ||
        !frame_texels_begin(&frame->texels, &frame->view, &lighting->lights) || !add_sun(frame))
        return false;
    cubes_begin(&casters->cubes, &lighting->lights, cube_side(&lighting->options));
    if (!cubes_finish(&casters->cubes, lighting->lights.cube_count, &frame->texels))
        return false;
    if (rehearsal->pass == REHEARSE_SPRITES)
        return add_sprite(frame, &frame->sprites, rehearsal->features, rehearsal->filter);
    if (rehearsal->pass == REHEARSE_SHADOWS && rehearsal->features)
        return add_sprite(frame,
                          rehearsal->features & FEATURE_INTO_SUN ? &casters->into_sun
                                                                 : &casters->into_cubes,
                          rehearsal->features, rehearsal->filter);
    return true;
}

static wisp_status draw_sprites(StandInFrame *frame, Features features) {
    RenderBackend *backend = frame->input->backend;
    pass_begin(backend, &frame->pass,
               features & FEATURE_INTO_HOST ? DEPTH_ONLY
               : features & FEATURE_CUTOUT  ? DEPTH_WRITE
                                            : DEPTH_TEST);
    return sprite_pass_draw(backend, &frame->pass, &frame->sprites, &frame->draws);
}

static wisp_status draw_picture(StandInFrame *frame, const Rehearsal *rehearsal) {
    Quad quad = {0};
    const QuadList list = {{&quad, 1, 1}, rehearsal->features | need_of_filter(rehearsal->filter)};
    pass_begin(frame->input->backend, &frame->pass, DEPTH_NONE);
    return screen_pass_draw(frame->input->backend, &frame->pass, &list, frame->input->store,
                            &frame->draws);
}

static wisp_status draw_surface(StandInFrame *frame, const Rehearsal *rehearsal) {
    RenderBackend *backend = frame->input->backend;
    wisp_world *world = frame->input->world;
    const HostSurfaceList surfaces = {&rehearsal->surface, 1};
    pass_begin(backend, &frame->pass, rehearsal->pass == REHEARSE_WORLD ? DEPTH_WRITE : DEPTH_TEST);
    if (rehearsal->pass == REHEARSE_WORLD) {
        const wisp_status status =
            world_pass_select(world, &frame->lighting, surfaces, SELECT_OPAQUE);
        return status == WISP_OK ? world_pass_draw(backend, &frame->pass, world, 0, &frame->draws)
                                 : status;
    }
    if (rehearsal->features & FEATURE_PICTURE)
        return pictures_add_to_run(&world->pictures, rehearsal->surface,
                                   world->surfaces[rehearsal->surface].index_count)
                   ? pictures_draw_run(&world->pictures, backend, &frame->pass,
                                       rehearsal->features & FEATURE_DEPTH_SPLIT, &frame->draws)
                   : WISP_ERROR_MEMORY;
    frame->sprites.batch_count = 1; // an empty batch, which has the pass draw its depth too
    return translucent_pass_draw(&(TranslucentPass){backend, &frame->pass, &frame->lighting,
                                                    &frame->sprites, world, surfaces,
                                                    &(wisp_stats){0}});
}

// Gives the frame the textures that the pass reads, without drawing into them.
static bool add_textures(StandInFrame *frame, const Rehearsal *rehearsal) {
    const RenderBackend *backend = frame->input->backend;
    FrameLighting *lighting = &frame->lighting;
    const GLuint framebuffer = gl_host_framebuffer(&backend->context, frame->view.framebuffer);
    lighting->has_sun = lighting->has_receiver_depth = rehearsal->lighting & FEATURE_SUN_SHADOW;
    lighting->has_cubes = rehearsal->lighting & FEATURE_CUBE_SHADOWS;
    const bool has_textures = shadow_pass_reserve(backend, lighting) &&
                              (!(rehearsal->features & FEATURE_DEPTH_SPLIT) ||
                               translucent_pass_reserve(backend, lighting, frame->view.viewport));
    backend->context.calls.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    const bool reads_depth =
        rehearsal->features & FEATURE_SOFT || rehearsal->pass == REHEARSE_DARKENING;
    return has_textures &&
           (!reads_depth ||
            lighting_capture_depth(lighting, backend, &frame->view) != DEPTH_NO_MEMORY);
}

static wisp_status draw_frame(StandInFrame *frame, const Rehearsal *rehearsal) {
    RenderBackend *backend = frame->input->backend;
    if (rehearsal->pass == REHEARSE_SHADOWS)
        return shadow_pass_draw(backend, &frame->pass, &frame->lighting, frame->input->world,
                                &frame->draws);
    if (!add_textures(frame, rehearsal))
        return WISP_ERROR_MEMORY;
    if (rehearsal->pass == REHEARSE_SPRITES)
        return draw_sprites(frame, rehearsal->features);
    if (rehearsal->pass == REHEARSE_2D)
        return draw_picture(frame, rehearsal);
    if (rehearsal->pass == REHEARSE_DARKENING)
        return shadow_pass_darken(backend, &frame->pass, 1, &frame->draws);
    return draw_surface(frame, rehearsal);
}

wisp_status rehearsal_run(const RehearsalInput *input, const Rehearsal *rehearsal) {
    StandInFrame *frame = memory_zeroed(1, sizeof *frame);
    if (!frame)
        return WISP_ERROR_MEMORY;
    ProgramCache *programs = &input->backend->programs;
    frame->input = input;
    programs->takes_substitutes = false;
    const wisp_status status =
        fill_frame(frame, rehearsal) ? draw_frame(frame, rehearsal) : WISP_ERROR_MEMORY;
    programs->takes_substitutes = true;
    input->backend->uploaded_frame = NULL;
    lighting_free(&frame->lighting, input->backend);
    memory_free(frame->texels.texels.items);
    memory_free(frame);
    return status;
}
