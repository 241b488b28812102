#include "engine/view/multisampling.h"

#include <glad/gl.h>

void multisampling_free(Multisampling *pass) {
    offscreen_destroy(&pass->target);
    offscreen_destroy(&pass->resolved);
}

static void create_targets(Multisampling *pass, const Display *display, bool is_new_count,
                           Log *log) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    if (pass->samples > most && is_new_count)
        log_warning(log, "vid_fsaa: the driver has at most %d samples", most);
    if (offscreen_create(&pass->target, pass->width, pass->height, MIN(pass->samples, most)) &&
        (!display->window || offscreen_create(&pass->resolved, pass->width, pass->height, 0)))
        return;
    multisampling_free(pass);
    log_warning(
        log, "vid_fsaa: the driver has no room for %d samples at %dx%d, so edges are not smoothed",
        pass->samples, pass->width, pass->height);
}

uint32_t multisampling_begin(Multisampling *pass, const Display *display, int32_t samples,
                             Log *log) {
    const bool is_new_count = samples != pass->samples;
    if (is_new_count || pass->width != display->width || pass->height != display->height) {
        multisampling_free(pass);
        *pass =
            (Multisampling){.width = display->width, .height = display->height, .samples = samples};
        if (samples > 1)
            create_targets(pass, display, is_new_count, log);
    }
    const uint32_t framebuffer =
        pass->target.framebuffer ? pass->target.framebuffer : display->target.framebuffer;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer;
}

static void copy_picture(const Multisampling *pass, GLuint from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, pass->width, pass->height, 0, 0, pass->width, pass->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void multisampling_end(const Multisampling *pass, const Display *display) {
    if (!pass->target.framebuffer)
        return;
    GLuint source = pass->target.framebuffer;
    if (pass->resolved.framebuffer) {
        copy_picture(pass, source, pass->resolved.framebuffer);
        source = pass->resolved.framebuffer;
    }
    copy_picture(pass, source, display->target.framebuffer);
    display_reset_state(display);
}
