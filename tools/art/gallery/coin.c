// A spinning coin, as a sheet of four by three.
#include "tools/art/art.h"
#include "tools/art/kit/bones.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/raymarch.h"

enum { CELL = 56, COLUMNS = 4, ROWS = 3 };

static SdfSurface coin_material(vec3s at) {
    return (SdfSurface){.color = mix(hex(0xd09428), hex(0xffd860), fabsf(at.z) - 0.6F),
                        .emission = hex(0x201000),
                        .gloss = 1};
}

// The coin lies in its bone's XY plane, with a star on each face.
static void model_coin(SdfModel *model, float yaw) {
    *model = (SdfModel){.style.bone = bone_on(glms_mat4_identity(), V3(0, 0, 0), 90, yaw, 0)};
    sdf_begin_union(model, coin_material, 0.2F);
    sdf_ellipsoid(model, V3(0, 0, 0), V3(12, 12, 1));
    sdf_torus(model, V3(0, 0, 0), 11, 1, 1.4F);
    for (int i = 0; i < 5; i++)
        sdf_capsule(model, V3(0, 0, 0),
                    V3(-8 * sin_turns(i / 5.0F + 0.25F), 8 * sin_turns(i / 5.0F), 0), 2.8F, 0.8F);
}

void draw_coin(void) {
    static SdfModel model;
    AnimationClip clip = {.width = COLUMNS * CELL, .height = ROWS * CELL};
    const FloatCanvas sheet = clip_add_frame(&clip, 0);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const int left = i % COLUMNS * CELL, top = i / COLUMNS * CELL;
        model_coin(&model, 180.0F * i / (COLUMNS * ROWS));
        raymarch_model(
            sheet, &model,
            (SdfView){.zoom = 2.1F, .origin = V2(left + CELL / 2.0F, top + CELL / 2.0F)});
    }
    canvas_outline(sheet, hex(0x482408));
    clip_save(&clip, "gfx/gallery/coin.png", encode_png);
}
