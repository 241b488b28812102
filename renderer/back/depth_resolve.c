#include "renderer/back/depth_resolve.h"

#include "renderer/atlas/gl_errors.h"
#include "renderer/back/texture_sides.h"

void depth_resolve_free(ResolvedDepth *resolved, const RenderBackend *backend) {
    backend->context.calls.DeleteFramebuffers(1, &resolved->framebuffer);
    backend->context.calls.DeleteTextures(1, &resolved->texture);
    *resolved = (ResolvedDepth){0};
}

// Returns 0 if the framebuffer that is bound for reading has nothing there.
static GLint ask_attachment(const GladGLContext *gl, GLenum attachment, GLenum question) {
    GLint type = GL_NONE, answer = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment,
                                            GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
    if (type != GL_NONE)
        gl->GetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, question, &answer);
    return answer;
}

// A blit needs the same format on both sides, down to the stencil bits.
static GLenum find_format(const GladGLContext *gl, GLuint source) {
    const GLenum depth = source ? GL_DEPTH_ATTACHMENT : GL_DEPTH;
    const GLint bits = ask_attachment(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    if (bits == 0)
        return GL_NONE;
    const bool has_stencil =
        ask_attachment(gl, source ? depth : GL_STENCIL, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (ask_attachment(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return has_stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    return has_stencil  ? GL_DEPTH24_STENCIL8
           : bits <= 16 ? GL_DEPTH_COMPONENT16
           : bits <= 24 ? GL_DEPTH_COMPONENT24
                        : GL_DEPTH_COMPONENT32;
}

static void allocate(ResolvedDepth *resolved, const RenderBackend *backend, GLenum format,
                     int32_t width, int32_t height) {
    const GladGLContext *gl = &backend->context.calls;
    const bool has_stencil = format == GL_DEPTH24_STENCIL8 || format == GL_DEPTH32F_STENCIL8;
    depth_resolve_free(resolved, backend);
    *resolved =
        (ResolvedDepth){bind_new_texture(gl, GL_TEXTURE_2D, false), 0, format, width, height, 0};
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0,
                   has_stencil ? GL_DEPTH_STENCIL : GL_DEPTH_COMPONENT,
                   has_stencil ? GL_UNSIGNED_INT_24_8 : GL_FLOAT, NULL);
    gl->GenFramebuffers(1, &resolved->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, resolved->framebuffer);
    gl->FramebufferTexture(GL_FRAMEBUFFER,
                           has_stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                           resolved->texture, 0);
    gl->DrawBuffer(GL_NONE);
    gl->ReadBuffer(GL_NONE);
}

bool depth_resolve(ResolvedDepth *resolved, const RenderBackend *backend, GLuint source,
                   const int32_t box[4]) {
    const GladGLContext *gl = &backend->context.calls;
    const int32_t max_side = backend->max_texture_side;
    const int32_t width = covering_side(resolved->width, box[2], max_side),
                  height = covering_side(resolved->height, box[3], max_side);
    const bool grows = width > resolved->width || height > resolved->height;
    const bool checks =
        grows || !backend->context.host_resets_state || resolved->source != source + 1ULL;
    if (checks) {
        gl_take_errors(gl);
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, source);
        const GLenum format = find_format(gl, source);
        if (format == GL_NONE || !backend_allows_texture(backend, width, height))
            return false;
        if (grows || format != resolved->format)
            allocate(resolved, backend, format, width, height);
    }
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, source);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved->framebuffer);
    if (box[2] > box[0] && box[3] > box[1])
        gl->BlitFramebuffer(box[0], box[1], box[2], box[3], box[0], box[1], box[2], box[3],
                            GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, source);
    const bool has_failed = checks && gl_take_errors(gl);
    resolved->source = has_failed ? 0 : source + 1ULL;
    return !has_failed;
}
