// The console's font, white on clear: Latin-1 from the space on, sixteen glyphs to a row. The
// editor's panel has it in four more sizes.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"

enum { CELL_WIDTH = 6, CELL_HEIGHT = 12, CAPITAL_TOP = 2, UNKNOWN = 127, FIRST_ACCENTED = 192 };
enum { FONT_WIDTH = 16 * CELL_WIDTH, FONT_HEIGHT = 14 * CELL_HEIGHT };

// Each glyph is rows of five dots, from the top of a capital down. An eighth and ninth row lie
// below the baseline.
static const char *const GLYPHS[] = {
    [' '] = "",
    ['!'] = "..#.. ..#.. ..#.. ..#.. ..#.. ..... ..#..",
    ['"'] = ".#.#. .#.#. .#.#.",
    ['#'] = ".#.#. .#.#. ##### .#.#. ##### .#.#. .#.#.",
    ['$'] = "..#.. .#### #.#.. .###. ..#.# ####. ..#..",
    ['%'] = "##..# ##..# ...#. ..#.. .#... #..## #..##",
    ['&'] = ".##.. #..#. #.#.. .#... #.#.# #..#. .##.#",
    ['\''] = "..#.. ..#.. ..#..",
    ['('] = "...#. ..#.. .#... .#... .#... ..#.. ...#.",
    [')'] = ".#... ..#.. ...#. ...#. ...#. ..#.. .#...",
    ['*'] = "..... #.#.# .###. ##### .###. #.#.#",
    ['+'] = "..... ..#.. ..#.. ##### ..#.. ..#..",
    [','] = "..... ..... ..... ..... ..... .##.. ..#.. .#...",
    ['-'] = "..... ..... ..... #####",
    ['.'] = "..... ..... ..... ..... ..... .##.. .##..",
    ['/'] = "....# ....# ...#. ..#.. .#... #.... #....",
    ['0'] = ".###. #...# #..## #.#.# ##..# #...# .###.",
    ['1'] = "..#.. .##.. #.#.. ..#.. ..#.. ..#.. #####",
    ['2'] = ".###. #...# ....# ..##. .#... #.... #####",
    ['3'] = ".###. #...# ....# ..##. ....# #...# .###.",
    ['4'] = "...#. ..##. .#.#. #..#. ##### ...#. ...#.",
    ['5'] = "##### #.... ####. ....# ....# #...# .###.",
    ['6'] = ".###. #.... #.... ####. #...# #...# .###.",
    ['7'] = "##### ....# ...#. ...#. ..#.. ..#.. ..#..",
    ['8'] = ".###. #...# #...# .###. #...# #...# .###.",
    ['9'] = ".###. #...# #...# .#### ....# ....# .###.",
    [':'] = "..... .##.. .##.. ..... ..... .##.. .##..",
    [';'] = "..... .##.. .##.. ..... ..... .##.. ..#.. .#...",
    ['<'] = "....# ...#. ..#.. .#... ..#.. ...#. ....#",
    ['='] = "..... ..... ##### ..... #####",
    ['>'] = "#.... .#... ..#.. ...#. ..#.. .#... #....",
    ['?'] = ".###. #...# ....# ...#. ..#.. ..... ..#..",
    ['@'] = ".###. #...# #.### #.#.# #.### #.... .####",
    ['A'] = ".###. #...# #...# ##### #...# #...# #...#",
    ['B'] = "####. #...# #...# ####. #...# #...# ####.",
    ['C'] = ".###. #...# #.... #.... #.... #...# .###.",
    ['D'] = "####. #...# #...# #...# #...# #...# ####.",
    ['E'] = "##### #.... #.... ####. #.... #.... #####",
    ['F'] = "##### #.... #.... ####. #.... #.... #....",
    ['G'] = ".###. #...# #.... #..## #...# #...# .####",
    ['H'] = "#...# #...# #...# ##### #...# #...# #...#",
    ['I'] = ".###. ..#.. ..#.. ..#.. ..#.. ..#.. .###.",
    ['J'] = "..### ....# ....# ....# ....# #...# .###.",
    ['K'] = "#...# #..#. #.#.. ##... #.#.. #..#. #...#",
    ['L'] = "#.... #.... #.... #.... #.... #.... #####",
    ['M'] = "#...# ##.## #.#.# #.#.# #...# #...# #...#",
    ['N'] = "#...# ##..# ##..# #.#.# #..## #..## #...#",
    ['O'] = ".###. #...# #...# #...# #...# #...# .###.",
    ['P'] = "####. #...# #...# ####. #.... #.... #....",
    ['Q'] = ".###. #...# #...# #...# #...# #.#.# .###. ...##",
    ['R'] = "####. #...# #...# ####. #..#. #...# #...#",
    ['S'] = ".###. #...# #.... .###. ....# #...# .###.",
    ['T'] = "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
    ['U'] = "#...# #...# #...# #...# #...# #...# .###.",
    ['V'] = "#...# #...# #...# #...# .#.#. .#.#. ..#..",
    ['W'] = "#...# #...# #...# #.#.# #.#.# ##.## #...#",
    ['X'] = "#...# #...# .#.#. ..#.. .#.#. #...# #...#",
    ['Y'] = "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#..",
    ['Z'] = "##### ....# ...#. ..#.. .#... #.... #####",
    ['['] = ".###. .#... .#... .#... .#... .#... .###.",
    ['\\'] = "#.... #.... .#... ..#.. ...#. ....# ....#",
    [']'] = ".###. ...#. ...#. ...#. ...#. ...#. .###.",
    ['^'] = "..#.. .#.#. #...#",
    ['_'] = "..... ..... ..... ..... ..... ..... ..... #####",
    ['`'] = ".#... ..#.. ...#.",
    ['a'] = "..... ..... .###. ....# .#### #...# .####",
    ['b'] = "#.... #.... ####. #...# #...# #...# ####.",
    ['c'] = "..... ..... .#### #.... #.... #.... .####",
    ['d'] = "....# ....# .#### #...# #...# #...# .####",
    ['e'] = "..... ..... .###. #...# ##### #.... .####",
    ['f'] = "..### .#... ####. .#... .#... .#... .#...",
    ['g'] = "..... ..... .#### #...# #...# #...# .#### ....# .###.",
    ['h'] = "#.... #.... ####. #...# #...# #...# #...#",
    ['i'] = "..#.. ..... .##.. ..#.. ..#.. ..#.. .###.",
    ['j'] = "...#. ..... ..##. ...#. ...#. ...#. ...#. #..#. .##..",
    ['k'] = "#.... #.... #..#. #.#.. ###.. #..#. #...#",
    ['l'] = ".##.. ..#.. ..#.. ..#.. ..#.. ..#.. ...##",
    ['m'] = "..... ..... ####. #.#.# #.#.# #.#.# #.#.#",
    ['n'] = "..... ..... ####. #...# #...# #...# #...#",
    ['o'] = "..... ..... .###. #...# #...# #...# .###.",
    ['p'] = "..... ..... ####. #...# #...# #...# ####. #.... #....",
    ['q'] = "..... ..... .#### #...# #...# #...# .#### ....# ....#",
    ['r'] = "..... ..... #.##. ##..# #.... #.... #....",
    ['s'] = "..... ..... .#### #.... .###. ....# ####.",
    ['t'] = ".#... .#... ####. .#... .#... .#... ..###",
    ['u'] = "..... ..... #...# #...# #...# #...# .####",
    ['v'] = "..... ..... #...# #...# .#.#. .#.#. ..#..",
    ['w'] = "..... ..... #...# #...# #.#.# #.#.# .#.#.",
    ['x'] = "..... ..... #...# .#.#. ..#.. .#.#. #...#",
    ['y'] = "..... ..... #...# #...# #...# #...# .#### ....# .###.",
    ['z'] = "..... ..... ##### ...#. ..#.. .#... #####",
    ['{'] = "...## ..#.. ..#.. ##... ..#.. ..#.. ...##",
    ['|'] = "..#.. ..#.. ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
    ['}'] = "##... ..#.. ..#.. ...## ..#.. ..#.. ##...",
    ['~'] = "..... ..... .#... #.#.# ...#.",
    [UNKNOWN] = "##### #...# #...# #...# #...# #...# #####",
};

