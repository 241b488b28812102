// A rose window of stained glass.
#include "tools/art/art.h"
#include "tools/art/kit/film.h"
#include "tools/art/kit/noise.h"

enum { SIZE = 256, PETALS = 12 };

// An opening in the stone.
typedef struct Light {
    float inward; // negative outside it
    uint32_t rim, middle, heart;
} Light;

// Turns a point into the upper half of the first of `count` equal sectors.
static vec2s folded(float x, float y, float count, float shift) {
    const float turn = (fraction(atan2f(y, x) / TURN * count + shift + 0.5F) - 0.5F) / count;
    return glms_vec2_scale(V2(wave(turn + 0.25F), fabsf(wave(turn))), hypotf(x, y));
}

static Light light_at(float x, float y) {
    const vec2s petal = folded(x, y, PETALS, 0), between = folded(x, y, PETALS, 0.5F),
                foil = folded(x, y, 6, 0);
    const float lancet =
        fminf(fminf(0.255F * petal.x - 0.014F - petal.y, petal.x - 0.29F),
              petal.x < 0.55F ? 1 : 0.23F - hypotf(petal.x - 0.55F, petal.y + 0.1F));
    const Light lights[] = {
        {fmaxf(0.095F - hypotf(foil.x - 0.155F, foil.y), 0.14F - hypotf(x, y)), 0xd82838, 0xff9828,
         0xfff0a8},
        {lancet, 0x2040c0, 0x3090f0, 0xb0f0f8},
        {0.125F - hypotf(between.x - 0.785F, between.y), 0x8028a8, 0xe83048, 0xffd048},
        {0.052F - hypotf(petal.x - 0.85F, petal.y), 0x20a060, 0xa0e868, 0xa0e868},
    };
    Light best = lights[0];
    for (size_t i = 1; i < COUNT_OF(lights); i++)
        best = lights[i].inward > best.inward ? lights[i] : best;
    return best;
}

static Paint paint_rose(float x, float y, float phase) {
    (void)phase;
    const Light light = light_at(x, y);
    const vec2s at = folded(x, y, PETALS, 0);
    const Cell pane = cell_at(15 * at.x, 15 * at.y, 0);
    const float lead = fminf(fminf(fabsf(light.inward - 0.03F), fabsf(light.inward - 0.072F)),
                             pane.border / 15 + 0.001F);
    const vec3s glass = hex(light.inward < 0.03F    ? light.rim
                            : light.inward < 0.072F ? light.middle
                                                    : light.heart);
    const float shine = (0.85F + 0.3F * pane.luck + 0.2F * noise(V3(9 * x, 9 * y, 0.5F), 1)) *
                        (0.4F + 0.6F * ease(0, 0.007F, lead));
    const float bevel =
        (light_at(x, y - 0.008F).inward - light.inward) / 0.008F * ease(-0.03F, 0, light.inward);
    const float roll = bell(hypotf(x, y) - 0.962F, 0.02F);
    const vec3s stone = times(hex(0x484440), 0.8F - 0.45F * bevel + 0.6F * roll);
    return tinted(mix(stone, times(glass, shine), ease(-0.004F, 0.004F, light.inward)),
                  (0.995F - hypotf(x, y)) * SIZE / 2);
}

void draw_rose(void) {
    Film film = {.width = SIZE, .height = SIZE};
    film_paint(&film, paint_rose, 1, 0);
    film_save(&film, "gfx/gallery/rose.png", encode_png);
}
