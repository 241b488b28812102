// The bundled sprites, each a function of place and time that repeats when the phase wraps.
#include "assets/art/art.h"

static const float TURN = 2 * GLM_PIf;

// From -1 to 1, and the same again `period` further along y.
static float lattice(int32_t x, int32_t y, int32_t period) {
    uint32_t bits =
        (uint32_t)x * 0x8da6b343U ^ (uint32_t)((y % period + period) % period) * 0xd8163841U;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU + (uint32_t)period;
    bits = (bits ^ bits >> 12) * 0x297a2d39U;
    return (float)(bits >> 8) / (1 << 23) - 1;
}

static float noise(float x, float y, int32_t period) {
    const int32_t left = (int32_t)floorf(x), low = (int32_t)floorf(y);
    const float across = glm_smooth(x - (float)left), up = glm_smooth(y - (float)low);
    return glm_lerp(
        glm_lerp(lattice(left, low, period), lattice(left + 1, low, period), across),
        glm_lerp(lattice(left, low + 1, period), lattice(left + 1, low + 1, period), across), up);
}

// Four octaves of noise that drift upward by `period` in one loop.
static float turbulence(float x, float y, float phase, int32_t period) {
    float sum = 0;
    for (int32_t octave = 1; octave <= 8; octave *= 2)
        sum += noise(x * (float)octave + 7.3F * (float)octave,
                     (y - phase * (float)period) * (float)octave, period * octave) /
               (float)octave;
    return sum / 1.6F;
}

// Light as a colour and an alpha, for a sprite that is added to the picture.
static vec4s as_glow(vec3s light) {
    light = glms_vec3_clamp(light, 0, 1);
    const float strongest = glms_vec3_max(light);
    return glms_vec4(glms_vec3_divs(light, fmaxf(strongest, 1e-6F)), strongest);
}

vec4s paint_flame(float x, float y, float phase) {
    const float height = (y + 0.8F) / 1.8F; // 0 at the flame's root
    const float lift = fmaxf(height, 0);
    const float sway = turbulence(x * 1.6F, y * 1.7F, phase, 4) * (0.08F + 0.5F * lift);
    const float tongues = turbulence(x * 3.4F + 20, y * 1.9F, phase, 5);
    const float radius = 0.68F * (1 - 0.6F * lift);
    const float along = height < 0.14F ? (0.14F - height) / 0.23F : (height - 0.14F) / 0.8F;
    const float core = 1 - hypotf((x + sway) / radius, along);
    const float heat =
        fmaxf(core * 1.25F + tongues * 0.62F * lift * glm_smoothstep(-0.4F, 0.1F, core), 0) *
        glm_smoothstep(1, 0.8F, y);
    return as_glow(
        (vec3s){{glm_smoothstep(0, 0.3F, heat), 0.9F * glm_smoothstep(0.03F, 0.85F, heat),
                 0.75F * glm_smoothstep(0.5F, 1.25F, heat)}});
}

// A six-sided crystal with pointed ends, traced along +Z as the space inside all of its faces.
vec4s paint_crystal(float x, float y, float phase) {
    static const float slopes[] = {0, 0.55F, -0.55F}, distances[] = {0.42F, 0.5F, 0.5F};
    const float tilt = 0.3F, bob = 0.05F * sinf(phase * TURN);
    float entry = -INFINITY, second = -INFINITY, exit = INFINITY;
    vec3s facing = {{0, 0, -1}}, behind = facing;
    for (int i = 0; i < 18; i++) {
        const int side = i / 3;
        const float angle = ((float)side + 2 * phase) * TURN / 6, slope = slopes[i % 3];
        const float level = sqrtf(1 - slope * slope);
        const vec3s upright = {{cosf(angle) * level, slope, sinf(angle) * level}};
        const vec3s normal = glms_vec3_rotate(upright, -tilt, (vec3s){{1, 0, 0}});
        const float depth =
            (distances[i % 3] - normal.x * x * 0.625F - normal.y * (y - bob)) / normal.z;
        if (normal.z > 0 && depth < exit) {
            exit = depth;
            behind = normal;
        } else if (normal.z < 0) {
            second = fmaxf(second, fminf(entry, depth));
            facing = depth > entry ? normal : facing;
            entry = fmaxf(entry, depth);
        }
    }
    if (entry >= exit)
        return glms_vec4_zero();
    const vec3s lamp = glms_vec3_normalize((vec3s){{-0.55F, 0.6F, -0.58F}});
    const float edge = entry - second < 0.022F ? 0.22F : 0;
    const float light = 0.18F + 0.62F * fmaxf(glms_vec3_dot(facing, lamp), 0) + edge +
                        0.16F * fabsf(glms_vec3_dot(behind, lamp)) + 0.1F * (entry - exit + 0.5F);
    const float shade = roundf(glm_clamp_zo(light) * 15) / 15; // a pixel artist's short ramp
    return (vec4s){
        {0.2F + 0.8F * shade, 0.04F + 0.86F * shade * shade, 0.38F + 0.62F * sqrtf(shade), 1}};
}

static float glow(float x, float y, float radius) {
    return expf(-(x * x + y * y) / (radius * radius));
}

vec4s paint_wisp(float x, float y, float phase) {
    y += 0.12F - 0.06F * sinf(phase * TURN);
    const float swirl = turbulence(x * 3, y * 2.4F, phase, 3), rise = fmaxf(y, 0);
    const float tail =
        glow(x + 0.45F * swirl * rise, y - 0.5F * rise, 0.3F) * (0.75F + 0.6F * swirl);
    float light = 1.1F * glow(x, y, 0.17F) + 0.7F * tail + 0.22F * glow(x, y, 0.5F);
    for (int i = 0; i < 18; i++) { // three motes, each with a trail of six
        const int mote = i / 6, lag = i % 6;
        const float angle = (phase + (float)mote / 3 - (float)lag * 0.012F) * TURN;
        const vec2s at = glms_vec2_rotate((vec2s){{0.62F * cosf(angle), 0.2F * sinf(angle)}},
                                          (float)mote * TURN / 3 + 0.3F);
        light += glow(x - at.x, y - at.y, 0.035F) * 0.75F / (float)(1 + lag);
    }
    light *= glm_smoothstep(0.86F, 0.6F, hypotf(x, y - 0.08F));
    return as_glow(
        (vec3s){{0.75F * light * light * light, 0.95F * powf(light, 1.25F), 1.2F * light}});
}

vec4s paint_smoke(float x, float y, float phase) {
    const float height = (y + 1) / 2;
    const float billow = turbulence(x * 1.7F + 3, y * 2.4F, phase, 2);
    const float lit = turbulence(x * 1.7F + 2.85F, y * 2.4F + 0.18F, phase, 2);
    const float offset = fabsf(x + 0.3F * height * sinf(height * 5 - phase * TURN));
    const float thickness = 1 - offset / (0.2F + 0.62F * height) + 0.75F * billow * (0.3F + height);
    const float alpha = glm_smoothstep(0, 0.9F, thickness) * glm_smoothstep(1, 0.45F, height) *
                        glm_smoothstep(0, 0.08F, height) * glm_smoothstep(1, 0.75F, fabsf(x));
    const float gray = 0.72F + 0.55F * (billow - lit);
    return (vec4s){{gray * 0.96F, gray * 0.97F, gray, alpha * 0.9F}};
}