// The letters of Latin-1 from 192 on, each as a plain letter and a mark. A ? has no glyph.
static const char PLAIN_LETTERS[] =
    "AAAAAA?CEEEEIIII?NOOOOOx?UUUUY??aaaaaa?ceeeeiiii?nooooo??uuuuy?y";
static const char MARKS[] = "`'^~:o ,`'^:`'^: ~`'^~:  `'^:'  `'^~:o ,`'^:`'^: ~`'^~:  `'^:' :";

static const char *const MARK_GLYPHS[] = {
    [' '] = "",
    ['`'] = ".#... ..#..",
    ['\''] = "...#. ..#..",
    ['^'] = "..#.. .#.#.",
    ['~'] = ".##.# #..#.",
    [':'] = ".#.#.",
    ['o'] = ".###. .#.#.",
    [','] = "..#.. .##..",
};

static void stamp(FloatColor *cell, const char *dots, size_t top) {
    for (size_t i = 0; dots[i]; i++)
        if (dots[i] == '#')
            cell[(top + i / CELL_WIDTH) * FONT_WIDTH + i % CELL_WIDTH] = glms_vec4_one();
}

static void stamp_accented(FloatColor *cell, uint8_t letter, uint8_t mark) {
    const size_t dot_rows = letter == 'i' ? 2 : 0; // the accent replaces the dot of an i
    stamp(cell, GLYPHS[letter] + dot_rows * CELL_WIDTH, CAPITAL_TOP + dot_rows);
    stamp(cell, MARK_GLYPHS[mark], mark == ',' ? CAPITAL_TOP + 7 : letter >= 'a');
}

typedef struct FontPen {
    float scale, width; // both in pixels
    const char *file;
} FontPen;

static bool has_dot(const FloatColor *cell, int x, int y) {
    return x >= 0 && x < CELL_WIDTH && y >= 0 && y < CELL_HEIGHT && cell[y * FONT_WIDTH + x].w > 0;
}

