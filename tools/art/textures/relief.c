#include "tools/art/textures/relief.h"

#include "tools/art/kit/checked.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/noise.h"

#include <stdlib.h>

float tiling_noise(float u, float v, float across, float down, int octaves) {
    return periodic_noise(V3(u * across + 0.3F, v * down + 0.6F, across + 0.4F),
                          V3(across, down, 0), octaves);
}

static float height_at(const ReliefTexel *texels, FloatCanvas canvas, int32_t x, int32_t y) {
    return texels[(y + canvas.height) % canvas.height * canvas.width +
                  (x + canvas.width) % canvas.width]
        .height;
}

// The light comes from above and a little to the left, and less of it reaches the hollows.
static float light_at(const ReliefTexel *texels, FloatCanvas canvas, int32_t x, int32_t y) {
    const float height = height_at(texels, canvas, x, y);
    const vec3s normal = glms_vec3_normalize(V3(height_at(texels, canvas, x - 1, y) - height,
                                                height_at(texels, canvas, x, y - 1) - height, 1));
    float depression = 0;
    for (int32_t i = 0; i < 25; i++)
        depression +=
            (height_at(texels, canvas, x + 2 * (i % 5 - 2), y + 2 * (i / 5 - 2) - 1) - height) / 25;
    return (0.42F + 0.74F * glms_vec3_dot(normal, V3(-0.33F, -0.53F, 0.78F))) *
           glm_clamp(1 - 0.13F * depression, 0.5F, 1.08F);
}

void save_relief(const char *name, int32_t width, int32_t height, ReliefFunction *surface) {
    enum { LEVELS = 85 }; // of each channel; more would only make the file larger
    AnimationClip clip = {.width = width, .height = height};
    const FloatCanvas canvas = clip_add_frame(&clip, 0);
    ReliefTexel *texels = allocate((size_t)width * height, sizeof *texels);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            texels[y * width + x] = surface((x + 0.5F) / width, (y + 0.5F) / height);
    for (int32_t i = 0; i < width * height; i++) {
        const vec3s color =
            times(texels[i].color, LEVELS * light_at(texels, canvas, i % width, i / width));
        if (!texels[i].is_hole)
            canvas.pixels[i] = opaque(
                glms_vec3_divs(V3(roundf(color.x), roundf(color.y), roundf(color.z)), LEVELS));
    }
    char *path = text_format("textures/wisp/%s.png", name);
    exit_unless(path, "out of memory");
    clip_save(&clip, path, encode_png);
    free(path);
    free(texels);
}
