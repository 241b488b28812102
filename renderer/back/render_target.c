#include "renderer/back/render_target.h"

#include "renderer/atlas/gl_errors.h"

void render_target_free(RenderTarget *target, const RenderBackend *backend) {
    backend->context.calls.DeleteFramebuffers(1, &target->framebuffer);
    backend->context.calls.DeleteTextures(1, &target->texture);
    *target = (RenderTarget){0};
}

bool render_target_reserve(RenderTarget *target, const RenderBackend *backend, GLenum format,
                           int32_t width, int32_t height) {
    const GladGLContext *gl = &backend->context.calls;
    if (target->width == width && target->height >= height)
        return true;
    render_target_free(target, backend);
    const bool is_depth = format == GL_DEPTH_COMPONENT24;
    gl_take_errors(gl);
    target->texture = bind_new_texture(gl, GL_TEXTURE_2D, false);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0,
                   is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, NULL);
    if (!is_depth) {
        gl->GenFramebuffers(1, &target->framebuffer);
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
        gl->FramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target->texture, 0);
    }
    target->width = width;
    target->height = height;
    const bool is_complete =
        is_depth || gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (gl_take_errors(gl) || !is_complete)
        render_target_free(target, backend);
    return target->texture != 0;
}

bool render_target_cover(RenderTarget *target, const RenderBackend *backend, GLenum format,
                         const int32_t viewport[4]) {
    return render_target_reserve(target, backend, format,
                                 MAX(viewport[0] + viewport[2], MAX(target->width, 1)),
                                 MAX(viewport[1] + viewport[3], MAX(target->height, 1)));
}
