#ifndef COMMON_RGBA_H
#define COMMON_RGBA_H

#include <stdint.h>

// One pixel. Whether its alpha is straight or premultiplied is said where it is stored.
typedef struct Rgba {
    uint8_t r, g, b, a;
} Rgba;

static inline Rgba premultiplied(Rgba color) {
    return (Rgba){(uint8_t)((color.r * color.a + 127) / 255),
                  (uint8_t)((color.g * color.a + 127) / 255),
                  (uint8_t)((color.b * color.a + 127) / 255), color.a};
}

#endif
