// Text and boxes over the picture, gathered for one wisp_draw_2d.
#ifndef ENGINE_VIEW_OVERLAY_H
#define ENGINE_VIEW_OVERLAY_H

#include "engine/base/memory.h"

#include <cglm/struct.h>
#include <wisp/renderer.h>

#define FONT_FILE "ui/font.png"

// Places and sizes are in pixels from the top left.
typedef struct Overlay {
    wisp_sprite font; // Latin-1 from the space on, sixteen glyphs to a row
    float width, height;
    float dot; // one pixel of the font
    float glyph_width, line_height;
    ARRAY(wisp_picture) pictures;
} Overlay;

// Empties it, and picks a text size that suits the picture's.
void overlay_begin(Overlay *overlay, int32_t width, int32_t height);

void overlay_box(Overlay *overlay, float x, float y, float width, float height, vec4s color);
// At most `limit` characters, on one line.
void overlay_text(Overlay *overlay, float x, float y, const char *text, size_t limit, vec4s color);

size_t count_characters(const char *text);
// The text after that many characters, or its end.
const char *skip_characters(const char *text, size_t count);

#endif
