// A six-sided amethyst with pointed ends, traced along +Z as the space inside all of its faces.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"

// Where a ray goes in and comes out, and through which faces.
typedef struct CrystalHit {
    float entry, exit;
    float entry_margin, exit_margin; // small near an edge
    vec3s front, back;
} CrystalHit;

static CrystalHit intersect_crystal(float x, float y, float phase) {
    static const float slopes[] = {0, 0.55F, -0.55F}, distances[] = {0.42F, 0.5F, 0.5F};
    CrystalHit ray = {.entry = -100, .exit = 100, .entry_margin = 100, .exit_margin = 100};
    for (int i = 0; i < 18; i++) {
        const int side = i / 3;
        const float turn = ((float)side + 2 * phase) / 6, slope = slopes[i % 3];
        const float level = sqrtf(1 - slope * slope);
        const vec3s normal = glms_vec3_rotate(
            V3(sin_turns(turn + 0.25F) * level, slope, sin_turns(turn + 0.001F) * level), -0.3F,
            V3(1, 0, 0));
        const float depth = (distances[i % 3] - normal.x * x - normal.y * y) / normal.z;
        if (normal.z > 0) {
            ray.exit_margin =
                depth < ray.exit ? ray.exit - depth : fminf(ray.exit_margin, depth - ray.exit);
            ray.back = depth < ray.exit ? normal : ray.back;
            ray.exit = fminf(ray.exit, depth);
        } else {
            ray.entry_margin =
                depth > ray.entry ? depth - ray.entry : fminf(ray.entry_margin, ray.entry - depth);
            ray.front = depth > ray.entry ? normal : ray.front;
            ray.entry = fmaxf(ray.entry, depth);
        }
    }
    return ray;
}

static FloatColor paint_crystal(float x, float y, float phase) {
    static const uint32_t violets[] = {0x28105c, 0x5420a0, 0x9038d8, 0xd068f8, 0xf8b8ff, 0xffffff};
    x *= 0.625F;
    y -= 0.04F * sin_turns(phase);
    const CrystalHit ray = intersect_crystal(x, y, phase);
    if (ray.entry >= ray.exit)
        return glms_vec4_zero();
    const CrystalHit bent =
        intersect_crystal(x + 0.22F * ray.front.x, y + 0.3F * ray.front.y, phase);
    const vec3s lamp = V3(-0.55F, 0.6F, -0.58F);
    const float light = 0.5F * fmaxf(glms_vec3_dot(ray.front, lamp), 0) +
                        0.3F * fabsf(glms_vec3_dot(bent.back, lamp)) +
                        0.25F * gaussian(hypotf(x, 0.6F * y + 0.1F), 0.25F) +
                        (ray.entry_margin < 0.03F   ? 0.25F
                         : bent.exit_margin < 0.03F ? 0.1F
                                                    : 0);
    return opaque(GRADIENT(violets, roundf(light * 15) / 15)); // a pixel artist's short ramp
}

void draw_crystal(void) {
    AnimationClip clip = {.width = 40, .height = 64};
    clip_paint(&clip, paint_crystal, 24, 60);
    for (size_t i = 0; i < clip.frames.count; i++)
        canvas_outline(clip.frames.items[i], hex(0x200c48));
    clip_save(&clip, "gfx/samples/crystal.gif", encode_gif);
}
