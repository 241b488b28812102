#include "tools/art/side/hills_props.h"

#include "tools/art/kit/noise.h"

const ColorRamp LEAVES = {{0x10242c, 0x183c34, 0x245838, 0x3c7c3c, 0x68a440, 0xa8cc54, 0xe0e880}};
static const ColorRamp BARK = {{0x1c1420, 0x342028, 0x503430, 0x744c38, 0xa07048}};
static const ColorRamp STONE = {{0x282438, 0x444058, 0x686078, 0x908490, 0xbcaca4, 0xe8d4b8}};
static const ColorRamp CRYSTAL = {{0x243c8c, 0x2c74c8, 0x48b8e8, 0x9cf0f8, 0xf0ffff}};
static const ColorRamp CAP = {{0x6c2058, 0xb83878, 0xf86890, 0xffb8b8}};

// Draws a ball of leaves. Each leaf is a Voronoi cell, lit by where its seed lies on the ball.
static void put_foliage(FloatCanvas canvas, vec2s center, float radius, float light) {
    for (int32_t y = center.y - radius - 3; y <= center.y + radius + 3; y++) {
        for (int32_t x = center.x - radius - 3; x <= center.x + radius + 3; x++) {
            const VoronoiCell leaf = voronoi_cell(x / 4.5F, y / 3.5F, 0);
            const vec2s at = V2((x - 4.5F * leaf.offset.x - center.x) / radius,
                                (y - 3.5F * leaf.offset.y - center.y) / (0.8F * radius));
            if (glms_vec2_norm(at) < 0.85F + 0.25F * leaf.random)
                put_shade(canvas, x, y, &LEAVES,
                          light - 0.17F * at.x - 0.27F * at.y + 0.1F * leaf.random -
                              0.13F * leaf.offset.y);
        }
    }
}

void put_oak(FloatCanvas canvas, vec2s foot, float height, float light) {
    enum { CROWNS = 22 };
    const int32_t seed = (int32_t)foot.x;
    const float girth = height / 19;
    const vec2s fork =
        V2(foot.x + height * 0.12F * (random_unit(seed, 0) - 0.5F), foot.y - 0.42F * height);
    vec2s crowns[CROWNS];
    for (size_t i = 0; i < CROWNS; i++) {
        const vec2s direction =
            glms_vec2_rotate(V2(sqrtf(1 - (float)i / CROWNS), 0), 2.4F * i + seed);
        crowns[i] = V2(fork.x + 0.38F * height * direction.x,
                       fork.y - height * (0.31F + 0.19F * direction.y));
        put_foliage(canvas, V2(crowns[i].x, crowns[i].y + 0.04F * height), 0.13F * height,
                    light - 0.32F);
    }
    for (int i = 0; i < 7; i++)
        put_stroke(canvas, &BARK, (Stroke){fork, crowns[i], 0.6F * girth, 1, light - 0.12F, 0.3F});
    for (int side = -1; side <= 1; side += 2)
        put_stroke(canvas, &BARK,
                   (Stroke){V2(foot.x, foot.y - 2 * girth),
                            V2(foot.x + 2.4F * side * girth, foot.y + 2), 0.8F * girth, 1.5F, light,
                            0.3F});
    put_stroke(
        canvas, &BARK,
        (Stroke){V2(foot.x, foot.y - girth / 2), fork, 1.1F * girth, 0.75F * girth, light, 0.35F});
    for (size_t i = 0; i < CROWNS; i++)
        if (crowns[i].y < fork.y - 0.2F * height || i % 3 == 0)
            put_foliage(canvas, crowns[i], height * (0.09F + 0.05F * random_unit(seed, i)),
                        light - 0.2F +
                            (0.7F * (fork.y - crowns[i].y) + 0.25F * (fork.x - crowns[i].x)) /
                                height);
}

