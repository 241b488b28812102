// A bare flame for a brazier, and a torch with its own handle.
#include "tools/art/art.h"
#include "tools/art/kit/effects.h"
#include "tools/art/kit/noise.h"
#include "tools/art/kit/studio.h"

void draw_flame(void) {
    Film film = {.width = 96, .height = 160};
    film_paint(&film, paint_flame, 20, 45);
    film_save(&film, "gfx/samples/flame.apng", encode_png);
}

static Finish as_coals(vec3s at) {
    return (Finish){.glow = fire_color(0.38F + 0.05F * at.z + 0.5F * noise(times(at, 0.8F), 2))};
}

// The top of its basket is at the origin.
static void model_torch(Model *model) {
    clay_use(model, as_wood, 0);
    clay_limb(model, V3(0, 0, -5), V3(0, 0, -21), 1.9F, 1.1F);
    clay_use(model, as_coals, 0);
    clay_egg(model, V3(0, 0, -2), V3(3.3F, 3.3F, 4));
    clay_use(model, as_iron, 0);
    clay_ring(model, V3(0, 0, -1.2F), 3.9F, 0.45F, 0.5F);
    clay_ring(model, V3(0, 0, -7), 1.9F, 0.6F, 1.2F);
    clay_ring(model, V3(0, 0, -14), 1.5F, 0.55F, 1.4F);
    clay_limb(model, V3(0, 0, -21), V3(0, 0, -24), 1.4F, 0.2F);
    for (int i = 0; i < 6; i++) {
        const vec3s out = V3(wave((float)i / 6 + 0.25F), wave((float)i / 6), 0);
        clay_curve(model, along(V3(0, 0, -7), out, 1.9F), along(V3(0, 0, -4.5F), out, 4.2F),
                   along(V3(0, 0, 1.4F), out, 4.4F), 0.55F, 0.35F);
    }
}

void draw_torch(void) {
    enum { WIDTH = 56, HEIGHT = 144, FLAME_HEIGHT = 88, FRAMES = 18 };
    static Model model = {.tool.bone = GLMS_MAT4_IDENTITY_INIT};
    model_torch(&model);
    Film film = {.width = WIDTH, .height = HEIGHT};
    for (int i = 0; i < FRAMES; i++) {
        const Image image = film_add(&film, 45);
        image_paint((Image){WIDTH, FLAME_HEIGHT, image.pixels}, paint_flame, (float)i / FRAMES);
        studio_shoot(image, &model,
                     (Shot){.zoom = 2.5F,
                            .origin = V2(WIDTH / 2.0F, 80),
                            .lamp = V3(7, 0, -2),
                            .lamp_color = V3(4, 1.8F, 0.5F)});
    }
    film_save(&film, "gfx/samples/torch.webp", encode_webp);
}
