// Aseprite's layer blend modes, numbered as in its files.
#ifndef SPRITES_FORMATS_BLEND_MODES_H
#define SPRITES_FORMATS_BLEND_MODES_H

#include "common/library_names.h"
#include "common/rgba.h"

typedef enum LayerMode {
    MODE_NORMAL,
    MODE_MULTIPLY,
    MODE_SCREEN,
    MODE_OVERLAY,
    MODE_DARKEN,
    MODE_LIGHTEN,
    MODE_COLOR_DODGE,
    MODE_COLOR_BURN,
    MODE_HARD_LIGHT,
    MODE_SOFT_LIGHT,
    MODE_DIFFERENCE,
    MODE_EXCLUSION,
    MODE_HUE,
    MODE_SATURATION,
    MODE_COLOR,
    MODE_LUMINOSITY,
    MODE_ADDITION,
    MODE_SUBTRACT,
    MODE_DIVIDE,
    MODE_COUNT,
} LayerMode;

// Multiplies two fractions whose unit is 255, and rounds the result.
static inline int multiply_255(int a, int b) {
    return (a * b + 127) / 255;
}

// Blends `above` over `below`, at an opacity from 0 to 255. All colours have straight alpha.
Rgba blend_pixel(Rgba below, Rgba above, LayerMode mode, int opacity);

#endif
