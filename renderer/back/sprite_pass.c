#include "renderer/back/sprite_pass.h"

const ShaderPair SPRITE_SHADER = {"sprite", "sprite.vert", "sprite.frag", .reads_table = true};

// A program for mixed filters has each array once for each, on the unit that has the filter's
// number.
void bind_atlas(const RenderBackend *backend, const PassView *pass, const ImageStore *store,
                wisp_filter filter) {
    const Features variant = backend->programs.current->variant;
    const GLuint pages = store->pages.texture;
    const GLuint compressed = store->compressed_pages.texture ? store->compressed_pages.texture
                                                              : backend->compressed_stand_in;
    for (GLuint unit = 0; unit <= (variant & FEATURE_FILTERS ? WISP_FILTER_LINEAR : 0); unit++) {
        const wisp_filter of_unit = variant & FEATURE_FILTERS ? (wisp_filter)unit : filter;
        const GLuint sampler = backend->clamped[texture_mode_of(of_unit, pass->texture_mode)];
        backend_bind(backend, unit, GL_TEXTURE_2D_ARRAY, pages, sampler);
        if (variant & FEATURE_COMPRESSED)
            backend_bind(backend, UNIT_COMPRESSED_PAGES + unit, GL_TEXTURE_2D_ARRAY,
                         compressed ? compressed : pages, sampler);
    }
}

void unbind_atlas(const RenderBackend *backend) {
    for (GLuint unit = 0; unit <= WISP_FILTER_LINEAR; unit++) {
        backend_bind(backend, unit, GL_TEXTURE_2D_ARRAY, 0, 0);
        backend_bind(backend, UNIT_COMPRESSED_PAGES + unit, GL_TEXTURE_2D_ARRAY, 0, 0);
    }
}

// Adjusts the batch's features to the shadow maps and the depth texture that this frame has, which
// the front end could not know.
static Features variant_of(const PassView *pass, const SpriteBatch *batch) {
    Features features = batch->features;
    if (features & FEATURE_RECEIVE) // the vertex shader adds the lights that have no cube map
        features |= lighting_features(pass->lighting) &
                    ~(Features)(pass->lighting->lights.cube_count > 0 ? 0 : FEATURE_LIGHTS);
    if (features & FEATURE_SOFT && !pass->lighting->scene_depth)
        features &= ~(Features)FEATURE_SOFT;
    return features;
}

// All of a frame's lists share its texels, so the first pass uploads them for the others.
bool sprite_pass_upload(RenderBackend *backend, FrameTexels *frame) {
    const GladGLContext *gl = &backend->context.calls;
    if (frame->is_uploaded && backend->uploaded_frame == frame)
        return true;
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_TABLE);
    backend->uploaded_frame = frame;
    frame->is_uploaded = texel_texture_update(&backend->table, gl, backend->host, frame->table) &&
                         texel_texture_replace(&backend->frame, gl, backend->host, &frame->texels);
    return frame->is_uploaded;
}

static void set_uniforms(const RenderBackend *backend, const BatchList *list,
                         const SpriteBatch *batch) {
    const GladGLContext *gl = &backend->context.calls;
    const Camera *camera = &list->camera;
    const FrameTexels *frame = list->frame;
    const float kind = camera->is_omnidirectional ? 2 : camera->is_orthographic ? 1 : 0;
    const vec4s axes[] = {glms_vec4(camera->right, camera->pixels_per_unit),
                          glms_vec4(camera->up, fminf(camera->anisotropy, 1e15F)),
                          glms_vec4(camera->forward, kind)};
    gl->Uniform4fv(backend_uniform(backend, UNIFORM_CAMERA), COUNT_OF(axes), axes[0].raw);
    gl->Uniform4ui(backend_uniform(backend, UNIFORM_CLOCK), (GLuint)((uint64_t)frame->time >> 32),
                   (GLuint)frame->time, frame->lights ? (GLuint)frame->lights->all.count : 0,
                   frame->lights ? frame->lights->cube_count : 0);
    gl->Uniform4ui(backend_uniform(backend, UNIFORM_BATCH), batch->first_entry, batch->entry_count,
                   batch->first_run, frame->style_count);
}

