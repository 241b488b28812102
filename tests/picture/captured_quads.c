#include "tests/picture/captured_quads.h"

#include "engine/platform/headless.h"

#include <glad/gl.h>

static CapturedQuads *captured;

static void GLAD_API_PTR link_program(GLuint program) {
    static const GLchar *const OUTPUTS[] = {"gl_Position", "v_uv", "v_layer", "v_color"};
    glTransformFeedbackVaryings(program, COUNT_OF(OUTPUTS), OUTPUTS, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
}

// A quad arrives as two triangles, with the corners 0 1 2 and 2 1 3.
static void GLAD_API_PTR draw_instanced(GLenum mode, GLsizei count, GLenum type, const void *start,
                                        GLsizei instances) {
    const size_t vertex_count = (size_t)count * (size_t)instances;
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, (GLsizeiptr)(vertex_count * sizeof(CapturedVertex)),
                 NULL, GL_STREAM_READ);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_TRIANGLES);
    glDrawElementsInstanced(mode, count, type, start, instances);
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    const CapturedVertex *vertices = glMapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, GL_READ_ONLY);
    require(vertices, "out of memory");
    for (const CapturedVertex *at = vertices; at < vertices + vertex_count; at += 6)
        require(ARRAY_PUSH(*captured, (CapturedQuad){{at[0], at[1], at[2], at[5]}}),
                "out of memory");
    glDeleteBuffers(1, &buffer);
}

static wisp_gl_function load_capturing(void *user, const char *name) {
    if (strcmp(name, "glLinkProgram") == 0)
        return (wisp_gl_function)link_program;
    return strcmp(name, "glDrawElementsInstanced") == 0 ? (wisp_gl_function)draw_instanced
                                                        : headless_load_gl(user, name);
}

void use_capturing_renderer(uint32_t page_side) {
    const wisp_renderer_desc desc = {
        .library = library, .load_gl = load_capturing, .page_side = page_side};
    wisp_destroy_renderer(scene.renderer);
    assert_int_equal(wisp_create_renderer(&desc, &scene.renderer), WISP_OK);
}

void capture_blended(CapturedQuads *quads) {
    captured = quads;
    quads->count = 0;
    assert_int_equal(wisp_draw_blended(scene.renderer), WISP_OK);
}
