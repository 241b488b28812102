#include "engine/hud/overlay.h"

enum { MOST_CAPTION_LINES = 32, MOST_CAPTION_COLUMNS = 160 }; // a map's label can be any length
enum { WIDTH_PER_DOT = 640, HEIGHT_PER_DOT = 360 };

void overlay_begin(Overlay *overlay, int32_t width, int32_t height) {
    const int32_t dot = MAX(MIN(width / WIDTH_PER_DOT, height / HEIGHT_PER_DOT), 1);
    overlay->width = (float)width;
    overlay->height = (float)height;
    overlay->dot = (float)dot;
    overlay->glyph_width = overlay->dot * GLYPH_WIDTH;
    overlay->line_height = overlay->dot * GLYPH_HEIGHT;
    overlay->pictures.count = 0;
}

static wisp_picture picture_at(float x, float y, float width, float height, vec4s color) {
    return (wisp_picture){.x = floorf(x),
                          .y = floorf(y),
                          .width = width,
                          .height = height,
                          .color = {color.x, color.y, color.z, color.w}};
}

void overlay_box(Overlay *overlay, float x, float y, float width, float height, vec4s color) {
    MUST_PUSH(overlay->pictures, picture_at(x, y, width, height, color));
}

static void add_glyphs(Overlay *overlay, float x, float y, const char *text, size_t limit,
                       vec4s color) {
    for (size_t i = 0; *text && i < limit; i++) {
        const uint32_t character = text_next_character(&text);
        if (character <= ' ')
            continue;
        wisp_picture picture = picture_at(x + (float)i * overlay->glyph_width, y,
                                          overlay->glyph_width, overlay->line_height, color);
        picture.sprite = overlay->font;
        picture.source = font_glyph(character);
        MUST_PUSH(overlay->pictures, picture);
    }
}

void overlay_text(Overlay *overlay, float x, float y, const char *text, size_t limit, vec4s color) {
    const vec4s shadow = {{0, 0, 0, color.w}};
    add_glyphs(overlay, x + overlay->dot, y + overlay->dot, text, limit, shadow);
    add_glyphs(overlay, x, y, text, limit, color);
}

// Returns the length of the line break at the start of the text, or 0 if there is none.
static size_t break_length(const char *text) {
    return text[0] == '\\' && text[1] == 'n' ? 2 : text[0] == '\n';
}

void overlay_strip(Overlay *overlay, float x, float y, const char *text, size_t count,
                   vec4s color) {
    const float half = (float)count * overlay->glyph_width / 2, edge = 2 * overlay->dot;
    overlay_box(overlay, x - half - edge, y, 2 * (half + edge), overlay->line_height,
                (vec4s){{0, 0, 0, 0.55F * color.w}});
    overlay_text(overlay, x - half, y, text, count, color);
}

float overlay_caption(Overlay *overlay, float x, float y, const char *text, vec4s color) {
    float height = 0;
    for (int line = 0; *text && line < MOST_CAPTION_LINES; line++) {
        const char *end = text;
        size_t count = 0;
        for (; *end && !break_length(end) && count < MOST_CAPTION_COLUMNS; count++)
            text_next_character(&end);
        overlay_strip(overlay, x, y + height, text, count, color);
        height += overlay->line_height;
        text = end + break_length(end);
    }
    return height;
}

void overlay_line(Overlay *overlay, vec2s from, vec2s to, vec4s color) {
    const vec2s way = glms_vec2_sub(to, from), size = {{overlay->width, overlay->height}};
    float first = 0, last = 1;
    for (int axis = 0; axis < 2; axis++) {
        const float enters = -from.raw[axis] / way.raw[axis],
                    leaves = (size.raw[axis] - from.raw[axis]) / way.raw[axis];
        first = fmaxf(first, fminf(enters, leaves));
        last = fminf(last, fmaxf(enters, leaves));
    }
    const float length = fminf(glms_vec2_norm(way) * (last - first), size.x + size.y);
    const int dots = length > 0 ? (int)(length / overlay->dot / 2) + 1 : 0;
    for (int i = 0; i < dots; i++) {
        const vec2s at = glms_vec2_lerp(from, to, glm_lerp(first, last, (float)i / (float)dots));
        overlay_box(overlay, at.x, at.y, overlay->dot, overlay->dot, color);
    }
}

void overlay_playback(Overlay *overlay, wisp_hud *hud, wisp_playback playback,
                      const wisp_screen *screen, const wisp_element *element) {
    wisp_picture picture;
    wisp_make_picture(hud, playback, screen, element, &picture);
    MUST_PUSH(overlay->pictures, picture);
}

void overlay_draw(const Overlay *overlay, wisp_renderer *renderer) {
    const int32_t viewport[] = {0, 0, (int32_t)overlay->width, (int32_t)overlay->height};
    wisp_draw_2d(renderer, viewport, overlay->pictures.items, overlay->pictures.count);
}