void put_pine(FloatCanvas canvas, vec2s foot, float height, const ColorRamp *ramp) {
    const float tier = 2 + height / 11;
    for (int32_t down = 0; down < height; down++) {
        const float droop = fract(down / tier), half = 0.2F * down * (0.6F + 0.6F * droop);
        for (int32_t x = -half - random_unit(down, foot.x); x <= half; x++)
            put_shade(canvas, foot.x + x, foot.y - height + down, ramp,
                      0.12F + 0.5F * droop * smoothstep(0.3F, -0.7F, x / (half + 1)));
    }
}

void put_bush(FloatCanvas canvas, vec2s foot, float radius, float light) {
    put_foliage(canvas, V2(foot.x, foot.y - 0.6F * radius), radius, light);
    put_foliage(canvas, V2(foot.x + 0.9F * radius, foot.y - 0.2F * radius), 0.7F * radius,
                light - 0.08F);
    put_foliage(canvas, V2(foot.x - 0.8F * radius, foot.y - 0.2F * radius), 0.7F * radius,
                light + 0.05F);
}

void put_tuft(FloatCanvas canvas, vec2s foot, float height, float light) {
    static const uint32_t petals[] = {0xfff4e0, 0xffd048, 0xf87890, 0xb0a0ff};
    const int32_t seed = (int32_t)foot.x;
    for (int32_t blade = -1; blade <= 1; blade++) {
        const float length = height * (0.5F + 0.5F * random_unit(seed, blade));
        for (int32_t up = 0; up < length; up++)
            put_shade(canvas, foot.x + blade * (1 + 0.4F * up * up / height), foot.y - up, &LEAVES,
                      light + 0.3F * up / length);
    }
    if (random_unit(seed, 9) < 0.16F)
        put_pattern(canvas, foot.x - 1, foot.y - height - 1,
                    (const char *[]){".p.", "pcp", ".p.", NULL}, "pc",
                    (uint32_t[]){petals[(size_t)(random_unit(seed, 8) * 4)], 0xe89020});
}

void put_vine(FloatCanvas canvas, vec2s top, float length, float light) {
    for (int32_t down = 0; down < length; down++) {
        const int32_t x = top.x + 1.5F * sin_turns(down / 23.0F + random_unit(top.x, 0)),
                      y = top.y + down;
        put_shade(canvas, x, y, &LEAVES, light - 0.15F);
        for (int32_t i = 1; down % 3 == 0 && i <= 2; i++)
            put_shade(canvas, down % 2 ? x + i : x - i, y + i - 1, &LEAVES, light + 0.12F * i);
    }
}

// Draws one pixel of masonry. `across` and `up` are its place, measured in blocks.
static void put_block(FloatCanvas canvas, int32_t x, int32_t y, float across, float up,
                      float light) {
    const float in_x = fract(across), in_y = fract(up);
    if (in_x < 0.09F || in_y < 0.14F)
        light -= 0.3F;
    else
        light += 0.16F * random_unit(floorf(across), floorf(up)) + (in_y > 0.8F ? 0.14F : 0) +
                 0.1F * noise(V3(x / 3.0F, y / 3.0F, 0.5F), 2);
    const bool is_mossy = noise(V3(x / 13.0F, y / 11.0F, 4.5F), 3) > 0.34F;
    put_shade(canvas, x, y, is_mossy ? &LEAVES : &STONE, is_mossy ? light - 0.1F : light);
}

void put_masonry(FloatCanvas canvas, vec2s foot, vec2s size, float light, bool is_broken) {
    for (int32_t up = 0; up < size.y; up++) {
        for (int32_t x = 0; x < size.x; x++) {
            const float across = x / 12.0F + (up / 7 % 2 ? 0.5F : 0);
            if (!is_broken || up < size.y - 7 * floorf(3 * random_unit(across, foot.x)))
                put_block(canvas, foot.x - size.x / 2 + x, foot.y - 1 - up, across + foot.x,
                          up / 7.0F,
                          light + 0.16F * smoothstep(4, 0, x) -
                              0.22F * smoothstep(size.x - 6, size.x, x));
        }
    }
}

