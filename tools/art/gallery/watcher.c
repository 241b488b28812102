// An eye on a stalk, for the orientation that turns to wherever you stand.
#include "tools/art/art.h"
#include "tools/art/kit/bones.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/materials.h"
#include "tools/art/kit/noise.h"
#include "tools/art/kit/raymarch.h"

static SdfSurface flesh_material(vec3s at) {
    return (SdfSurface){.color =
                            mix(hex(0x4c2860), hex(0xa05888), 0.5F + noise(times(at, 0.35F), 3)),
                        .gloss = 0.45F,
                        .bumpiness = 0.2F};
}

static SdfSurface eyeball_material(vec3s at) {
    const float out = hypotf(at.y, at.z),
                fibres = noise(V3(5 * at.y / out, 5 * at.z / out, 0.2F * out), 1);
    const float veins = expf(-12 * fabsf(noise(times(at, 0.3F), 2))) * smoothstep(4, 8, out);
    const vec3s iris = mix(hex(0xf8d038), hex(0x287020), out / 4.2F - 0.25F + 0.4F * fibres);
    const bool is_pupil = hypotf(at.y / 1.2F, at.z / 3.4F) < 1;
    if (out > 4.5F)
        return (SdfSurface){.color = mix(hex(0xf0e8d8), hex(0xc02828), veins), .gloss = 1};
    return (SdfSurface){.color = is_pupil || out > 4.1F ? hex(0x100c10) : iris, .gloss = 1};
}

// `open` runs from 0 to 1.
static void model_watcher(SdfModel *model, float open) {
    *model = (SdfModel){.style.bone = glms_mat4_identity()};
    sdf_begin_union(model, flesh_material, 1.5F);
    sdf_curve(model, V3(-2, 0, 3), V3(-2, 6, 10), V3(-2, 0, 16), 3.6F, 2.2F);
    sdf_curve(model, V3(-2, 0, 16), V3(-2, -3, 20), V3(-2, 0, 26), 2.2F, 3.4F);
    for (int i = 0; i < 5; i++) {
        const vec3s out = V3(sin_turns(i / 5.0F + 0.27F), sin_turns(i / 5.0F + 0.02F), 0);
        sdf_curve(model, V3(-2, 0, 5), add_scaled(V3(-2, 0, -1), out, 9),
                  add_scaled(V3(-2, 0, 3.5F), out, 12), 2, 0.5F);
    }
    model->style.bone = bone_on(glms_mat4_identity(), V3(0, 0, 32), 0, 0, 0);
    sdf_sphere(model, V3(0, 0, 0), 9.6F);
    sdf_begin_subtraction(model, flesh_material, 0.5F);
    sdf_ellipsoid(model, V3(8, 0, 0), V3(7, 8.6F, 0.3F + 6 * open));
    sdf_begin_union(model, eyeball_material, 0);
    sdf_sphere(model, V3(0, 0, 0), 8.4F);
    sdf_begin_union(model, bone_material, 0.3F);
    for (int i = -2; i <= 2; i++) {
        const vec3s out = V3(0, sin_turns(i / 11.0F), sin_turns(i / 11.0F + 0.25F));
        sdf_capsule(model, times(out, 9.5F), times(out, 14 - 0.3F * i * i), 1.2F, 0.2F);
    }
}

void draw_watcher(void) {
    static const float openings[] = {1, 0.55F, 0, 0.3F, 0.7F};
    static SdfModel model;
    AnimationClip clip = {.width = 72, .height = 112};
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        const FloatCanvas canvas = clip_add_frame(&clip, i == 0 ? 2200 : 60);
        model_watcher(&model, openings[i]);
        raymarch_model(canvas, &model, (SdfView){.zoom = 2.35F, .origin = V2(36, 111)});
        canvas_threshold_alpha(canvas);
    }
    clip_save(&clip, "gfx/gallery/watcher.gif", encode_gif);
}
