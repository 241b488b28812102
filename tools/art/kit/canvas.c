#include "tools/art/kit/canvas.h"

#include "tools/art/kit/checked.h"

#include <stdlib.h>

static bool is_inside(FloatCanvas canvas, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < canvas.width && y < canvas.height;
}

FloatColor canvas_at(FloatCanvas canvas, int32_t x, int32_t y) {
    return is_inside(canvas, x, y) ? canvas.pixels[y * canvas.width + x] : glms_vec4_zero();
}

void canvas_blend(FloatCanvas canvas, int32_t x, int32_t y, FloatColor color) {
    if (is_inside(canvas, x, y))
        canvas.pixels[y * canvas.width + x] = over(color, canvas_at(canvas, x, y));
}

void canvas_paint(FloatCanvas canvas, PaintFunction *paint, float phase) {
    for (int32_t y = 0; y < canvas.height; y++)
        for (int32_t x = 0; x < canvas.width; x++)
            canvas_blend(canvas, x, y,
                         paint((2 * (float)x + 1) / (float)canvas.width - 1,
                               1 - (2 * (float)y + 1) / (float)canvas.height, phase));
}

void canvas_threshold_alpha(FloatCanvas canvas) {
    for (FloatColor *pixel = canvas.pixels; pixel < canvas.pixels + canvas.width * canvas.height;
         pixel++)
        *pixel = glms_vec4_scale(*pixel, pixel->w < 0.45F ? 0 : 1 / pixel->w);
}

void canvas_outline(FloatCanvas canvas, vec3s color) {
    canvas_threshold_alpha(canvas);
    bool *is_line = allocate((size_t)canvas.width * canvas.height, sizeof *is_line);
    for (int32_t y = 0; y < canvas.height; y++)
        for (int32_t x = 0; x < canvas.width; x++)
            is_line[y * canvas.width + x] =
                canvas_at(canvas, x, y).w == 0 &&
                (canvas_at(canvas, x - 1, y).w > 0 || canvas_at(canvas, x + 1, y).w > 0 ||
                 canvas_at(canvas, x, y - 1).w > 0 || canvas_at(canvas, x, y + 1).w > 0);
    for (int32_t i = 0; i < canvas.width * canvas.height; i++)
        if (is_line[i])
            canvas.pixels[i] = opaque(color);
    free(is_line);
}
