#include "tools/art/kit/noise.h"

static uint32_t hash_lattice_point(int32_t x, int32_t y, int32_t z) {
    uint32_t bits = (uint32_t)x * 0x8da6b343U + (uint32_t)y * 0xd8163841U +
                    (uint32_t)z * 0xcb1ab31fU + 0x9e3779b9U;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 12) * 0x297a2d39U;
    return bits ^ bits >> 15;
}

float random_unit(int32_t first, int32_t second) {
    return (float)(hash_lattice_point(first, second, 0) >> 8) / (1 << 24);
}

static int32_t wrap(int32_t value, int32_t period) {
    return period > 0 ? (value % period + period) % period : value;
}

// Each corner of the unit lattice has a random gradient, and the point interpolates between them.
static float one_octave(vec3s at, vec3s period) {
    int32_t corners[3][2];
    float inside[3], heights[8];
    for (int axis = 0; axis < 3; axis++) {
        const float low = floorf(at.raw[axis]);
        inside[axis] = at.raw[axis] - low;
        corners[axis][0] = wrap((int32_t)low, (int32_t)period.raw[axis]);
        corners[axis][1] = wrap((int32_t)low + 1, (int32_t)period.raw[axis]);
    }
    for (int i = 0; i < 8; i++) {
        const int x = i & 1, y = i >> 1 & 1, z = i >> 2;
        const uint32_t bits = hash_lattice_point(corners[0][x], corners[1][y], corners[2][z]);
        heights[i] = ((float)(bits & 0xff) - 127.5F) * (inside[0] - (float)x) +
                     ((float)(bits >> 8 & 0xff) - 127.5F) * (inside[1] - (float)y) +
                     ((float)(bits >> 16 & 0xff) - 127.5F) * (inside[2] - (float)z);
    }
    for (int axis = 0, left = 4; axis < 3; axis++, left /= 2)
        for (int i = 0; i < left; i++)
            heights[i] = glm_lerp(heights[2 * i], heights[2 * i + 1], glm_smooth(inside[axis]));
    return heights[0] / 80;
}

// Doubles the frequency, and shifts the point so that the octaves' lattices do not line up.
static vec3s next_octave(vec3s at) {
    return add_scaled(V3(5.37F, 1.71F, 9.23F), at, 2);
}

float periodic_noise(vec3s at, vec3s period, int octaves) {
    const float coarse = one_octave(at, period);
    return octaves == 1
               ? coarse
               : coarse + periodic_noise(next_octave(at), times(period, 2), octaves - 1) / 2;
}

float noise(vec3s at, int octaves) {
    return periodic_noise(at, glms_vec3_zero(), octaves);
}

float billow_noise(vec3s at, int octaves) {
    const float coarse = fabsf(noise(at, 1));
    return octaves == 1 ? coarse : coarse + billow_noise(next_octave(at), octaves - 1) / 2;
}

VoronoiCell voronoi_cell(float x, float y, int32_t period) {
    VoronoiCell near[25];
    size_t nearest = 0;
    for (size_t i = 0; i < COUNT_OF(near); i++) {
        const int32_t column = (int32_t)floorf(x) + (int32_t)(i % 5) - 2;
        const int32_t row = (int32_t)floorf(y) + (int32_t)(i / 5) - 2;
        const uint32_t bits = hash_lattice_point(wrap(column, period), wrap(row, period), period);
        near[i] = (VoronoiCell){V2(x - (float)column - 0.1F - (float)(bits & 0xff) / 320,
                                   y - (float)row - 0.1F - (float)(bits >> 8 & 0xff) / 320),
                                1, (float)(bits >> 16) / (1 << 16)};
        if (glms_vec2_norm2(near[i].offset) < glms_vec2_norm2(near[nearest].offset))
            nearest = i;
    }
    VoronoiCell cell = near[nearest];
    for (size_t i = 0; i < COUNT_OF(near); i++)
        if (i != nearest)
            cell.border = fminf(cell.border,
                                (glms_vec2_norm2(near[i].offset) - glms_vec2_norm2(cell.offset)) /
                                    (2 * glms_vec2_distance(near[i].offset, cell.offset)));
    return cell;
}
