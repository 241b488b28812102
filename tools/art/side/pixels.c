#include "tools/art/side/pixels.h"

#include "tools/art/kit/noise.h"

#include <string.h>

void put_color(FloatCanvas canvas, int32_t x, int32_t y, uint32_t color) {
    canvas_blend(canvas, x, y, opaque(hex(color)));
}

void put_shade(FloatCanvas canvas, int32_t x, int32_t y, const ColorRamp *ramp, float light) {
    static const float dither[2][2] = {{-0.15F, 0.05F}, {0.15F, -0.05F}};
    int32_t count = 1;
    while (count < (int32_t)COUNT_OF(ramp->colors) && ramp->colors[count])
        count++;
    const int32_t index = (int32_t)floorf(light * (float)count + dither[y & 1][x & 1]);
    put_color(canvas, x, y, ramp->colors[CLAMP(index, 0, count - 1)]);
}

void put_stroke(FloatCanvas canvas, const ColorRamp *ramp, Stroke stroke) {
    const float max = fmaxf(stroke.from_radius, stroke.to_radius) + 1;
    const vec2s low = glms_vec2_subs(glms_vec2_minv(stroke.from, stroke.to), max);
    const vec2s high = glms_vec2_adds(glms_vec2_maxv(stroke.from, stroke.to), max);
    const vec2s run = glms_vec2_sub(stroke.to, stroke.from);
    for (int32_t y = (int32_t)low.y; y <= (int32_t)high.y; y++) {
        for (int32_t x = (int32_t)low.x; x <= (int32_t)high.x; x++) {
            const vec2s at = glms_vec2_sub(V2(x + 0.5F, y + 0.5F), stroke.from);
            const float fraction =
                glm_clamp_zo(glms_vec2_dot(at, run) / (glms_vec2_norm2(run) + 0.01F));
            const vec2s off =
                glms_vec2_divs(glms_vec2_sub(at, glms_vec2_scale(run, fraction)),
                               glm_lerp(stroke.from_radius, stroke.to_radius, fraction));
            if (glms_vec2_norm(off) <= 1)
                put_shade(canvas, x, y, ramp,
                          stroke.light - 0.3F * off.x - 0.25F * off.y +
                              stroke.grain * noise(V3(0.55F * x, 0.09F * y, 0.5F), 2));
        }
    }
}

void put_pattern(FloatCanvas canvas, int32_t left, int32_t top, const char *const *rows,
                 const char *letters, const uint32_t *colors) {
    for (int32_t y = 0; rows[y]; y++) {
        for (int32_t x = 0; rows[y][x]; x++) {
            const char *letter = strchr(letters, rows[y][x]);
            if (letter)
                put_color(canvas, left + x, top + y, colors[letter - letters]);
        }
    }
}
