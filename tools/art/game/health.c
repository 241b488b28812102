// A flask of something red and bubbling.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/materials.h"
#include "tools/art/kit/noise.h"
#include "tools/art/kit/raymarch.h"

enum { FRAMES = 12 };

static SdfSurface flask_material(vec3s at) {
    if (at.z > 11.5F)
        return (SdfSurface){.color = hex(0x7c9cac), .emission = hex(0x141c24), .gloss = 1};
    const float middle = gaussian(hypotf(at.y - 1.5F, at.z - 5), 5);
    return (SdfSurface){
        .color = hex(0x98101c),
        .emission = mix(hex(0x200006), hex(0xb03820), middle + smoothstep(10.4F, 11.2F, at.z)),
        .gloss = 1};
}

static SdfSurface bubble_material(vec3s at) {
    (void)at;
    return (SdfSurface){.emission = hex(0xffb8a0)};
}

static void model_flask(SdfModel *model, float phase) {
    *model = (SdfModel){.style.bone = glms_mat4_identity()};
    sdf_begin_union(model, flask_material, 2);
    sdf_ellipsoid(model, V3(0, 0, 8), V3(7.4F, 7.4F, 7));
    sdf_capsule(model, V3(0, 0, 14), V3(0, 0, 18.5F), 2.1F, 2.1F);
    sdf_begin_union(model, wood_material, 0);
    sdf_capsule(model, V3(0, 0, 20), V3(0, 0, 21.6F), 1.8F, 2.2F);
    sdf_begin_union(model, gold_material, 0);
    sdf_torus(model, V3(0, 0, 19.4F), 2.3F, 0.8F, 0.2F);
    sdf_torus(model, V3(0, 0, 15.4F), 2.7F, 0.6F, 0);
    sdf_torus(model, V3(0, 0, 1.2F), 4.2F, 1, 0.4F);
    sdf_curve(model, V3(0, 2.6F, 17.5F), V3(0, 10.5F, 19.5F), V3(0, 6.8F, 10.5F), 0.65F, 0.65F);
    sdf_curve(model, V3(0, -2.6F, 17.5F), V3(0, -10.5F, 19.5F), V3(0, -6.8F, 10.5F), 0.65F, 0.65F);
    sdf_begin_union(model, bubble_material, 0);
    for (int i = 0; i < 5; i++) { // just in front of the glass
        const float age = fract(phase + 0.4F * (float)i);
        sdf_sphere(model,
                   V3(7.8F, 1.8F * (float)(i - 2) + 0.5F * sin_turns(age + random_unit(i, 1)),
                      4.5F + 7 * age),
                   0.3F + 0.35F * age);
    }
}

void draw_health(void) {
    static SdfModel model;
    AnimationClip clip = {.width = 48, .height = 60};
    for (int i = 0; i < FRAMES; i++) {
        const FloatCanvas canvas = clip_add_frame(&clip, 90);
        model_flask(&model, (float)i / FRAMES);
        raymarch_model(canvas, &model, (SdfView){.pitch = 8, .zoom = 2.35F, .origin = V2(24, 58)});
        canvas_outline(canvas, hex(0x200c14));
    }
    clip_save(&clip, "gfx/game/health.gif", encode_gif);
}