// See u_viewer and u_window in shaders/sprite_pose.glsl.
static void set_pose_uniforms(const RenderBackend *backend, const PassView *pass,
                              const Camera *viewer) {
    const GladGLContext *gl = &backend->context.calls;
    vec4s rows[2] = {0};
    if (viewer) {
        rows[0] =
            viewer->is_orthographic ? glms_vec4(viewer->forward, 1) : glms_vec4(viewer->eye, 0);
        rows[1] = glms_vec4(viewer->horizontal_right, 1);
    }
    gl->Uniform4fv(backend_uniform(backend, UNIFORM_VIEWER), COUNT_OF(rows), rows[0].raw);
    const int32_t *viewport = pass->view->viewport;
    const float near_z = pass->view->reversed_depth ? 1 : pass->view->depth_zero_to_one ? 0 : -1;
    rows[0] =
        (vec4s){{(float)viewport[0], (float)viewport[1], (float)viewport[2], (float)viewport[3]}};
    rows[1] = (vec4s){{near_z, camera_depth_at(pass->camera, near_z)}};
    gl->Uniform4fv(backend_uniform(backend, UNIFORM_WINDOW), COUNT_OF(rows), rows[0].raw);
}

// The coverage must not end up in the picture's alpha as well.
static void use_alpha_as_coverage(const GladGLContext *gl, bool is_on) {
    (is_on ? gl->Enable : gl->Disable)(GL_SAMPLE_ALPHA_TO_COVERAGE);
    (is_on ? gl->Enable : gl->Disable)(GL_SAMPLE_ALPHA_TO_ONE);
}

void draw_runs(const RenderBackend *backend, uint32_t quads, uint32_t runs) {
    const GladGLContext *gl = &backend->context.calls;
    gl->BindVertexArray(backend->run_array);
    gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)quads * 6, GL_UNSIGNED_SHORT, NULL,
                              (GLsizei)runs);
}

wisp_status sprite_pass_draw_batch(RenderBackend *backend, const PassView *pass,
                                   const BatchList *list, const SpriteBatch *batch,
                                   uint32_t *draws) {
    const uint32_t runs = (batch->entry_count + RUN_QUADS - 1) / RUN_QUADS + batch->run_count;
    if (runs == 0)
        return WISP_OK;
    const wisp_status status =
        pass_use_program(backend, pass, &SPRITE_SHADER, variant_of(pass, batch));
    if (status != WISP_OK)
        return status;
    set_uniforms(backend, list, batch);
    if (batch->features & (FEATURES_CASTING | FEATURE_POSED | FEATURE_FLARES))
        set_pose_uniforms(backend, pass, list->viewer);
    bind_atlas(backend, pass, list->frame->store, batch->filter);
    backend_bind(backend, UNIT_TABLE, GL_TEXTURE_2D_ARRAY, backend->table.texture, 0);
    backend_bind(backend, UNIT_FRAME, GL_TEXTURE_2D_ARRAY, backend->frame.texture, 0);
    if (batch->features & FEATURE_COVERAGE)
        use_alpha_as_coverage(&backend->context.calls, true);
    draw_runs(backend, batch->run_count > 0 ? RUN_QUADS : MIN(batch->entry_count, RUN_QUADS), runs);
    if (batch->features & FEATURE_COVERAGE)
        use_alpha_as_coverage(&backend->context.calls, false);
    ++*draws;
    return WISP_OK;
}

wisp_status sprite_pass_draw(RenderBackend *backend, const PassView *pass, const BatchList *list,
                             uint32_t *draws) {
    wisp_status status = list->batch_count == 0 || sprite_pass_upload(backend, list->frame)
                             ? WISP_OK
                             : WISP_ERROR_MEMORY;
    for (size_t i = 0; status == WISP_OK && i < list->batch_count; i++)
        status = sprite_pass_draw_batch(backend, pass, list, &list->batches[i], draws);
    return status;
}
