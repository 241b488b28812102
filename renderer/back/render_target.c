#include "renderer/back/render_target.h"

#include "renderer/atlas/gl_errors.h"
#include "renderer/back/texture_sides.h"

void render_target_free(RenderTarget *target, const RenderBackend *backend) {
    backend->context.calls.DeleteFramebuffers(1, &target->framebuffer);
    backend->context.calls.DeleteTextures(1, &target->texture);
    backend->context.calls.DeleteTextures(1, &target->mask);
    *target = (RenderTarget){.version = target->version + 1, .backoff = target->backoff};
}

static bool allocate(RenderTarget *target, const RenderBackend *backend,
                     const RenderTargetDesc *desc, int32_t width, int32_t height) {
    const GladGLContext *gl = &backend->context.calls;
    render_target_free(target, backend);
    const GLenum format = desc->format;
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
    if (desc->has_mask) {
        target->mask = bind_new_texture(gl, GL_TEXTURE_2D, false);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, width, height, 0, GL_DEPTH_COMPONENT,
                       GL_FLOAT, NULL);
        gl->FramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, target->mask, 0);
    }
    target->width = width;
    target->height = height;
    const bool is_complete =
        is_depth || gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (gl_take_errors(gl) || !is_complete)
        render_target_free(target, backend);
    return target->texture != 0;
}

bool render_target_reserve(RenderTarget *target, const RenderBackend *backend,
                           const RenderTargetDesc *desc, int32_t width, int32_t height) {
    if (target->width == width && target->height >= height)
        return true;
    const uint64_t texels = (uint64_t)width * (uint64_t)height;
    if (!backoff_allows(&target->backoff, texels))
        return false;
    if (backend_allows_texture(backend, width, height) &&
        allocate(target, backend, desc, width, height)) {
        backoff_record_success(&target->backoff, texels);
        return true;
    }
    if (backoff_record_refusal(&target->backoff, texels))
        host_log(backend->host, WISP_LOG_ERROR,
                 "the driver refused a texture of %dx%d for %s, so %s", width, height, desc->name,
                 desc->fallback);
    return false;
}

bool render_target_cover(RenderTarget *target, const RenderBackend *backend,
                         const RenderTargetDesc *desc, const int32_t viewport[4]) {
    const int32_t max_side = backend->max_texture_side;
    const int32_t width = covering_side(target->width, viewport[0] + viewport[2], max_side),
                  height = covering_side(target->height, viewport[1] + viewport[3], max_side);
    return render_target_reserve(target, backend, desc, width, height);
}
