// The painted level: a valley at sunset, with a cave under its hill. This file places the props.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/noise.h"
#include "tools/art/side/hills_backdrop.h"
#include "tools/art/side/hills_ground.h"
#include "tools/art/side/hills_props.h"

enum { PLAYER_X = 130, POND_LEVEL = 334, HILLTOP = 150 };

// The layers, from the back.
typedef struct HillsLayers {
    FloatCanvas background, behind, solid, foreground;
} HillsLayers;

static vec2s on_surface(float x) {
    return V2(x, hills_surface(x) + 1);
}

static vec2s on_cave_floor(float x) {
    return V2(x, hills_cave_floor(x) + 1);
}

static void plant_woods(const HillsLayers *hills) {
    static const vec2s pines[] = {{{52, 92}},   {{330, 70}},   {{356, 96}},
                                  {{690, 84}},  {{716, 62}},   {{1096, 88}},
                                  {{1122, 66}}, {{1500, 100}}, {{1540, 124}}};
    static const vec2s oaks[] = {{{84, 118}}, {{646, 96}}, {{1046, 92}}, {{1444, 96}}};
    static const float bushes[] = {46, 176, 312, 622, 770, 1004, 1150, 1262, 1392, 1552};
    for (size_t i = 0; i < COUNT_OF(pines); i++)
        put_pine(hills->behind, V2(pines[i].x, hills_surface(pines[i].x) + 8), pines[i].y,
                 &(ColorRamp){{0x183440, 0x204848, 0x306050, 0x4c8058, 0x74a060}});
    for (size_t i = 0; i < COUNT_OF(oaks); i++)
        put_oak(hills->behind, on_surface(oaks[i].x), oaks[i].y, 0.55F);
    for (size_t i = 0; i < COUNT_OF(bushes); i++)
        put_bush(hills->behind, on_surface(bushes[i]), 10 + 6 * random_unit(i, 0), 0.5F);
    put_bush(hills->foreground, V2(1300, hills_surface(1300) + 5), 14, 0.36F);
    put_oak(hills->foreground, V2(752, hills_surface(752) + 4), 132, 0.42F);
    put_bush(hills->foreground, V2(226, hills_surface(226) + 5), 15, 0.36F);
    put_bush(hills->foreground, V2(1476, hills_surface(1476) + 4), 17, 0.36F);
}

// Plants grass wherever there is air above turf, and vines wherever there is air below the ground.
static void plant_weeds(const HillsLayers *hills) {
    for (int32_t x = 0; x < HILLS_WIDTH; x++) {
        for (int32_t y = 1; y < HILLS_HEIGHT - 1; y++) {
            const FloatColor ground = canvas_at(hills->solid, x, y);
            const float random = random_unit(x, y), lush = noise(V3(x / 30.0F, y / 60.0F, 0.5F), 1);
            const bool is_turf = ground.y > ground.x && canvas_at(hills->solid, x, y - 1).w == 0;
            if (is_turf && random < 0.22F)
                put_tuft(hills->behind, V2(x, y), 5 + 5 * lush + 12 * random, 0.5F);
            else if (is_turf && random > 0.95F)
                put_tuft(hills->foreground, V2(x, y + 2), 8 + 6 * lush, 0.52F);
            else if (ground.w > 0 && canvas_at(hills->solid, x, y + 1).w == 0 && random < 0.1F &&
                     (x < 680 || x > 1150))
                put_vine(random < 0.05F ? hills->behind : hills->foreground, V2(x, y - 2),
                         8 + 26 * random_unit(y, x), 0.45F);
        }
    }
}

