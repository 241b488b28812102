#include "tools/art/kit/film.h"

#include <stdio.h>
#include <stdlib.h>

void insist(bool holds, const char *complaint) {
    if (!holds) {
        fprintf(stderr, "draw-art: %s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(MAX(count, 1), size);
    insist(memory, "out of memory");
    return memory;
}

static bool is_inside(Image image, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < image.width && y < image.height;
}

Paint image_at(Image image, int32_t x, int32_t y) {
    return is_inside(image, x, y) ? image.pixels[y * image.width + x] : glms_vec4_zero();
}

void image_put(Image image, int32_t x, int32_t y, Paint paint) {
    if (is_inside(image, x, y))
        image.pixels[y * image.width + x] = over(paint, image_at(image, x, y));
}

void image_paint(Image image, Painter *paint, float phase) {
    for (int32_t y = 0; y < image.height; y++)
        for (int32_t x = 0; x < image.width; x++)
            image_put(image, x, y,
                      paint((2 * (float)x + 1) / (float)image.width - 1,
                            1 - (2 * (float)y + 1) / (float)image.height, phase));
}

void image_harden(Image image) {
    for (Paint *pixel = image.pixels; pixel < image.pixels + image.width * image.height; pixel++)
        *pixel = glms_vec4_scale(*pixel, pixel->w < 0.45F ? 0 : 1 / pixel->w);
}

void image_outline(Image image, vec3s color) {
    image_harden(image);
    bool *is_line = allocate((size_t)image.width * image.height, sizeof *is_line);
    for (int32_t y = 0; y < image.height; y++)
        for (int32_t x = 0; x < image.width; x++)
            is_line[y * image.width + x] =
                image_at(image, x, y).w == 0 &&
                (image_at(image, x - 1, y).w > 0 || image_at(image, x + 1, y).w > 0 ||
                 image_at(image, x, y - 1).w > 0 || image_at(image, x, y + 1).w > 0);
    for (int32_t i = 0; i < image.width * image.height; i++)
        if (is_line[i])
            image.pixels[i] = opaque(color);
    free(is_line);
}

Image film_add(Film *film, uint32_t delay_ms) {
    const Image image = {film->width, film->height,
                         allocate((size_t)film->width * film->height, sizeof(Paint))};
    insist(ARRAY_PUSH(film->images, image) && ARRAY_PUSH(film->delays_ms, delay_ms),
           "out of memory");
    return image;
}

void film_paint(Film *film, Painter *paint, uint32_t count, uint32_t delay_ms) {
    for (uint32_t i = 0; i < count; i++)
        image_paint(film_add(film, delay_ms), paint, (float)i / (float)count);
}

static uint8_t to_byte(float value) {
    return (uint8_t)lroundf(value * 255);
}

// Files have straight alpha, so light gets the least alpha that can carry it.
static Rgba to_rgba(Paint paint) {
    paint = glms_vec4_clamp(paint, 0, 1);
    const float alpha = glms_vec4_max(paint);
    if (to_byte(alpha) < 2)
        return (Rgba){0};
    // A faint pixel needs few levels of colour, and the file is far smaller without the rest.
    const float levels = alpha > 0.5F ? 255 : alpha > 0.2F ? 85 : alpha > 0.06F ? 51 : 15;
    uint8_t rgb[3];
    for (int i = 0; i < 3; i++)
        rgb[i] = to_byte(roundf(paint.raw[i] / alpha * levels) / levels);
    return (Rgba){rgb[0], rgb[1], rgb[2], to_byte(alpha)};
}

void save_bytes(Writer *bytes, const char *path) {
    FILE *stream = bytes->failed ? NULL : fopen(path, "wb");
    bool saved = stream && fwrite(bytes->data, 1, bytes->size, stream) == bytes->size;
    saved = stream && fclose(stream) == 0 && saved;
    if (!saved) {
        fprintf(stderr, "draw-art: cannot write %s\n", path);
        exit(EXIT_FAILURE);
    }
    printf("%8zu bytes  %s\n", bytes->size, path);
    writer_free(bytes);
}

// With the encoder, or else as Aseprite's.
static void save(Film *film, const char *path, Encoder *encode, const AsepritePlan *plan) {
    const size_t area = (size_t)film->width * film->height, count = film->images.count;
    Rgba *pixels = allocate(area * count, sizeof *pixels);
    for (size_t image = 0; image < count; image++) {
        for (size_t i = 0; i < area; i++)
            pixels[image * area + i] = to_rgba(film->images.items[image].pixels[i]);
        free(film->images.items[image].pixels);
    }
    const Animation animation = {film->width, film->height,          (uint32_t)count,
                                 pixels,      film->delays_ms.items, film->plays};
    Writer bytes = {0};
    if (encode)
        encode(&bytes, &animation);
    else
        encode_aseprite(&bytes, &animation, plan);
    save_bytes(&bytes, path);
    free(pixels);
    free(film->images.items);
    free(film->delays_ms.items);
}

void film_save(Film *film, const char *path, Encoder *encode) {
    save(film, path, encode, NULL);
}

void film_save_aseprite(Film *film, const char *path, const AsepritePlan *plan) {
    save(film, path, NULL, plan);
}
