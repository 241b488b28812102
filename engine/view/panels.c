#include "engine/view/panels.h"

enum { MOST_NOTICES = 5, NOTICE_SECONDS = 6 };

static const vec4s LOG_COLORS[] = {
    [LOG_PLAIN] = {{0.82F, 0.85F, 0.9F, 1}}, [LOG_TYPED] = {{0.5F, 0.85F, 1, 1}},
    [LOG_NOTICE] = {{1, 1, 1, 1}},           [LOG_WARNING] = {{1, 0.82F, 0.35F, 1}},
    [LOG_ERROR] = {{1, 0.48F, 0.42F, 1}},
};

static size_t columns_of(const Overlay *overlay) {
    return (size_t)fmaxf(overlay->width / overlay->glyph_width - 2, 4);
}

static size_t rows_of(const Overlay *overlay, const LogLine *line) {
    return (MAX(count_characters(line->text), 1) - 1) / columns_of(overlay) + 1;
}

// Adds a line of the log, wrapped at the screen's edge.
static void add_line(Overlay *overlay, const LogLine *line, float y, float alpha) {
    vec4s color = LOG_COLORS[line->level];
    color.w = alpha;
    const size_t columns = columns_of(overlay);
    for (const char *text = line->text; *text && y < overlay->height;
         text = skip_characters(text, columns)) {
        if (y > -overlay->line_height)
            overlay_text(overlay, overlay->glyph_width, y, text, columns, color);
        y += overlay->line_height;
    }
}

// A dark box behind a notice keeps it readable over a bright sky or the texture pages.
static void add_backing(Overlay *overlay, const LogLine *line, float y, float alpha) {
    vec4s color = PANEL_COLOR;
    color.w *= 0.7F * alpha;
    const size_t columns = MIN(count_characters(line->text), columns_of(overlay));
    overlay_box(overlay, overlay->glyph_width / 2, y, (float)(columns + 1) * overlay->glyph_width,
                (float)rows_of(overlay, line) * overlay->line_height, color);
}

// Shows the newest few lines. If more than that were written in one frame, it shows the first of
// those, because they usually give the cause of the rest.
static void add_notices(Overlay *overlay, const Log *log) {
    const LogLine *recent[MOST_NOTICES], *line;
    size_t count = 0;
    for (size_t age = 0; age < log->written - log->retired && (line = log_line(log, age)) &&
                         log->time - line->time < NOTICE_SECONDS;
         age++) {
        if (line->level < LOG_NOTICE)
            continue;
        if (count == MOST_NOTICES && line->time != recent[0]->time)
            break;
        if (count == MOST_NOTICES)
            memmove(recent, recent + 1, --count * sizeof(const LogLine *));
        recent[count++] = line;
    }
    float y = overlay->line_height / 2;
    while (count-- > 0) {
        const float seconds_left = (float)(NOTICE_SECONDS - (log->time - recent[count]->time));
        const float alpha = fminf(seconds_left * 2, 1);
        add_backing(overlay, recent[count], y, alpha);
        add_line(overlay, recent[count], y, alpha);
        y += (float)rows_of(overlay, recent[count]) * overlay->line_height;
    }
}

void panel_notices(Overlay *overlay, const Log *log, float width) {
    const float full_width = overlay->width;
    overlay->width = width;
    add_notices(overlay, log);
    overlay->width = full_width;
}

void panel_crosshair(Overlay *overlay) {
    const float dot = overlay->dot;
    const float x = (overlay->width - dot) / 2, y = (overlay->height - dot) / 2;
    const vec4s color = {{1, 1, 1, 0.6F}};
    for (int side = -1; side <= 1; side += 2) {
        const float gap = ((float)side * 3.5F - 0.5F) * dot;
        overlay_box(overlay, x + gap, y, 2 * dot, dot, color);
        overlay_box(overlay, x, y + gap, dot, 2 * dot, color);
    }
}

// The line slides sideways to keep the cursor in sight.
static void add_prompt(Overlay *overlay, const Prompt *prompt, float y) {
    const size_t columns = columns_of(overlay) - 2;
    const size_t cursor =
        count_characters(prompt->text) - count_characters(prompt->text + prompt->cursor);
    const size_t hidden = cursor >= columns ? cursor - columns + 1 : 0;
    const float x = 3 * overlay->glyph_width;
    overlay_text(overlay, overlay->glyph_width, y, "]", 1, LOG_COLORS[LOG_TYPED]);
    overlay_text(overlay, x, y, skip_characters(prompt->text, hidden), columns,
                 LOG_COLORS[LOG_NOTICE]);
    overlay_box(overlay, x + (float)(cursor - hidden) * overlay->glyph_width - overlay->dot,
                y + overlay->dot, overlay->dot, overlay->line_height - 2 * overlay->dot,
                LOG_COLORS[LOG_TYPED]);
}

void panel_console(Overlay *overlay, const Prompt *prompt, const Log *log) {
    const float bottom = floorf(overlay->height * 0.45F);
    overlay_box(overlay, 0, 0, overlay->width, bottom, PANEL_COLOR);
    overlay_box(overlay, 0, bottom, overlay->width, overlay->dot, LOG_COLORS[LOG_TYPED]);

    float y = bottom - 1.25F * overlay->line_height;
    add_prompt(overlay, prompt, y);
    if (prompt->scroll > 0) {
        y -= overlay->line_height;
        overlay_text(overlay, overlay->glyph_width, y, "... more below", SIZE_MAX, TEXT_DIM);
    }
    const LogLine *line;
    for (size_t age = prompt->scroll; y > 0 && (line = log_line(log, age)); age++) {
        y -= (float)rows_of(overlay, line) * overlay->line_height;
        add_line(overlay, line, y, 1);
    }
}
