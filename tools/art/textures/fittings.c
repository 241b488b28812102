// Wood, metal and cloth.
#include "tools/art/art.h"
#include "tools/art/kit/noise.h"
#include "tools/art/textures/relief.h"

// Goes from 0 at the middle of each of `count` strips to 1 at its edges.
static float off_middle(float u, float count) {
    return 2 * fabsf(fract(u * count) - 0.5F);
}

static float rivet(float x, float y) {
    return sqrtf(fmaxf(7 - x * x - y * y, 0));
}

static ReliefTexel wood(float u, float v) {
    const float random = random_unit((int32_t)(4 * v), 7), run = u + random;
    const float rings = sin_turns(3.5F * tiling_noise(run, v + random, 1, 6, 2) + 20 * v);
    const float fibre = tiling_noise(run, v, 4, 64, 2),
                nail = rivet(128 * fract(run) - 7, 16 * off_middle(v, 4) - 7);
    const float gap = fminf(16 * (1 - off_middle(v, 4)), 64 * (1 - off_middle(run, 1)));
    const vec3s color =
        mix(hex(0x503420), hex(0x946840), 0.3F + 0.35F * random + 0.13F * rings + 0.3F * fibre);
    return (ReliefTexel){.color = nail > 1 ? hex(0x484850) : color,
                         .height = 2.5F * smoothstep(0, 2, gap) + 0.25F * fibre + 0.3F * nail};
}

static vec3s iron(float u, float v) {
    const float rust = smoothstep(0.05F, 0.7F, tiling_noise(u, v, 5, 3, 4));
    return times(mix(hex(0x585c68), hex(0x6c4c38), rust),
                 1 + 0.12F * tiling_noise(u, v, 32, 32, 2));
}

static ReliefTexel metal(float u, float v) {
    const float x = 32 * (1 - off_middle(u, 2)), y = 32 * (1 - off_middle(v, 2));
    const float seam = fminf(x, y), heads = rivet(seam - 6, fmodf(fmaxf(x, y), 17.3F) - 6);
    return (ReliefTexel){.color = times(iron(u, v), 1 + 0.1F * heads),
                         .height = 2 * smoothstep(0, 2, seam) + heads +
                                   0.5F * tiling_noise(u, v, 12, 12, 2)};
}

static ReliefTexel grate(float u, float v) {
    const float x = 16 * off_middle(u, 4), y = 32 * off_middle(v, 2);
    const float height = y < 4.5F ? 4 + rivet(x, y) : sqrtf(fmaxf(12 - x * x, 0));
    return (ReliefTexel){iron(u, v), height, height == 0};
}

// A carpet, 96 units wide, with its length down the texture.
static vec3s carpet_dye(float u, float v) {
    const float x = 96 * off_middle(u, 1), y = 48 * off_middle(v, 1);
    const float diamond = x + y, small = fabsf(x - 81) + 8 * off_middle(v, 6);
    const float petals = hypotf(x, y) / (15 + 6 * cosf(8 * atan2f(y, x)));
    const bool is_gold = x > 68 ? x < 72 || (x > 90 && x < 93) || small < 5
                                : fabsf(diamond - 46) < 1.6F || fabsf(petals - 0.9F) < 0.13F ||
                                      petals < 0.3F || hypotf(x - 48, y - 48) < 4;
    const vec3s ground = x > 68 || petals < 1 ? hex(0x2c2040)
                         : diamond < 46       ? hex(0x701820)
                                              : hex(0x902428);
    return is_gold ? hex(0xc09448) : ground;
}

static ReliefTexel carpet(float u, float v) {
    vec3s dye = glms_vec3_zero();
    for (int x = -1; x <= 1; x++) // so that the pattern has smooth edges
        for (int y = -1; y <= 1; y++)
            dye = add_scaled(dye, carpet_dye(u + x * 0.002F, v + y * 0.004F), 1.0F / 9);
    return (ReliefTexel){.color = times(dye, 1 + 0.14F * tiling_noise(u, v, 6, 3, 3)),
                         .height = 0.22F * tiling_noise(u, v, 96, 48, 1)};
}

static ReliefTexel drape(float u, float v) {
    const float fold = fabsf(sin_turns(2.5F * u + 0.2F * tiling_noise(u, v, 4, 1, 1)));
    return (ReliefTexel){.color = mix(hex(0x10142c), hex(0x2c3460), fold), .height = 3 * fold};
}

void draw_fittings(void) {
    save_relief("wood", 128, 128, wood);
    save_relief("metal", 128, 128, metal);
    save_relief("grate", 128, 128, grate);
    save_relief("drape", 128, 128, drape);
    save_relief("carpet", 192, 96, carpet);
}
