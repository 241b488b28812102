// A sword that points up, for an entity's roll to turn.
#include "tools/art/art.h"
#include "tools/art/kit/studio.h"

// Two bevels, and a glowing groove between them.
static Finish as_blade(vec3s at) {
    const bool is_groove = fabsf(at.y) < 0.45F && at.z < 12;
    return (Finish){.color = is_groove  ? hex(0x203048)
                             : at.y < 0 ? hex(0xd8e0e8)
                                        : hex(0x8894a8),
                    .glow = is_groove ? hex(0x2070c0) : glms_vec3_zero(),
                    .gloss = 1};
}

static Finish as_ruby(vec3s at) {
    return (Finish){.color = hex(0xc01028), .glow = times(hex(0x500010), fabsf(at.x)), .gloss = 1};
}

void draw_sword(void) {
    static Model model = {.tool.bone = GLMS_MAT4_IDENTITY_INIT};
    clay_use(&model, as_blade, 0);
    clay_limb(&model, V3(-2, 0, -9), V3(-2, 0, 17), 2.3F, 2);
    clay_limb(&model, V3(-2, 0, 17.2F), V3(-2, 0, 24), 2, 0.1F);
    clay_use(&model, as_leather, 0);
    for (int i = 0; i < 6; i++)
        clay_ring(&model, V3(0, 0, -13 - 1.3F * i), 0.6F, 0.75F, 0);
    clay_use(&model, as_gold, 0.5F);
    clay_egg(&model, V3(0, 0, -10.4F), V3(1.5F, 2.8F, 2.4F));
    clay_ball(&model, V3(0, 0, -22), 2);
    for (int side = -1; side <= 1; side += 2) {
        clay_curve(&model, V3(0, 0, -10.4F), V3(0, 6 * side, -12), V3(0, 7.6F * side, -8.4F), 1.2F,
                   0.7F);
        clay_ball(&model, V3(0, 7.6F * side, -8.2F), 1.1F);
    }
    clay_use(&model, as_ruby, 0);
    clay_ball(&model, V3(1.2F, 0, -10.4F), 1.3F);
    Film film = {.width = 56, .height = 152};
    studio_shoot(film_add(&film, 0), &model, (Shot){.zoom = 3, .origin = V2(28, 76)});
    film_save(&film, "gfx/gallery/sword.png", encode_png);
}
