#include "renderer/atlas/gl_driver.h"

#include <glad/gl.h>
#include <string.h>

GlDriver gl_driver_probe(const GladGLContext *gl, const wisp_renderer_desc *desc) {
    GlDriver driver = {
        .gl = gl, .use_shared_context = desc->use_shared_context, .user = desc->user};
    GLint count = 0;
    gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++) {
        const char *name = (const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i);
        if (name && strcmp(name, "GL_EXT_texture_compression_s3tc") == 0)
            driver.has_s3tc = true;
        if (name && strcmp(name, "GL_ARB_copy_image") == 0)
            driver.copy_image = desc->load_gl(desc->user, "glCopyImageSubData");
        if (name && strcmp(name, "GL_ARB_texture_storage") == 0)
            driver.tex_storage = desc->load_gl(desc->user, "glTexStorage3D");
    }
    return driver;
}
