// Small stills, each of which shows one setting.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/materials.h"
#include "tools/art/kit/noise.h"
#include "tools/art/kit/raymarch.h"

enum { SIDE = 112, GROUND = 108 };

static SdfSurface cap_material(vec3s at) {
    const float spots = smoothstep(0.3F, 0.38F, noise(times(at, 0.35F), 1));
    return (SdfSurface){.color = mix(hex(0xc83020), hex(0xf4ecd8), spots), .gloss = 0.5F};
}

static SdfSurface clay_material(vec3s at) {
    const float band = smoothstep(2.2F, 1.8F, fabsf(at.z - 17));
    return (SdfSurface){
        .color = mix(hex(0xc07040), hex(0x302420), band), .gloss = 0.2F, .bumpiness = 0.1F};
}

static SdfSurface glass_material(vec3s at) {
    return (SdfSurface){
        .color = mix(hex(0x2848a0), hex(0x70c8e0), 0.5F + noise(times(at, 0.15F), 2)), .gloss = 1};
}

static SdfSurface lamp_material(vec3s at) {
    (void)at;
    return (SdfSurface){.color = hex(0xffd890), .emission = hex(0xc08030)};
}

static void model_toadstool(SdfModel *model) {
    sdf_begin_union(model, bone_material, 1);
    sdf_curve(model, V3(0, 0, 5), V3(0, 3, 14), V3(0, 0, 26), 5, 3.5F);
    sdf_begin_union(model, cap_material, 1);
    sdf_ellipsoid(model, V3(0, 0, 29), V3(17, 17, 8));
}

static void model_urn(SdfModel *model) {
    sdf_begin_union(model, clay_material, 2);
    sdf_capsule(model, V3(0, 0, 6), V3(0, 0, 17), 6, 11);
    sdf_capsule(model, V3(0, 0, 24), V3(0, 0, 31), 4, 4);
    sdf_torus(model, V3(0, 0, 34), 5, 1.5F, 0);
}

// Its one foot is well to the side of its origin.
static void model_lantern(SdfModel *model) {
    sdf_begin_union(model, wood_material, 0.5F);
    sdf_capsule(model, V3(0, -12, 1), V3(0, -12, 48), 2.4F, 2);
    sdf_capsule(model, V3(0, -14, 46), V3(0, 14, 46), 1.6F, 1.4F);
    sdf_capsule(model, V3(0, -12, 34), V3(0, 0, 46), 1, 1);
    sdf_begin_union(model, iron_material, 0.3F);
    sdf_capsule(model, V3(0, 11, 46), V3(0, 11, 38), 0.5F, 0.5F);
    sdf_ellipsoid(model, V3(0, 11, 37), V3(5, 5, 1.8F));
    sdf_ellipsoid(model, V3(0, 11, 28), V3(4, 4, 1.2F));
    sdf_begin_union(model, lamp_material, 0);
    sdf_sphere(model, V3(0, 11, 32.5F), 4);
}

static void model_orb(SdfModel *model) {
    sdf_begin_union(model, glass_material, 0);
    sdf_sphere(model, V3(0, 0, 26), 14);
}

static void draw_model(void (*build)(SdfModel *model), const char *path) {
    static SdfModel model;
    model = (SdfModel){.style.bone = glms_mat4_identity()};
    build(&model);
    AnimationClip clip = {.width = SIDE, .height = SIDE};
    raymarch_model(clip_add_frame(&clip, 0), &model,
                   (SdfView){.zoom = 2, .origin = V2(SIDE / 2.0F, GROUND)});
    clip_save(&clip, path, encode_png);
}

static FloatColor paint_flare(float x, float y, float phase) {
    (void)phase;
    const float distance = hypotf(x, y);
    const float rays =
        gaussian(x, 0.03F) * gaussian(y, 0.6F) + gaussian(y, 0.03F) * gaussian(x, 0.6F);
    const float light = gaussian(distance, 0.16F) + 0.45F * gaussian(distance, 0.5F) + 0.6F * rays;
    return with_alpha(mix(hex(0xffa040), hex(0xfff8e8), gaussian(distance, 0.25F)),
                      light * smoothstep(1, 0.7F, distance));
}

// Each digit is an index into the colours.
static void draw_potion(void) {
    static const uint32_t COLORS[] = {0x281c30, 0xa87040, 0xb8d8e0, 0x38b858, 0x207848, 0xffffff};
    // clang-format off
    static const char ROWS[][15] = {
        "              ",
        "     0000     ",
        "     0110     ",
        "    001100    ",
        "    022220    ",
        "     0220     ",
        "    002200    ",
        "   02222220   ",
        "  0252222220  ",
        " 025333333320 ",
        " 035333353340 ",
        " 033333333340 ",
        " 033353333440 ",
        "  0333334440  ",
        "   04444440   ",
        "    000000    ",
        "              ",
    };
    // clang-format on
    AnimationClip clip = {.width = sizeof ROWS[0] - 1, .height = COUNT_OF(ROWS)};
    const FloatCanvas canvas = clip_add_frame(&clip, 0);
    for (int32_t y = 0; y < clip.height; y++)
        for (int32_t x = 0; x < clip.width; x++)
            if (ROWS[y][x] != ' ')
                canvas_blend(canvas, x, y, opaque(hex(COLORS[ROWS[y][x] - '0'])));
    clip_save(&clip, "gfx/gallery/potion.png", encode_png);
}

void draw_curios(void) {
    draw_model(model_toadstool, "gfx/gallery/toadstool.png");
    draw_model(model_urn, "gfx/gallery/urn.png");
    draw_model(model_lantern, "gfx/gallery/lantern.png");
    draw_model(model_orb, "gfx/gallery/orb.png");
    draw_potion();
    AnimationClip clip = {.width = 96, .height = 96};
    clip_paint(&clip, paint_flare, 1, 0);
    clip_save(&clip, "gfx/gallery/flare.png", encode_png);
}
