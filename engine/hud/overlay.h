// This folder is the 2D drawing that the view and the demo game share. During a frame they add
// text, boxes and sprites to one Overlay, which then goes to the renderer in a single wisp_draw_2d.
// elements.h keeps the sprites that the `draw` command has put on the screen.
#ifndef ENGINE_HUD_OVERLAY_H
#define ENGINE_HUD_OVERLAY_H

#include "engine/hud/font.h"

#include <cglm/struct.h>
#include <wisp/hud.h>

static const vec4s TEXT_BRIGHT = {{1, 1, 1, 1}}, TEXT_DIM = {{0.6F, 0.65F, 0.75F, 1}};
static const vec4s TEXT_ACCENT = {{0.5F, 0.85F, 1, 1}},
                   PANEL_COLOR = {{0.03F, 0.04F, 0.07F, 0.88F}};

// Places and sizes are in pixels from the top left.
typedef struct Overlay {
    wisp_sprite font;
    float width, height;
    float dot; // the size of one of the font's pixels
    float glyph_width, line_height;
    ARRAY(wisp_picture) pictures;
} Overlay;

// Empties the overlay, and picks a text size that suits a picture of this size.
void overlay_begin(Overlay *overlay, int32_t width, int32_t height);

void overlay_box(Overlay *overlay, float x, float y, float width, float height, vec4s color);
// Adds at most `limit` characters, on one line.
void overlay_text(Overlay *overlay, float x, float y, const char *text, size_t limit, vec4s color);

// Adds the first `count` characters, centred on x over a dark strip.
void overlay_strip(Overlay *overlay, float x, float y, const char *text, size_t count, vec4s color);
// Adds lines of text, each as such a strip, and returns their height. A line ends at
// a newline, or at the two characters \n, which is how maps write one.
float overlay_caption(Overlay *overlay, float x, float y, const char *text, vec4s color);
// Adds a dotted line, clipped to the picture.
void overlay_line(Overlay *overlay, vec2s from, vec2s to, vec4s color);
void overlay_playback(Overlay *overlay, wisp_hud *hud, wisp_playback playback,
                      const wisp_screen *screen, const wisp_element *element);
// Draws everything that was added since overlay_begin.
void overlay_draw(const Overlay *overlay, wisp_renderer *renderer);

#endif