// The stems and the bars must fall on whole pixels, which at a scale of 1.5 takes moving the bar in
// the middle of a capital.
static vec2s dot_center(const FontPen *pen, int x, int y) {
    const float middle = pen->scale == 1.5F ? 0.5F : pen->scale / 2;
    const float down = (float)y * pen->scale;
    return (vec2s){{(float)x * pen->scale + middle + floorf(pen->scale / 2 + 0.25F),
                    (y == CAPITAL_TOP + 3 ? floorf(down) : down) + middle}};
}

// A line joins each dot to its neighbours, but cuts no corner that other lines already turn.
static float distance_to_glyph(const FloatColor *cell, const FontPen *pen, vec2s point) {
    static const int STEPS[][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    float nearest = INFINITY;
    for (int dot = 0; dot < CELL_WIDTH * CELL_HEIGHT; dot++) {
        const int x = dot % CELL_WIDTH, y = dot / CELL_WIDTH;
        if (has_dot(cell, x, y))
            nearest = fminf(nearest, glms_vec2_distance(point, dot_center(pen, x, y)));
        for (size_t i = 0; has_dot(cell, x, y) && i < COUNT_OF(STEPS); i++) {
            const int to_x = x + STEPS[i][0], to_y = y + STEPS[i][1];
            if (has_dot(cell, to_x, to_y) &&
                (to_x == x || to_y == y || has_dot(cell, to_x, y) == has_dot(cell, x, to_y)))
                nearest = fminf(nearest, distance_to_line(point, dot_center(pen, x, y),
                                                          dot_center(pen, to_x, to_y)));
        }
    }
    return nearest;
}

// The panel's larger fonts are the same glyphs, drawn with a round pen.
static void draw_stroked(const FloatColor *dots, const FontPen *pen) {
    const int32_t across = (int32_t)(CELL_WIDTH * pen->scale),
                  down = (int32_t)(CELL_HEIGHT * pen->scale);
    AnimationClip clip = {.width = FONT_WIDTH / CELL_WIDTH * across,
                          .height = FONT_HEIGHT / CELL_HEIGHT * down};
    const FloatCanvas canvas = clip_add_frame(&clip, 0);
    for (int32_t y = 0; y < clip.height; y++) {
        for (int32_t x = 0; x < clip.width; x++) {
            const int32_t cell = y / down * CELL_HEIGHT * FONT_WIDTH + x / across * CELL_WIDTH;
            const vec2s point = {{(float)(x % across) + 0.5F, (float)(y % down) + 0.5F}};
            const float distance = distance_to_glyph(dots + cell, pen, point);
            canvas_blend(canvas, x, y,
                         with_alpha(glms_vec3_one(), pen->width / 2 + 0.5F - distance));
        }
    }
    clip_save(&clip, pen->file, encode_png);
}

// A disc and a triangle that points right, side by side.
static void draw_shapes(void) {
    enum { SIDE = 32 };
    AnimationClip clip = {.width = 2 * SIDE, .height = SIDE};
    const FloatCanvas canvas = clip_add_frame(&clip, 0);
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            const float across = (float)x + 0.5F - SIDE / 2.0F,
                        down = (float)y + 0.5F - SIDE / 2.0F;
            const float inside = fminf(across + 10, (13 - across - 1.7F * fabsf(down)) / 2);
            canvas_blend(canvas, x, y,
                         with_alpha(glms_vec3_one(), SIDE / 2.0F + 0.3F - hypotf(across, down)));
            canvas_blend(canvas, SIDE + x, y, with_alpha(glms_vec3_one(), inside + 0.5F));
        }
    }
    clip_save(&clip, "ui/shapes.png", encode_png);
}

void draw_font(void) {
    static const FontPen PENS[] = {{1.5F, 1.25F, "ui/font-9.png"},
                                   {2, 1.8F, "ui/font-12.png"},
                                   {3, 2.5F, "ui/font-18.png"},
                                   {4, 3.2F, "ui/font-24.png"}};
    AnimationClip clip = {.width = FONT_WIDTH, .height = FONT_HEIGHT};
    FloatColor *pixels = clip_add_frame(&clip, 0).pixels;
    for (size_t code = ' '; code < 256; code++) {
        FloatColor *cell =
            pixels + (code - ' ') / 16 * CELL_HEIGHT * FONT_WIDTH + code % 16 * CELL_WIDTH;
        if (code >= FIRST_ACCENTED && PLAIN_LETTERS[code - FIRST_ACCENTED] != '?')
            stamp_accented(cell, (uint8_t)PLAIN_LETTERS[code - FIRST_ACCENTED],
                           (uint8_t)MARKS[code - FIRST_ACCENTED]);
        else
            stamp(cell, GLYPHS[code < UNKNOWN ? code : UNKNOWN], CAPITAL_TOP);
    }
    for (size_t i = 0; i < COUNT_OF(PENS); i++)
        draw_stroked(pixels, &PENS[i]);
    clip_save(&clip, "ui/font.png", encode_png);
    draw_shapes();
}
