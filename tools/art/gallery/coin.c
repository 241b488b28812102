// A spinning coin, as a sheet of four by three.
#include "tools/art/art.h"
#include "tools/art/kit/studio.h"

enum { CELL = 56, COLUMNS = 4, ROWS = 3 };

static Finish as_coin(vec3s at) {
    return (Finish){.color = mix(hex(0xd09428), hex(0xffd860), fabsf(at.z) - 0.6F),
                    .glow = hex(0x201000),
                    .gloss = 1};
}

// It lies flat on its bone, with a star on each face.
static void model_coin(Model *model, float yaw) {
    *model = (Model){.tool.bone = bone_on(glms_mat4_identity(), V3(0, 0, 0), 90, yaw, 0)};
    clay_use(model, as_coin, 0.2F);
    clay_egg(model, V3(0, 0, 0), V3(12, 12, 1));
    clay_ring(model, V3(0, 0, 0), 11, 1, 1.4F);
    for (int i = 0; i < 5; i++)
        clay_limb(model, V3(0, 0, 0), V3(-8 * wave(i / 5.0F + 0.25F), 8 * wave(i / 5.0F), 0), 2.8F,
                  0.8F);
}

void draw_coin(void) {
    static Model model;
    Film film = {.width = COLUMNS * CELL, .height = ROWS * CELL};
    const Image sheet = film_add(&film, 0);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const int left = i % COLUMNS * CELL, top = i / COLUMNS * CELL;
        model_coin(&model, 180.0F * i / (COLUMNS * ROWS));
        studio_shoot(sheet, &model,
                     (Shot){.zoom = 2.1F, .origin = V2(left + CELL / 2.0F, top + CELL / 2.0F)});
    }
    image_outline(sheet, hex(0x482408));
    film_save(&film, "gfx/gallery/coin.png", encode_png);
}
