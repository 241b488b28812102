// The explosion of the staff's shot: a blue flash, and a ball of fire that cools into smoke.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/effects.h"
#include "tools/art/kit/noise.h"

enum { FRAMES = 16, SLICES = 28 };

// Composites slices through a lumpy ball, from front to back. The creases between the lumps stay
// hot longest.
static FloatColor fireball(float x, float y, float age) {
    const float radius = 0.14F + 0.5F * (1 - expf(-5.5F * age)) + 0.06F * age;
    FloatColor sum = glms_vec4_zero();
    for (int i = 0; i < SLICES && sum.w < 0.99F; i++) {
        const vec3s at =
            V3(x / radius, (y - 0.14F * age * age) / radius, 1.4F - 2.2F * (float)i / SLICES);
        const float distance = glms_vec3_norm(at);
        if (distance > 1.55F)
            continue;
        const vec3s grain = add_scaled(V3(4.2F, 2.6F - 0.7F * age, 0.5F - 0.6F * age), at, 1.15F);
        const float lump = billow_noise(grain, 3), depth = 0.66F + 0.75F * lump - distance;
        if (depth <= 0)
            continue;
        const float lit =
            0.5F + 2.4F * (lump - billow_noise(add_scaled(grain, V3(-1, 2, 1), 0.06F), 3));
        const float heat = 1.4F - 1.3F * age - 1.25F * lump + 0.5F * depth + 0.22F * (lit - 0.5F);
        const vec3s smoke = mix(hex(0x1c1818), hex(0x686060), lit + 0.25F * at.y);
        const float density =
            smoothstep(0, 0.1F + 0.6F * age * age, depth) * powf(smoothstep(1.08F, 0.35F, age), 2);
        sum = over(sum, with_alpha(add_scaled(fire_color(heat), smoke, smoothstep(0.3F, 0, heat)),
                                   density));
    }
    return sum;
}

static float embers(float x, float y, float age) {
    float heat = 0;
    for (int i = 0; i < 26; i++) {
        const vec2s direction =
            glms_vec2_rotate(V2(0.6F + 0.4F * random_unit(i, 5), 0), (float)i * 2.4F);
        vec2s ends[2];
        for (int end = 0; end < 2; end++) {
            const float time = fmaxf(age - 0.06F * (float)end, 0);
            ends[end] = glms_vec2_scale(direction, 0.98F * (1 - expf(-5 * time)));
            ends[end].y -= 0.16F * time * time;
        }
        heat += gaussian(distance_to_line(V2(x, y), ends[0], ends[1]), 0.011F) *
                smoothstep(0.5F + 0.5F * random_unit(i, 6), 0.2F, age);
    }
    return heat;
}

static FloatColor paint_blast(float x, float y, float phase) {
    const float age = phase + 0.4F / FRAMES, distance = hypotf(x, y);
    const float spread = 0.55F + 2.4F * age;
    const float flash = 1.1F * magic_ball(x / spread, y / spread, age) * smoothstep(0.25F, 0, age);
    const float ring =
        0.5F * gaussian(distance - 0.2F - 2.2F * age, 0.05F) * smoothstep(0.36F, 0.05F, age);
    const FloatColor fire = over(fireball(x, y, age), additive(fire_color(embers(x, y, age))));
    return glms_vec4_scale(over(additive(magic_color(flash + ring)), fire),
                           smoothstep(1, 0.92F, distance));
}

void draw_blast(void) {
    AnimationClip clip = {.width = 128, .height = 128, .plays = 1};
    clip_paint(&clip, paint_blast, FRAMES, 44);
    clip_save(&clip, "gfx/game/blast.apng", encode_png);
}
