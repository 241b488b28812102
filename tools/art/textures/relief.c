#include "tools/art/textures/relief.h"

#include "tools/art/kit/noise.h"

#include <stdlib.h>

float grain(float u, float v, float across, float down, int octaves) {
    return looped_noise(V3(u * across + 0.3F, v * down + 0.6F, across + 0.4F), V3(across, down, 0),
                        octaves);
}

static float height_at(const Texel *texels, Image image, int32_t x, int32_t y) {
    return texels[(y + image.height) % image.height * image.width + (x + image.width) % image.width]
        .height;
}

// From above and a little to the left, and less in the hollows.
static float light_at(const Texel *texels, Image image, int32_t x, int32_t y) {
    const float own = height_at(texels, image, x, y);
    const vec3s normal = glms_vec3_normalize(
        V3(height_at(texels, image, x - 1, y) - own, height_at(texels, image, x, y - 1) - own, 1));
    float sunk = 0;
    for (int32_t i = 0; i < 25; i++)
        sunk += (height_at(texels, image, x + 2 * (i % 5 - 2), y + 2 * (i / 5 - 2) - 1) - own) / 25;
    return (0.42F + 0.74F * glms_vec3_dot(normal, V3(-0.33F, -0.53F, 0.78F))) *
           glm_clamp(1 - 0.13F * sunk, 0.5F, 1.08F);
}

void save_relief(const char *name, int32_t width, int32_t height, Surface *surface) {
    enum { LEVELS = 85 }; // of each colour; more would only make the file larger
    Film film = {.width = width, .height = height};
    const Image image = film_add(&film, 0);
    Texel *texels = allocate((size_t)width * height, sizeof *texels);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            texels[y * width + x] = surface((x + 0.5F) / width, (y + 0.5F) / height);
    for (int32_t i = 0; i < width * height; i++) {
        const vec3s color =
            times(texels[i].color, LEVELS * light_at(texels, image, i % width, i / width));
        if (!texels[i].is_hole)
            image.pixels[i] = opaque(
                glms_vec3_divs(V3(roundf(color.x), roundf(color.y), roundf(color.z)), LEVELS));
    }
    char *path = text_format("textures/wisp/%s.png", name);
    insist(path, "out of memory");
    film_save(&film, path, encode_png);
    free(path);
    free(texels);
}
