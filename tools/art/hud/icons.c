// A beating heart for health, and a skull for the count of kills.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/materials.h"
#include "tools/art/kit/raymarch.h"

enum { SIZE = 32, OUTLINE = 0x180a10 };

// The heart is a ball that is bent up at the sides.
static FloatColor paint_heart(float x, float y, float phase) {
    static const uint32_t reds[] = {0x50061c, 0x980c28, 0xd82030, 0xf85048, 0xffa090};
    const float size =
        0.8F + 0.13F * gaussian(phase - 0.25F, 0.13F) + 0.09F * gaussian(phase - 0.62F, 0.1F);
    const float across = x / size, side = fabsf(across);
    const vec2s at = V2(across, 1.22F * y / size + 0.37F - side * (1.2F - 0.62F * side));
    const float inside = 1 - glms_vec2_norm2(at);
    if (inside < 0)
        return glms_vec4_zero();
    const float light = 0.14F + 0.5F * sqrtf(inside) - 0.16F * across + 0.24F * at.y;
    const float glint = smoothstep(0.24F, 0.08F, hypotf(across + 0.48F, y / size - 0.38F));
    return opaque(mix(GRADIENT(reds, light), hex(0xfff0e8), glint));
}

void draw_heart(void) {
    AnimationClip clip = {.width = SIZE, .height = SIZE};
    clip_paint(&clip, paint_heart, 8, 60);
    clip.delays_ms.items[0] = 480; // the rest between beats
    for (size_t i = 0; i < clip.frames.count; i++)
        canvas_outline(clip.frames.items[i], hex(OUTLINE));
    clip_save(&clip, "gfx/hud/heart.gif", encode_gif);
}

void draw_skull(void) {
    static SdfModel model = {.style.bone = GLMS_MAT4_IDENTITY_INIT};
    sdf_begin_union(&model, bone_material, 2);
    sdf_ellipsoid(&model, V3(0, 0, 4), V3(10, 11.5F, 9.8F));
    sdf_ellipsoid(&model, V3(4.5F, 0, -5.5F), V3(5, 6.2F, 4));
    for (int i = 0; i < 2; i++) {
        const float side = i ? 1 : -1;
        sdf_begin_union(&model, bone_material, 1);
        sdf_capsule(&model, V3(3, side * 9, -3), V3(6, side * 6, -4), 2.2F, 1.8F);
        sdf_capsule(&model, V3(0, side * 7.4F, -7), V3(3, side * 6, -11.5F), 1.3F, 1.6F);
        sdf_capsule(&model, V3(3, side * 6, -11.5F), V3(7, side * 1.2F, -13), 1.6F, 1.7F);
        sdf_begin_subtraction(&model, hollow_material, 1);
        sdf_capsule(&model, V3(8, side * 5.4F, 1), V3(9, side * 3.6F, 0), 3.4F, 2.8F);
        sdf_capsule(&model, V3(9.5F, side * 0.7F, -4.8F), V3(10, 0, -2.8F), 1.3F, 0.8F);
    }
    sdf_begin_union(&model, hollow_material, 0);
    sdf_ellipsoid(&model, V3(1, 0, -9), V3(3, 6, 3));
    sdf_begin_union(&model, bone_material, 0);
    for (int i = 0; i < 4; i++) {
        const float y = 3 * (float)i - 4.5F;
        sdf_capsule(&model, V3(8.6F - y * y / 10, y, -7.8F), V3(8.6F - y * y / 10, y, -9.4F), 1.1F,
                    1);
    }
    AnimationClip clip = {.width = SIZE, .height = SIZE};
    const FloatCanvas canvas = clip_add_frame(&clip, 0);
    raymarch_model(canvas, &model, (SdfView){.zoom = 1, .origin = V2(16, 15.8F)});
    canvas_outline(canvas, hex(OUTLINE));
    clip_save(&clip, "gfx/hud/skull.png", encode_png);
}
