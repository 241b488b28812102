#include "tools/art/kit/clip.h"

#include "tools/art/kit/checked.h"

#include <stdlib.h>

FloatCanvas clip_add_frame(AnimationClip *clip, uint32_t delay_ms) {
    const FloatCanvas canvas = {clip->width, clip->height,
                                allocate((size_t)clip->width * clip->height, sizeof(FloatColor))};
    exit_unless(ARRAY_PUSH(clip->frames, canvas) && ARRAY_PUSH(clip->delays_ms, delay_ms),
                "out of memory");
    return canvas;
}

void clip_paint(AnimationClip *clip, PaintFunction *paint, uint32_t count, uint32_t delay_ms) {
    for (uint32_t i = 0; i < count; i++)
        canvas_paint(clip_add_frame(clip, delay_ms), paint, (float)i / (float)count);
}

static uint8_t to_byte(float value) {
    return (uint8_t)lroundf(value * 255);
}

// Files have straight alpha, which cannot express additive light. A pixel therefore gets the least
// alpha at which its brightest channel still fits.
static Rgba to_rgba(FloatColor color) {
    color = glms_vec4_clamp(color, 0, 1);
    const float alpha = glms_vec4_max(color);
    if (to_byte(alpha) < 2)
        return (Rgba){0};
    // A faint pixel needs few levels of colour, and the file is far smaller without the rest.
    const float levels = alpha > 0.5F ? 255 : alpha > 0.2F ? 85 : alpha > 0.06F ? 51 : 15;
    uint8_t rgb[3];
    for (int i = 0; i < 3; i++)
        rgb[i] = to_byte(roundf(color.raw[i] / alpha * levels) / levels);
    return (Rgba){rgb[0], rgb[1], rgb[2], to_byte(alpha)};
}

// Writes an Aseprite file by `plan` if `encode` is null.
static void save(AnimationClip *clip, const char *path, Encoder *encode, const AsepritePlan *plan) {
    const size_t area = (size_t)clip->width * clip->height, count = clip->frames.count;
    Rgba *pixels = allocate(area * count, sizeof *pixels);
    for (size_t frame = 0; frame < count; frame++) {
        for (size_t i = 0; i < area; i++)
            pixels[frame * area + i] = to_rgba(clip->frames.items[frame].pixels[i]);
        free(clip->frames.items[frame].pixels);
    }
    const Animation animation = {clip->width, clip->height,          (uint32_t)count,
                                 pixels,      clip->delays_ms.items, clip->plays};
    Writer bytes = {0};
    if (encode)
        encode(&bytes, &animation);
    else
        encode_aseprite(&bytes, &animation, plan);
    save_bytes(&bytes, path);
    free(pixels);
    free(clip->frames.items);
    free(clip->delays_ms.items);
}

void clip_save(AnimationClip *clip, const char *path, Encoder *encode) {
    save(clip, path, encode, NULL);
}

void clip_save_aseprite(AnimationClip *clip, const char *path, const AsepritePlan *plan) {
    save(clip, path, NULL, plan);
}