static void build_ruin(const HillsLayers *hills) {
    for (int i = 0; i < 3; i++)
        put_masonry(hills->behind, V2(866 + 52 * i, HILLTOP), V2(14, 49), 0.52F, false);
    for (int i = 0; i < 2; i++)
        put_arch(hills->behind, V2(892 + 52 * i, HILLTOP - 49), 26, 0.56F);
    for (int i = 0; i < 7; i++)
        put_vine(hills->behind, V2(880 + 13 * i, HILLTOP - 72), 12 + 24 * random_unit(i, 4), 0.5F);
    put_masonry(hills->behind, V2(892, HILLTOP), V2(40, 28), 0.36F, true);

    put_masonry(hills->foreground, V2(838, HILLTOP + 3), V2(18, 63), 0.4F, true);
    put_masonry(hills->foreground, V2(996, HILLTOP + 3), V2(18, 49), 0.4F, true);
}

// The reward for the last climb: crystals under an arch.
static void build_shrine(const HillsLayers *hills, vec2s foot) {
    for (int side = -1; side <= 1; side += 2)
        put_masonry(hills->behind, V2(foot.x + 20 * side, foot.y), V2(12, 28), 0.56F, false);
    put_arch(hills->behind, V2(foot.x, foot.y - 28), 20, 0.6F);

    put_crystals(hills->behind, foot, 26);
}

static void furnish_cave(const HillsLayers *hills) {
    static const vec2s crystals[] = {
        {{712, 20}}, {{812, 16}}, {{884, 40}}, {{1036, 24}}, {{1156, 15}}};
    static const vec2s mushrooms[] = {{{738, 10}}, {{768, 15}}, {{779, 9}},
                                      {{952, 20}}, {{967, 11}}, {{1100, 13}}};
    for (size_t i = 0; i < COUNT_OF(crystals); i++) {
        const vec2s foot = on_cave_floor(crystals[i].x);
        const vec2s center = V2(foot.x, foot.y - crystals[i].y / 2);
        put_halo(hills->background, center, 28 + 1.8F * crystals[i].y, 0x50e0ff);
        put_halo(hills->solid, center, 24 + crystals[i].y, 0x1090e0);
        put_crystals(i == 3 ? hills->foreground : hills->behind, foot, crystals[i].y);
    }
    for (size_t i = 0; i < COUNT_OF(mushrooms); i++) {
        const vec2s foot = on_cave_floor(mushrooms[i].x);
        put_halo(hills->background, V2(foot.x, foot.y - 8), 2.4F * mushrooms[i].y, 0xff4080);
        put_mushroom(i == 3 ? hills->foreground : hills->behind, foot, mushrooms[i].y);
    }
}

static void fill_pond(const HillsLayers *hills) {
    for (int32_t x = 460; x < 690; x++) {
        for (int32_t y = POND_LEVEL; canvas_at(hills->solid, x, y).w == 0; y++) {
            const bool glints = y == POND_LEVEL || noise(V3(x / 9.0F, y * 0.9F, 0.5F), 1) > 0.42F;
            canvas_blend(hills->foreground, x, y,
                         glints ? with_alpha(hex(0xc8ecf8), 0.8F)
                                : with_alpha(hex(0x3c8cc8), 0.6F));
        }
    }
}

void draw_hills(void) {
    static const char *const layers[] = {"background", "background_objects", "solid", "foreground"};
    AnimationClip clip = {.width = HILLS_WIDTH, .height = HILLS_HEIGHT};
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        clip_add_frame(&clip, 100);
    const FloatCanvas *frames = clip.frames.items;
    const HillsLayers hills = {frames[0], frames[1], frames[2], frames[3]};
    paint_backdrop(hills.background);
    paint_cave_wall(hills.background);
    paint_ground(hills.solid);
    plant_woods(&hills);
    build_ruin(&hills);
    build_shrine(&hills, V2(1528, 122));
    put_lantern(hills.behind, on_surface(156));
    put_lantern(hills.behind, on_surface(1240));
    plant_weeds(&hills);
    furnish_cave(&hills);
    fill_pond(&hills);
    const AsepriteSlice player = {
        .name = "player", PLAYER_X - 5, hills_surface(PLAYER_X) - 24, 10, 24};
    clip_save_aseprite(
        &clip, "../maps/hills.aseprite",
        &(AsepritePlan){layers, COUNT_OF(layers), .slices = &player, .slice_count = 1});
}
