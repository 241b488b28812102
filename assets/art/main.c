#include "assets/art/art.h"
#include "common/array.h"

#include <stdio.h>
#include <stdlib.h>

static const struct Piece {
    const char *file;
    Painter *paint;
    Encoder *encode;
    int32_t width, height;
    uint32_t count, delay_ms;
} PIECES[] = {
    {"gfx/samples/flame.apng", paint_flame, encode_png, 96, 160, 20, 45},
    {"gfx/samples/crystal.gif", paint_crystal, encode_gif, 40, 64, 24, 60},
    {"gfx/samples/wisp.webp", paint_wisp, encode_webp, 128, 128, 24, 70},
    {"gfx/samples/smoke.spr", paint_smoke, encode_spr, 48, 80, 12, 160},
};

static uint8_t to_byte(float value) {
    return (uint8_t)lroundf(glm_clamp_zo(value) * 255);
}

static void paint_image(const struct Piece *piece, float phase, Rgba *pixels) {
    for (int32_t y = 0; y < piece->height; y++) {
        for (int32_t x = 0; x < piece->width; x++) {
            const vec4s color = piece->paint((2 * (float)x + 1) / (float)piece->width - 1,
                                             1 - (2 * (float)y + 1) / (float)piece->height, phase);
            const Rgba pixel = {to_byte(color.x), to_byte(color.y), to_byte(color.z),
                                to_byte(color.w)};
            *pixels++ = pixel.a ? pixel : (Rgba){0};
        }
    }
}

static bool save(const char *folder, const char *file, Encoder *encode,
                 const Animation *animation) {
    Writer bytes = {0};
    encode(&bytes, animation);
    char *path = text_format("%s/%s", folder, file);
    FILE *stream = path && !bytes.failed ? fopen(path, "wb") : NULL;
    bool saved = stream && fwrite(bytes.data, 1, bytes.size, stream) == bytes.size;
    saved = stream && fclose(stream) == 0 && saved;
    fprintf(saved ? stdout : stderr, "%s %s/%s\n", saved ? "wrote" : "cannot write", folder, file);
    free(path);
    writer_free(&bytes);
    return saved;
}

static bool draw_piece(const char *folder, const struct Piece *piece) {
    const size_t area = (size_t)piece->width * piece->height;
    Rgba *pixels = calloc(area * piece->count, sizeof *pixels);
    uint32_t *delays = calloc(piece->count, sizeof *delays);
    bool saved = pixels && delays;
    for (uint32_t i = 0; saved && i < piece->count; i++) {
        paint_image(piece, (float)i / (float)piece->count, pixels + i * area);
        delays[i] = piece->delay_ms;
    }
    const Animation animation = {piece->width, piece->height, piece->count, pixels, delays, 0};
    saved = saved && save(folder, piece->file, piece->encode, &animation);
    free(pixels);
    free(delays);
    return saved;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: draw-art ASSETS_FOLDER\n", stderr);
        return 2;
    }
    static Rgba font[FONT_WIDTH * FONT_HEIGHT];
    draw_font(font);
    bool saved = save(argv[1], "ui/font.png", encode_png,
                      &(Animation){FONT_WIDTH, FONT_HEIGHT, 1, font, NULL, 0});
    for (size_t i = 0; i < COUNT_OF(PIECES); i++)
        saved &= draw_piece(argv[1], &PIECES[i]);
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}
