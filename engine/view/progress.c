#include "engine/view/progress.h"

#include <SDL_events.h>
#include <glad/gl.h>
#include <unistd.h>

static const double PATIENCE_SECONDS = 0.25, REDRAW_SECONDS = 0.05, REPRINT_SECONDS = 1;
enum { FEWEST_WORTH_SHOWING = 4 }; // sprites

static void add_bar(Overlay *overlay, float y, float width, const char *caption, float done) {
    const float left = (overlay->width - width) / 2, height = 3 * overlay->dot;
    overlay_caption(overlay, overlay->width / 2, y - 1.25F * overlay->line_height, caption,
                    TEXT_BRIGHT);
    overlay_box(overlay, left, y, width, height, (vec4s){{1, 1, 1, 0.2F}});
    overlay_box(overlay, left, y, width * glm_clamp_zo(done), height, TEXT_ACCENT);
}

void progress_begin(Engine *engine) {
    engine->progress.began = real_seconds();
}

static void draw_bar(Engine *engine, const char *step, float done) {
    Display *display = &engine->display;
    Overlay *overlay = &engine->overlay;
    display_begin_frame(display);
    glClearColor(PANEL_COLOR.x, PANEL_COLOR.y, PANEL_COLOR.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    overlay_begin(overlay, display->width, display->height);
    add_bar(overlay, overlay->height / 2, overlay->width / 2, step, done);
    overlay_draw(overlay, engine->renderer);
    display_present(display);
}

bool progress_show(Engine *engine, const char *step, float done) {
    Progress *progress = &engine->progress;
    const bool has_window = engine->display.window;
    const double now = real_seconds();
    if (now - progress->began < PATIENCE_SECONDS ||
        now - progress->shown < (has_window ? REDRAW_SECONDS : REPRINT_SECONDS))
        return !engine->is_quitting;
    if (has_window) {
        draw_bar(engine, step, done);
        engine->is_quitting |= SDL_QuitRequested();
    } else if (isatty(STDOUT_FILENO)) { // a script gets the same output from every run
        log_print(&engine->services.log, "%s: %.0f%%", step, done * 100);
    }
    progress->shown = real_seconds();
    return !engine->is_quitting;
}

void progress_add_background(Engine *engine) {
    Overlay *overlay = &engine->overlay;
    Progress *progress = &engine->progress;
    const uint32_t left = wisp_count_pending_loads(engine->services.library);
    progress->most_sprites = left > 0 ? MAX(progress->most_sprites, left) : 0;
    const float y = overlay->height - 2 * overlay->line_height, width = overlay->width / 5;
    if (engine->live.map_job && engine->live.is_baking)
        add_bar(overlay, y, width, "baking light", map_job_progress(engine->live.map_job));
    else if (progress->most_sprites >= FEWEST_WORTH_SHOWING)
        add_bar(overlay, y, width, "loading sprites",
                1 - (float)left / (float)progress->most_sprites);
}
