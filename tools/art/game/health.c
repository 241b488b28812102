// A flask of something red and bubbling.
#include "tools/art/art.h"
#include "tools/art/kit/noise.h"
#include "tools/art/kit/studio.h"

enum { FRAMES = 12 };

static Finish as_flask(vec3s at) {
    if (at.z > 11.5F)
        return (Finish){.color = hex(0x7c9cac), .glow = hex(0x141c24), .gloss = 1};
    const float middle = bell(hypotf(at.y - 1.5F, at.z - 5), 5);
    return (Finish){.color = hex(0x98101c),
                    .glow = mix(hex(0x200006), hex(0xb03820), middle + ease(10.4F, 11.2F, at.z)),
                    .gloss = 1};
}

static Finish as_bubble(vec3s at) {
    (void)at;
    return (Finish){.glow = hex(0xffb8a0)};
}

static void model_flask(Model *model, float phase) {
    *model = (Model){.tool.bone = glms_mat4_identity()};
    clay_use(model, as_flask, 2);
    clay_egg(model, V3(0, 0, 8), V3(7.4F, 7.4F, 7));
    clay_limb(model, V3(0, 0, 14), V3(0, 0, 18.5F), 2.1F, 2.1F);
    clay_use(model, as_wood, 0);
    clay_limb(model, V3(0, 0, 20), V3(0, 0, 21.6F), 1.8F, 2.2F);
    clay_use(model, as_gold, 0);
    clay_ring(model, V3(0, 0, 19.4F), 2.3F, 0.8F, 0.2F);
    clay_ring(model, V3(0, 0, 15.4F), 2.7F, 0.6F, 0);
    clay_ring(model, V3(0, 0, 1.2F), 4.2F, 1, 0.4F);
    clay_curve(model, V3(0, 2.6F, 17.5F), V3(0, 10.5F, 19.5F), V3(0, 6.8F, 10.5F), 0.65F, 0.65F);
    clay_curve(model, V3(0, -2.6F, 17.5F), V3(0, -10.5F, 19.5F), V3(0, -6.8F, 10.5F), 0.65F, 0.65F);
    clay_use(model, as_bubble, 0);
    for (int i = 0; i < 5; i++) { // just in front of the glass
        const float age = fraction(phase + 0.4F * (float)i);
        clay_ball(model,
                  V3(7.8F, 1.8F * (float)(i - 2) + 0.5F * wave(age + chance(i, 1)), 4.5F + 7 * age),
                  0.3F + 0.35F * age);
    }
}

void draw_health(void) {
    static Model model;
    Film film = {.width = 48, .height = 60};
    for (int i = 0; i < FRAMES; i++) {
        const Image image = film_add(&film, 90);
        model_flask(&model, (float)i / FRAMES);
        studio_shoot(image, &model, (Shot){.pitch = 8, .zoom = 2.35F, .origin = V2(24, 58)});
        image_outline(image, hex(0x200c14));
    }
    film_save(&film, "gfx/game/health.gif", encode_gif);
}
