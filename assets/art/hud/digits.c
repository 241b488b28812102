// "0123456789/" in a row, cast in gold.
#include "assets/art/art.h"
#include "assets/art/kit/film.h"

enum { WIDTH = 20, HEIGHT = 28 };

// Lines through points on a grid of 7 by 9, each written as its x and then its y from the top.
// A comma lifts the pen.
static const char *const STROKES[] = {
    "10 50 61 67 58 18 07 01 10",
    "11 30 38,18 58",
    "01 10 50 61 63 07 08 68",
    "01 10 50 61 63 54 34,54 65 67 58 18 07",
    "58 50 40 05 06 66",
    "60 00 04 13 53 64 67 58 18 07",
    "50 20 02 07 18 58 67 65 54 04",
    "01 00 60 61 28",
    "14 03 01 10 50 61 63 54 14 05 07 18 58 67 65 54",
    "18 48 66 61 50 10 01 03 14 64",
    "50 18",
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

static Paint paint_digit(const char *strokes, float x, float y) {
    static const uint32_t gold[] = {0x5c2c0c, 0xb06c1c, 0xe8b040, 0xffe490, 0xfffce8};
    const float distance = distance_to_strokes(strokes, x, y);
    const float bevel = distance_to_strokes(strokes, x - 0.4F, y - 0.6F) - distance;
    const float light = 0.82F - 0.5F * y / HEIGHT + 0.5F * bevel * ease(0.4F, 1.5F, distance);
    const float edge = fminf(distance, distance_to_strokes(strokes, x - 0.6F, y - 1));
    return over(tinted(GRADIENT(gold, light), 2.8F - distance), tinted(hex(0x180a10), 4 - edge));
}

void draw_digits(void) {
    Film film = {.width = WIDTH * COUNT_OF(STROKES), .height = HEIGHT};
    const Image image = film_add(&film, 0);
    for (int32_t y = 0; y < image.height; y++)
        for (int32_t x = 0; x < image.width; x++)
            image_put(image, x, y,
                      paint_digit(STROKES[x / WIDTH], (float)(x % WIDTH) + 0.5F, (float)y + 0.5F));
    film_save(&film, "gfx/hud/digits.png", encode_png);
}
