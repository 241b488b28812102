// A banner that waves. Its layers are a red cloth, a blue cloth and the gold trim, for skins to
// choose from.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"

// A point of the cloth as it would hang at rest, and the light on it.
typedef struct ClothPoint {
    float x, y, light;
    float inward; // the distance from the cloth's edge
} ClothPoint;

static ClothPoint cloth_at(float x, float y, float phase) {
    const float slack = (0.92F - y) / 2, fold = 1.3F * x + 0.45F * y + phase;
    ClothPoint cloth = {x + slack * (0.1F * sin_turns(phase + 0.4F * y) + 0.035F * sin_turns(fold)),
                        2.2F * y + 0.035F * slack * sin_turns(fold + 0.2F),
                        0.85F + (0.06F + 0.2F * slack) * sin_turns(fold + 0.25F), 0};
    cloth.inward = fminf(0.78F - fabsf(cloth.x), 0.7F * (cloth.y + 2.1F - 0.8F * fabsf(cloth.x)));
    cloth.inward = y > 0.92F ? -1 : cloth.inward;
    cloth.light = roundf(cloth.light * 20) / 20;
    return cloth;
}

static FloatColor dyed(ClothPoint cloth, uint32_t color) {
    return with_alpha(times(hex(color), cloth.light), cloth.inward > 0);
}

static FloatColor paint_red(float x, float y, float phase) {
    return dyed(cloth_at(x, y, phase), 0xb82430);
}

static FloatColor paint_blue(float x, float y, float phase) {
    return dyed(cloth_at(x, y, phase), 0x2850b0);
}

// The rod, the hem, and a star in a ring over two chevrons.
static FloatColor paint_gold(float x, float y, float phase) {
    const float rod = (y - 0.94F) / (fabsf(x) > 0.84F ? 0.045F : 0.025F);
    if (fabsf(rod) < 1)
        return opaque(mix(hex(0x604018), hex(0xe8c060), 0.5F + 0.5F * rod));
    const ClothPoint cloth = cloth_at(x, y, phase);
    const float across = fabsf(cloth.x), up = fabsf(cloth.y - 0.55F);
    const float chevron = cloth.y - 0.8F * across;
    const bool is_gold = fabsf(cloth.inward - 0.11F) < 0.04F ||
                         sqrtf(across / 0.52F) + sqrtf(up / 0.95F) < 1 ||
                         fabsf(hypotf(across, up) - 0.42F) < 0.035F ||
                         (cloth.inward > 0.1F && fabsf(fabsf(chevron + 1.15F) - 0.14F) < 0.06F);
    return is_gold ? dyed(cloth, 0xf0c458) : glms_vec4_zero();
}

void draw_banner(void) {
    enum { FRAMES = 12 };
    static const char *const names[] = {"red", "blue", "gold"};
    static PaintFunction *const layers[] = {paint_red, paint_blue, paint_gold};
    AnimationClip clip = {.width = 64, .height = 140};
    for (int frame = 0; frame < FRAMES; frame++)
        for (size_t i = 0; i < COUNT_OF(layers); i++)
            canvas_paint(clip_add_frame(&clip, 150), layers[i], (float)frame / FRAMES);
    clip_save_aseprite(&clip, "gfx/gallery/banner.aseprite",
                       &(AsepritePlan){names, COUNT_OF(names),
                                       &(AsepriteTag){"stir", 0, FRAMES - 1, 0}, 1,
                                       .is_indexed = true});
}
