// A bare flame for a brazier, and a torch with its own handle.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/effects.h"
#include "tools/art/kit/materials.h"
#include "tools/art/kit/noise.h"
#include "tools/art/kit/raymarch.h"

void draw_flame(void) {
    AnimationClip clip = {.width = 96, .height = 160};
    clip_paint(&clip, paint_flame, 20, 45);
    clip_save(&clip, "gfx/samples/flame.apng", encode_png);
}

static SdfSurface coals_material(vec3s at) {
    return (SdfSurface){.emission =
                            fire_color(0.38F + 0.05F * at.z + 0.5F * noise(times(at, 0.8F), 2))};
}

// The top of the torch's basket is at the origin.
static void model_torch(SdfModel *model) {
    sdf_begin_union(model, wood_material, 0);
    sdf_capsule(model, V3(0, 0, -5), V3(0, 0, -21), 1.9F, 1.1F);
    sdf_begin_union(model, coals_material, 0);
    sdf_ellipsoid(model, V3(0, 0, -2), V3(3.3F, 3.3F, 4));
    sdf_begin_union(model, iron_material, 0);
    sdf_torus(model, V3(0, 0, -1.2F), 3.9F, 0.45F, 0.5F);
    sdf_torus(model, V3(0, 0, -7), 1.9F, 0.6F, 1.2F);
    sdf_torus(model, V3(0, 0, -14), 1.5F, 0.55F, 1.4F);
    sdf_capsule(model, V3(0, 0, -21), V3(0, 0, -24), 1.4F, 0.2F);
    for (int i = 0; i < 6; i++) {
        const vec3s out = V3(sin_turns((float)i / 6 + 0.25F), sin_turns((float)i / 6), 0);
        sdf_curve(model, add_scaled(V3(0, 0, -7), out, 1.9F),
                  add_scaled(V3(0, 0, -4.5F), out, 4.2F), add_scaled(V3(0, 0, 1.4F), out, 4.4F),
                  0.55F, 0.35F);
    }
}

void draw_torch(void) {
    enum { WIDTH = 56, HEIGHT = 144, FLAME_HEIGHT = 88, FRAMES = 18 };
    static SdfModel model = {.style.bone = GLMS_MAT4_IDENTITY_INIT};
    model_torch(&model);
    AnimationClip clip = {.width = WIDTH, .height = HEIGHT};
    for (int i = 0; i < FRAMES; i++) {
        const FloatCanvas canvas = clip_add_frame(&clip, 45);
        canvas_paint((FloatCanvas){WIDTH, FLAME_HEIGHT, canvas.pixels}, paint_flame,
                     (float)i / FRAMES);
        raymarch_model(canvas, &model,
                       (SdfView){.zoom = 2.5F,
                                 .origin = V2(WIDTH / 2.0F, 80),
                                 .lamp = V3(7, 0, -2),
                                 .lamp_color = V3(4, 1.8F, 0.5F)});
    }
    clip_save(&clip, "gfx/samples/torch.webp", encode_webp);
}
