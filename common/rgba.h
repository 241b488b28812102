#ifndef COMMON_RGBA_H
#define COMMON_RGBA_H

#include <stdint.h>

// One pixel. Whether its alpha is straight or premultiplied is said where it is stored.
typedef struct Rgba {
    uint8_t r, g, b, a;
} Rgba;

#endif
