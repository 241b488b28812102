// A sword that points up, for an entity's roll to turn.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/materials.h"
#include "tools/art/kit/raymarch.h"

// Two bevels, and a glowing groove between them.
static SdfSurface blade_material(vec3s at) {
    const bool is_groove = fabsf(at.y) < 0.45F && at.z < 12;
    return (SdfSurface){.color = is_groove  ? hex(0x203048)
                                 : at.y < 0 ? hex(0xd8e0e8)
                                            : hex(0x8894a8),
                        .emission = is_groove ? hex(0x2070c0) : glms_vec3_zero(),
                        .gloss = 1};
}

static SdfSurface ruby_material(vec3s at) {
    return (SdfSurface){
        .color = hex(0xc01028), .emission = times(hex(0x500010), fabsf(at.x)), .gloss = 1};
}

void draw_sword(void) {
    static SdfModel model = {.style.bone = GLMS_MAT4_IDENTITY_INIT};
    sdf_begin_union(&model, blade_material, 0);
    sdf_capsule(&model, V3(-2, 0, -9), V3(-2, 0, 17), 2.3F, 2);
    sdf_capsule(&model, V3(-2, 0, 17.2F), V3(-2, 0, 24), 2, 0.1F);
    sdf_begin_union(&model, leather_material, 0);
    for (int i = 0; i < 6; i++)
        sdf_torus(&model, V3(0, 0, -13 - 1.3F * i), 0.6F, 0.75F, 0);
    sdf_begin_union(&model, gold_material, 0.5F);
    sdf_ellipsoid(&model, V3(0, 0, -10.4F), V3(1.5F, 2.8F, 2.4F));
    sdf_sphere(&model, V3(0, 0, -22), 2);
    for (int side = -1; side <= 1; side += 2) {
        sdf_curve(&model, V3(0, 0, -10.4F), V3(0, 6 * side, -12), V3(0, 7.6F * side, -8.4F), 1.2F,
                  0.7F);
        sdf_sphere(&model, V3(0, 7.6F * side, -8.2F), 1.1F);
    }
    sdf_begin_union(&model, ruby_material, 0);
    sdf_sphere(&model, V3(1.2F, 0, -10.4F), 1.3F);
    AnimationClip clip = {.width = 56, .height = 152};
    raymarch_model(clip_add_frame(&clip, 0), &model, (SdfView){.zoom = 3, .origin = V2(28, 76)});
    clip_save(&clip, "gfx/gallery/sword.png", encode_png);
}
