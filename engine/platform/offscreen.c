#include "engine/platform/offscreen.h"

#include <glad/gl.h>
#include <stdlib.h>

bool offscreen_create(Offscreen *target, int32_t width, int32_t height, int32_t samples) {
    static const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24};
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glGenRenderbuffers(2, target->renderbuffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, target->renderbuffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, formats[i], width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER,
                                  target->renderbuffers[i]);
    }
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void offscreen_destroy(Offscreen *target) {
    if (!target->framebuffer)
        return;
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(2, target->renderbuffers);
    *target = (Offscreen){0};
}

Rgba *read_framebuffer(int32_t width, int32_t height) {
    Rgba *pixels = calloc((size_t)width * height, sizeof *pixels);
    if (!pixels)
        return NULL;
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (int32_t y = 0; y < (height + 1) / 2; y++) {
        Rgba *top = pixels + (size_t)y * width, *bottom = pixels + (size_t)(height - 1 - y) * width;
        for (int32_t x = 0; x < width; x++) {
            const Rgba upper = top[x], lower = bottom[x];
            top[x] = (Rgba){lower.r, lower.g, lower.b, 255};
            bottom[x] = (Rgba){upper.r, upper.g, upper.b, 255};
        }
    }
    return pixels;
}
