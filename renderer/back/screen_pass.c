#include "renderer/back/screen_pass.h"

#include "renderer/back/sprite_pass.h"

const ShaderPair SCREEN_QUAD_SHADER = {"2D", "screen_quad.vert", .fragment = "sprite.frag"};

// The attributes are in the order of their locations in shaders/screen_quad.vert.
static const VertexAttribute ATTRIBUTES[] = {
    {4, GL_FLOAT, offsetof(Quad, to_screen)},      {4, GL_FLOAT, offsetof(Quad, box)},
    {4, GL_FLOAT, offsetof(Quad, color)},          {2, GL_FLOAT, offsetof(Quad, fade)},
    {1, GL_UNSIGNED_INT, offsetof(Quad, shading)}, {4, GL_FLOAT, offsetof(Quad, current.to_page)},
    {4, GL_FLOAT, offsetof(Quad, current.bounds)}, {4, GL_FLOAT, offsetof(Quad, current.samples)},
    {1, GL_FLOAT, offsetof(Quad, current.layer)},  {4, GL_FLOAT, offsetof(Quad, next.to_page)},
    {4, GL_FLOAT, offsetof(Quad, next.bounds)},    {4, GL_FLOAT, offsetof(Quad, next.samples)},
    {1, GL_FLOAT, offsetof(Quad, next.layer)},
};

wisp_status screen_pass_draw(RenderBackend *backend, const PassView *pass, const QuadList *list,
                             const ImageStore *store, uint32_t *draws) {
    const GladGLContext *gl = &backend->context.calls;
    if (!stream_write(&backend->quads, gl, backend->host, GL_ARRAY_BUFFER, list->quads.items,
                      list->quads.count * sizeof(Quad)))
        return WISP_ERROR_MEMORY;
    const Features features = features_of(list->needs) | FEATURE_SCREEN;
    const wisp_status status = pass_use_program(backend, pass, &SCREEN_QUAD_SHADER, features);
    if (status != WISP_OK)
        return status;
    gl->BindVertexArray(backend->quad_array);
    for (GLuint i = 0; i < COUNT_OF(ATTRIBUTES); i++) {
        set_attribute_pointer(gl, i, ATTRIBUTES[i], sizeof(Quad), 0);
        gl->VertexAttribDivisor(i, 1);
    }
    bind_atlas(backend, pass, store, filter_of(list->needs));
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)list->quads.count);
    ++*draws;
    return WISP_OK;
}
