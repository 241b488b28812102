#include "engine/view/progress.h"

#include <SDL_events.h>
#include <glad/gl.h>

static const double BAR_DELAY_SECONDS = 0.25, REDRAW_SECONDS = 0.05, PRINT_SECONDS = 1;
enum { FEWEST_SPRITES_SHOWN = 4 };

void progress_add_bar(Overlay *overlay, float y, float width, const char *caption, float done) {
    const float left = (overlay->width - width) / 2, height = 3 * overlay->dot;
    overlay_caption(overlay, overlay->width / 2, y - 1.25F * overlay->line_height, caption,
                    TEXT_BRIGHT);
    overlay_box(overlay, left, y, width, height, (vec4s){{1, 1, 1, 0.2F}});
    overlay_box(overlay, left, y, width * glm_clamp_zo(done), height, TEXT_ACCENT);
}

void progress_begin(LoadProgress *progress) {
    progress->began = real_seconds();
}

static void draw_bar(Screen *screen, const char *step, float done) {
    Display *display = &screen->display;
    Overlay *overlay = &screen->overlay;
    display_begin_frame(display);
    glClearColor(PANEL_COLOR.x, PANEL_COLOR.y, PANEL_COLOR.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    overlay_begin(overlay, display->width, display->height);
    progress_add_bar(overlay, overlay->height / 2, overlay->width / 2, step, done);
    overlay_draw(overlay, screen->renderer);
    display_present(display);
}

bool progress_show(LoadProgress *progress, Screen *screen, const Log *log, const char *step,
                   float done) {
    const bool has_window = screen->display.window;
    const double now = real_seconds();
    if (now - progress->began < (has_window ? BAR_DELAY_SECONDS : PRINT_SECONDS) ||
        now - progress->shown < (has_window ? REDRAW_SECONDS : PRINT_SECONDS))
        return true;
    // These lines depend on the machine's speed. They bypass the log, so that standard output and
    // screenshots are the same in every run.
    if (has_window)
        draw_bar(screen, step, done);
    else if (!log->is_silent)
        fprintf(stderr, "%s: %.0f%%\n", step, done * 100);
    progress->shown = real_seconds();
    return !has_window || !SDL_QuitRequested();
}

void progress_add_background(LoadProgress *progress, Overlay *overlay, uint32_t pending_sprites,
                             float baked) {
    progress->most_sprites = pending_sprites > 0 ? MAX(progress->most_sprites, pending_sprites) : 0;
    const float y = overlay->height - 2 * overlay->line_height, width = overlay->width / 5;
    if (baked >= 0)
        progress_add_bar(overlay, y, width, "baking light", baked);
    else if (progress->most_sprites >= FEWEST_SPRITES_SHOWN)
        progress_add_bar(overlay, y, width, "loading sprites",
                         1 - (float)pending_sprites / (float)progress->most_sprites);
}
