// Characters cast in gold: the HUD's digits, and the signs over doors.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"

#include <string.h>

enum { WIDTH = 20, HEIGHT = 28 };

// Lines through points on a grid of 7 by 9, each written as its x and then its y from the top.
// A comma ends one line and begins the next.
static const char *const STROKES[] = {
    ['0'] = "10 50 61 67 58 18 07 01 10",
    ['1'] = "11 30 38,18 58",
    ['2'] = "01 10 50 61 63 07 08 68",
    ['3'] = "01 10 50 61 63 54 34,54 65 67 58 18 07",
    ['4'] = "58 50 40 05 06 66",
    ['5'] = "60 00 04 13 53 64 67 58 18 07",
    ['6'] = "50 20 02 07 18 58 67 65 54 04",
    ['7'] = "01 00 60 61 28",
    ['8'] = "14 03 01 10 50 61 63 54 14 05 07 18 58 67 65 54",
    ['9'] = "18 48 66 61 50 10 01 03 14 64",
    ['/'] = "50 18",
    ['A'] = "08 03 20 40 63 68,05 65",
    ['C'] = "61 50 10 01 07 18 58 67",
    ['D'] = "00 40 62 66 48 08 00",
    ['E'] = "60 00 08 68,04 44",
    ['G'] = "61 50 10 01 07 18 58 67 64 44",
    ['L'] = "00 08 68",
    ['N'] = "08 00 68 60",
    ['P'] = "08 00 50 61 64 55 05",
    ['R'] = "08 00 50 61 63 54 04,34 68",
    ['T'] = "00 60,30 38",
    ['Y'] = "00 01 34 61 60,34 38",
};

static float distance_to_strokes(const char *strokes, float x, float y) {
    float distance = INFINITY;
    for (const char *at = strokes; at[2]; at += 3) {
        vec2s ends[2];
        for (int i = 0; i < 2; i++)
            ends[i] = V2(4.6F + 1.7F * (float)(at[3 * i] - '0'),
                         4.5F + 2.25F * (float)(at[3 * i + 1] - '0'));
        if (at[2] == ' ')
            distance = fminf(distance, distance_to_line(V2(x, y), ends[0], ends[1]));
    }
    return distance;
}

static FloatColor paint_character(const char *strokes, float x, float y) {
    static const uint32_t gold[] = {0x5c2c0c, 0xb06c1c, 0xe8b040, 0xffe490, 0xfffce8};
    const float distance = distance_to_strokes(strokes, x, y);
    const float bevel = distance_to_strokes(strokes, x - 0.4F, y - 0.6F) - distance;
    const float light = 0.82F - 0.5F * y / HEIGHT + 0.5F * bevel * smoothstep(0.4F, 1.5F, distance);
    const float edge = fminf(distance, distance_to_strokes(strokes, x - 0.6F, y - 1));
    return over(with_alpha(GRADIENT(gold, light), 2.8F - distance),
                with_alpha(hex(0x180a10), 4 - edge));
}

// Each character is WIDTH by HEIGHT pixels, times `zoom`.
static void save_row(const char *text, int32_t zoom, const char *path) {
    AnimationClip clip = {.width = zoom * WIDTH * (int32_t)strlen(text), .height = zoom * HEIGHT};
    const FloatCanvas canvas = clip_add_frame(&clip, 0);
    for (int32_t y = 0; y < canvas.height; y++)
        for (int32_t x = 0; x < canvas.width; x++)
            canvas_blend(canvas, x, y,
                         paint_character(STROKES[(size_t)text[x / (zoom * WIDTH)]],
                                         (x % (zoom * WIDTH) + 0.5F) / zoom, (y + 0.5F) / zoom));
    clip_save(&clip, path, encode_png);
}

void draw_lettering(void) {
    save_row("0123456789/", 1, "gfx/hud/digits.png");
    save_row("GALLERY", 2, "gfx/signs/gallery.png");
    save_row("CRYPT", 2, "gfx/signs/crypt.png");
    save_row("GARDEN", 2, "gfx/signs/garden.png");
}
