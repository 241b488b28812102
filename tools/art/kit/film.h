// Pictures while they are being drawn, and saving them. Any failure ends the program.
#ifndef TOOLS_ART_KIT_FILM_H
#define TOOLS_ART_KIT_FILM_H

#include "encoders/aseprite.h"
#include "tools/art/kit/math.h"

// Premultiplied, from 0 to 1. Colour beyond the alpha is light, which adds to what is beneath.
typedef vec4s Paint;

static inline Paint tinted(vec3s color, float alpha) {
    return glms_vec4_scale(glms_vec4(color, 1), glm_clamp_zo(alpha));
}

static inline Paint opaque(vec3s color) {
    return glms_vec4(color, 1);
}

static inline Paint glowing(vec3s light) {
    return glms_vec4(light, 0);
}

static inline Paint over(Paint top, Paint bottom) {
    return glms_vec4_add(top, glms_vec4_scale(bottom, 1 - top.w));
}

// A view of one of a film's images, top row first.
typedef struct Image {
    int32_t width, height;
    Paint *pixels;
} Image;

// Outside the image, the first is clear and the second does nothing.
Paint image_at(Image image, int32_t x, int32_t y);
void image_put(Image image, int32_t x, int32_t y, Paint paint);

// One point of a picture: x and y run from -1 to 1, y upward, and the phase from 0 to 1.
typedef Paint Painter(float x, float y, float phase);

void image_paint(Image image, Painter *paint, float phase);
// Makes each pixel opaque or clear.
void image_harden(Image image);
// Hardens it, and draws a line one pixel wide around it.
void image_outline(Image image, vec3s color);

typedef struct Film {
    int32_t width, height;
    ARRAY(Image) images;
    ARRAY(uint32_t) delays_ms;
    uint32_t plays; // 0 is endless
} Film;

// A clear image at the film's end.
Image film_add(Film *film, uint32_t delay_ms);
// Adds `count` images, with the phase going once round.
void film_paint(Film *film, Painter *paint, uint32_t count, uint32_t delay_ms);

// These free the film or the bytes.
void film_save(Film *film, const char *path, Encoder *encode);
void film_save_aseprite(Film *film, const char *path, const AsepritePlan *plan);
void save_bytes(Writer *bytes, const char *path);

// Zeroed.
void *allocate(size_t count, size_t size);
void insist(bool holds, const char *complaint);

#endif
