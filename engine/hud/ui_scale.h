// The size of the editor's panel, which is laid out in units of one pixel at 960 x 540.
#ifndef ENGINE_HUD_UI_SCALE_H
#define ENGINE_HUD_UI_SCALE_H

#include <math.h>
#include <stdint.h>

enum { PANEL_UNITS = 280 }; // its width

// Returns the pixels in a unit: 1.5, or a whole number. The picture is then at least 800 x 480
// units, unless it has fewer pixels than that.
static inline float ui_scale(int32_t width, int32_t height) {
    const float most = fminf((float)width / 800, (float)height / 480);
    return most >= 1.5F && most < 2 ? 1.5F : fmaxf(floorf(most), 1);
}

#endif
