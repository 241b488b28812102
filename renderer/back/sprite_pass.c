#include "renderer/back/sprite_pass.h"

static const ShaderPair SPRITE_SHADER = {"sprite", "sprite.vert", "sprite.frag"};

// The attributes are in the order of their locations in shaders/sprite.vert.
static const VertexAttribute QUAD_ATTRIBUTES[] = {
    {3, GL_FLOAT, offsetof(Quad, plane.origin)},
    {3, GL_FLOAT, offsetof(Quad, plane.right)},
    {3, GL_FLOAT, offsetof(Quad, plane.down)},
    {1, GL_UNSIGNED_INT, offsetof(Quad, flags)},
    {4, GL_FLOAT, offsetof(Quad, outline.box)},
    {4, GL_FLOAT, offsetof(Quad, to_page)},
    {4, GL_FLOAT, offsetof(Quad, color)},
    {4, GL_UNSIGNED_SHORT, offsetof(Quad, outline.cuts)},
};
static const VertexAttribute EXTRA_ATTRIBUTES[] = {
    {4, GL_FLOAT, offsetof(QuadExtra, bounds)},
    {4, GL_FLOAT, offsetof(QuadExtra, next_bounds)},
    {4, GL_FLOAT, offsetof(QuadExtra, next_to_page)},
    {2, GL_FLOAT, offsetof(QuadExtra, fade)},
    {4, GL_FLOAT, offsetof(QuadExtra, lighting.map_light)},
    {4, GL_FLOAT, offsetof(QuadExtra, lighting.other_light)},
};

// OpenGL 3.3 has no base instance, so each batch points the attributes at its own first quad.
static void set_attribute_pointers(const RenderBackend *backend, const QuadBatch *batch) {
    const GladGLContext *gl = &backend->context.calls;
    GLuint location = 0;
    gl->BindBuffer(GL_ARRAY_BUFFER, backend->quads.buffer);
    for (size_t i = 0; i < COUNT_OF(QUAD_ATTRIBUTES); i++, location++)
        set_attribute_pointer(gl, location, QUAD_ATTRIBUTES[i], sizeof(Quad), batch->first_quad);
    gl->BindBuffer(GL_ARRAY_BUFFER, backend->extras.buffer);
    for (size_t i = 0; i < COUNT_OF(EXTRA_ATTRIBUTES); i++, location++) {
        if (batch->features & FEATURES_WITH_EXTRA)
            set_attribute_pointer(gl, location, EXTRA_ATTRIBUTES[i], sizeof(QuadExtra),
                                  batch->first_extra);
        else
            gl->DisableVertexAttribArray(location);
    }
    while (location-- > 0)
        gl->VertexAttribDivisor(location, 1);
}

// A batch with mixed filters binds the atlas once for each, on the unit that has the filter's
// number.
static void bind_pages(const RenderBackend *backend, const PassView *pass, const QuadBatch *batch,
                       GLuint pages) {
    const bool mixed = batch->features & FEATURE_FILTERS;
    for (GLuint unit = 0; unit <= (mixed ? WISP_FILTER_LINEAR : 0); unit++) {
        const wisp_filter filter = mixed ? (wisp_filter)unit : batch->filter;
        backend_bind(backend, unit, GL_TEXTURE_2D_ARRAY, pages,
                     backend->clamped[texture_mode_of(filter, pass->texture_mode)]);
    }
}

// Adjusts the batch's features to the shadow maps and the depth texture that this frame has, which
// the front end could not know.
static uint32_t variant_of(const PassView *pass, const QuadBatch *batch) {
    uint32_t features = batch->features;
    if (features & FEATURE_RECEIVE)
        features |= lighting_features(pass->lighting);
    if (features & FEATURE_SOFT && !pass->lighting->scene_depth)
        features &= ~(uint32_t)FEATURE_SOFT;
    return features;
}

bool sprite_pass_upload(RenderBackend *backend, const QuadList *list) {
    const GladGLContext *gl = &backend->context.calls;
    return stream_write(&backend->quads, gl, backend->host, GL_ARRAY_BUFFER, list->quads.items,
                        list->quads.count * sizeof(Quad)) &&
           stream_write(&backend->extras, gl, backend->host, GL_ARRAY_BUFFER, list->extras.items,
                        list->extras.count * sizeof(QuadExtra));
}

wisp_status sprite_pass_draw_batch(RenderBackend *backend, const PassView *pass,
                                   const QuadBatch *batch, GLuint pages, uint32_t *draws) {
    const GladGLContext *gl = &backend->context.calls;
    if (batch->count == 0)
        return WISP_OK;
    const wisp_status status =
        pass_use_program(backend, pass, &SPRITE_SHADER, variant_of(pass, batch));
    if (status != WISP_OK)
        return status;
    gl->BindVertexArray(backend->quad_array);
    set_attribute_pointers(backend, batch);
    bind_pages(backend, pass, batch, pages);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, batch->features & FEATURE_OCTAGONS ? 8 : 4,
                            (GLsizei)batch->count);
    ++*draws;
    return WISP_OK;
}

wisp_status sprite_pass_draw(RenderBackend *backend, const PassView *pass, const QuadList *list,
                             GLuint pages, uint32_t *draws) {
    wisp_status status = sprite_pass_upload(backend, list) ? WISP_OK : WISP_ERROR_MEMORY;
    for (size_t i = 0; status == WISP_OK && i < list->batches.count; i++)
        status = sprite_pass_draw_batch(backend, pass, &list->batches.items[i], pages, draws);
    return status;
}
