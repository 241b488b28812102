// A fern and a tree: cut-outs with many fine edges.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/side/hills_props.h"

// A frond leaves the root at `lean` radians from upright, and droops.
static void put_frond(FloatCanvas canvas, vec2s root, float lean, float length, float light) {
    enum { LEAFLETS = 17 };
    vec2s direction = glms_vec2_rotate(V2(0, -1), lean);
    for (int i = 0; i < LEAFLETS; i++) {
        const float fraction = (float)i / LEAFLETS,
                    span = 0.22F * length * smoothstep(0.05F, 0.3F, fraction) * (1.05F - fraction);
        const vec2s next = glms_vec2_add(root, glms_vec2_scale(direction, length / LEAFLETS));
        for (int side = -1; side <= 1; side += 2)
            put_stroke(
                canvas, &LEAVES,
                (Stroke){root,
                         glms_vec2_add(root, glms_vec2_scale(
                                                 glms_vec2_rotate(direction, 1.15F * side), span)),
                         2.1F, 0.8F, light + 0.3F * fraction, 0});
        put_stroke(canvas, &LEAVES, (Stroke){root, next, 0.8F, 0.8F, light + 0.2F, 0});
        direction = glms_vec2_rotate(direction, 0.24F * lean * fraction);
        root = next;
    }
}

void draw_plants(void) {
    static const float leans[] = {-0.08F, 0.3F,  -0.42F, 0.68F, -0.8F,
                                  0.95F,  0.12F, -0.25F, 0.55F, -0.62F};
    AnimationClip fern = {.width = 168, .height = 100}, tree = {.width = 288, .height = 288};
    const FloatCanvas canvas = clip_add_frame(&fern, 0);
    for (size_t i = 0; i < COUNT_OF(leans); i++)
        put_frond(canvas, V2(84 + 6 * leans[i], 100), leans[i],
                  (i < 6 ? 96 : 66) - 22 * fabsf(leans[i]), i < 6 ? 0.3F : 0.5F);
    clip_save(&fern, "gfx/gallery/fern.png", encode_png);
    put_oak(clip_add_frame(&tree, 0), V2(144, 287), 264, 0.46F);
    clip_save(&tree, "gfx/gallery/tree.png", encode_png);
}
