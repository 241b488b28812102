// A rose window of stained glass.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/noise.h"

enum { SIZE = 256, PETALS = 12 };

// An opening in the stone.
typedef struct GlassOpening {
    float inward; // the distance from its edge; negative outside it
    uint32_t rim, middle, center;
} GlassOpening;

// Turns a point into the upper half of the first of `count` equal sectors.
static vec2s fold_into_sector(float x, float y, float count, float shift) {
    const float turn = (fract(atan2f(y, x) / TURN * count + shift + 0.5F) - 0.5F) / count;
    return glms_vec2_scale(V2(sin_turns(turn + 0.25F), fabsf(sin_turns(turn))), hypotf(x, y));
}

static GlassOpening opening_at(float x, float y) {
    const vec2s petal = fold_into_sector(x, y, PETALS, 0),
                between = fold_into_sector(x, y, PETALS, 0.5F), foil = fold_into_sector(x, y, 6, 0);
    const float lancet =
        fminf(fminf(0.255F * petal.x - 0.014F - petal.y, petal.x - 0.29F),
              petal.x < 0.55F ? 1 : 0.23F - hypotf(petal.x - 0.55F, petal.y + 0.1F));
    const GlassOpening openings[] = {
        {fmaxf(0.095F - hypotf(foil.x - 0.155F, foil.y), 0.14F - hypotf(x, y)), 0xd82838, 0xff9828,
         0xfff0a8},
        {lancet, 0x2040c0, 0x3090f0, 0xb0f0f8},
        {0.125F - hypotf(between.x - 0.785F, between.y), 0x8028a8, 0xe83048, 0xffd048},
        {0.052F - hypotf(petal.x - 0.85F, petal.y), 0x20a060, 0xa0e868, 0xa0e868},
    };
    GlassOpening best = openings[0];
    for (size_t i = 1; i < COUNT_OF(openings); i++)
        best = openings[i].inward > best.inward ? openings[i] : best;
    return best;
}

static FloatColor paint_rose(float x, float y, float phase) {
    (void)phase;
    const GlassOpening opening = opening_at(x, y);
    const vec2s at = fold_into_sector(x, y, PETALS, 0);
    const VoronoiCell pane = voronoi_cell(15 * at.x, 15 * at.y, 0);
    const float lead = fminf(fminf(fabsf(opening.inward - 0.03F), fabsf(opening.inward - 0.072F)),
                             pane.border / 15 + 0.001F);
    const vec3s glass = hex(opening.inward < 0.03F    ? opening.rim
                            : opening.inward < 0.072F ? opening.middle
                                                      : opening.center);
    const float shine = (0.85F + 0.3F * pane.random + 0.2F * noise(V3(9 * x, 9 * y, 0.5F), 1)) *
                        (0.4F + 0.6F * smoothstep(0, 0.007F, lead));
    const float bevel = (opening_at(x, y - 0.008F).inward - opening.inward) / 0.008F *
                        smoothstep(-0.03F, 0, opening.inward);
    const float roll = gaussian(hypotf(x, y) - 0.962F, 0.02F);
    const vec3s stone = times(hex(0x484440), 0.8F - 0.45F * bevel + 0.6F * roll);
    return with_alpha(mix(stone, times(glass, shine), smoothstep(-0.004F, 0.004F, opening.inward)),
                      (0.995F - hypotf(x, y)) * SIZE / 2);
}

void draw_rose(void) {
    AnimationClip clip = {.width = SIZE, .height = SIZE};
    clip_paint(&clip, paint_rose, 1, 0);
    clip_save(&clip, "gfx/gallery/rose.png", encode_png);
}
