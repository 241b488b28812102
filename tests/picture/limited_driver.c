#include "tests/picture/limited_driver.h"

#include "engine/platform/headless.h"

#include <glad/gl.h>

static const char *hidden;

static const GLubyte *GLAD_API_PTR get_string(GLenum name, GLuint index) {
    const GLubyte *text = glGetStringi(name, index);
    return strcmp((const char *)text, hidden) == 0 ? (const GLubyte *)"GL_hidden" : text;
}

static wisp_gl_function load_gl(void *user, const char *name) {
    return strcmp(name, "glGetStringi") == 0 ? (wisp_gl_function)get_string
                                             : headless_load_gl(user, name);
}

void replace_renderer_without(const char *extension, uint32_t page_side) {
    hidden = extension;
    wisp_destroy_renderer(scene.renderer);
    const wisp_renderer_desc desc = {
        .library = library, .load_gl = load_gl, .page_side = page_side};
    assert_int_equal(wisp_create_renderer(&desc, &scene.renderer), WISP_OK);
}