void put_arch(FloatCanvas canvas, vec2s foot, float radius, float light) {
    for (int32_t up = 0; up < radius + 6; up++) {
        for (int32_t x = -radius - 6; x <= radius + 6; x++) {
            const float outward = hypotf(x, up) - radius + 6;
            if (outward >= 0 && outward < 12)
                put_block(canvas, foot.x + x, foot.y - 1 - up, atan2f(up, x) * radius / 9,
                          outward / 12, light);
        }
    }
}

void put_halo(FloatCanvas canvas, vec2s center, float radius, uint32_t color) {
    for (int32_t y = center.y - radius; y < center.y + radius; y++) {
        for (int32_t x = center.x - radius; x < center.x + radius; x++) {
            const float near = smoothstep(radius, 0, hypotf(x - center.x, y - center.y));
            const float strength = floorf(5 * near * near + 0.3F * ((x + y) & 1) + 0.4F) / 5;
            const FloatColor under = canvas_at(canvas, x, y);
            canvas_blend(
                canvas, x, y,
                additive(glms_vec3_mul(hex(color), times(glms_vec3_adds(glms_vec3(under), 0.1F),
                                                         strength * under.w))));
        }
    }
}

void put_crystals(FloatCanvas canvas, vec2s foot, float height) {
    static const float leans[] = {-0.75F, 0.7F, -0.35F, 0.3F, -0.05F};
    for (size_t i = 0; i < COUNT_OF(leans); i++) {
        const float length = height * (1 - 0.7F * fabsf(leans[i])), half = 1.2F + length / 9;
        for (int32_t y = -height; y < 4; y++) {
            for (int32_t x = -height; x <= height; x++) {
                const vec2s at = glms_vec2_rotate(V2(x - 5 * leans[i], -y), leans[i]);
                if (at.y > -3 && fabsf(at.x) < fminf(half, 0.7F * (length - at.y)))
                    put_shade(canvas, foot.x + x, foot.y + y, &CRYSTAL,
                              (at.x < -0.3F * half  ? 0.5F
                               : at.x < 0.4F * half ? 0.3F
                                                    : 0) +
                                  0.45F * at.y / length);
            }
        }
    }
}

void put_mushroom(FloatCanvas canvas, vec2s foot, float height) {
    const float radius = 0.55F * height;
    put_stroke(canvas, &STONE,
               (Stroke){foot, V2(foot.x + 1, foot.y - height / 2), 1 + height / 14, 1, 0.8F, 0});
    for (int32_t up = 0; up < radius; up++)
        for (int32_t x = -radius; x <= radius; x++)
            if (hypotf(x, 1.3F * up) < radius)
                put_shade(canvas, foot.x + 1 + x, foot.y - height / 2 - up, &CAP,
                          random_unit(foot.x + x, up) < 0.08F
                              ? 1
                              : 0.25F + (0.7F * up - 0.2F * x) / radius);
}

void put_lantern(FloatCanvas canvas, vec2s foot) {
    static const char *const lantern[] = {"..d..", ".ddd.", "ddddd", "dyWyd", "dWWWd",
                                          "dyWyd", "doyod", "ddddd", NULL};
    const vec2s top = V2(foot.x, foot.y - 40);
    put_stroke(canvas, &BARK, (Stroke){foot, top, 2, 1.5F, 0.6F, 0.2F});
    put_stroke(canvas, &BARK,
               (Stroke){V2(top.x - 3, top.y + 3), V2(top.x + 11, top.y + 3), 1.1F, 1.1F, 0.6F, 0});
    put_pattern(canvas, top.x + 7, top.y + 4, lantern, "dyWo",
                (uint32_t[]){0x282030, 0xffd050, 0xfff8d0, 0xf08828});
}
