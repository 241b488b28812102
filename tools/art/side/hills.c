// What stands where.
#include "tools/art/side/hills.h"

#include "tools/art/art.h"
#include "tools/art/kit/noise.h"

enum { PLAYER_X = 130, POND_LEVEL = 334, HILLTOP = 150 };

// The layers, from the back.
typedef struct Level {
    Image background, behind, solid, foreground;
} Level;

static vec2s on_surface(float x) {
    return V2(x, hills_surface(x) + 1);
}

static vec2s on_cave_floor(float x) {
    return V2(x, hills_cave_floor(x) + 1);
}

static void plant_woods(const Level *level) {
    static const vec2s pines[] = {{{52, 92}},   {{330, 70}},   {{356, 96}},
                                  {{690, 84}},  {{716, 62}},   {{1096, 88}},
                                  {{1122, 66}}, {{1500, 100}}, {{1540, 124}}};
    static const vec2s oaks[] = {{{84, 118}}, {{646, 96}}, {{1046, 92}}, {{1444, 96}}};
    static const float bushes[] = {46, 176, 312, 622, 770, 1004, 1150, 1262, 1392, 1552};
    for (size_t i = 0; i < COUNT_OF(pines); i++)
        put_pine(level->behind, V2(pines[i].x, hills_surface(pines[i].x) + 8), pines[i].y,
                 &(Ramp){{0x183440, 0x204848, 0x306050, 0x4c8058, 0x74a060}});
    for (size_t i = 0; i < COUNT_OF(oaks); i++)
        put_oak(level->behind, on_surface(oaks[i].x), oaks[i].y, 0.55F);
    for (size_t i = 0; i < COUNT_OF(bushes); i++)
        put_bush(level->behind, on_surface(bushes[i]), 10 + 6 * chance(i, 0), 0.5F);
    put_bush(level->foreground, V2(1300, hills_surface(1300) + 5), 14, 0.36F);
    put_oak(level->foreground, V2(752, hills_surface(752) + 4), 132, 0.42F);
    put_bush(level->foreground, V2(226, hills_surface(226) + 5), 15, 0.36F);
    put_bush(level->foreground, V2(1476, hills_surface(1476) + 4), 17, 0.36F);
}

// Grass wherever there is sky above the ground, and vines wherever there is air below it.
static void plant_weeds(const Level *level) {
    for (int32_t x = 0; x < HILLS_WIDTH; x++) {
        for (int32_t y = 1; y < HILLS_HEIGHT - 1; y++) {
            const Paint ground = image_at(level->solid, x, y);
            const float luck = chance(x, y), lush = noise(V3(x / 30.0F, y / 60.0F, 0.5F), 1);
            const bool is_turf = ground.y > ground.x && image_at(level->solid, x, y - 1).w == 0;
            if (is_turf && luck < 0.22F)
                put_tuft(level->behind, V2(x, y), 5 + 5 * lush + 12 * luck, 0.5F);
            else if (is_turf && luck > 0.95F)
                put_tuft(level->foreground, V2(x, y + 2), 8 + 6 * lush, 0.52F);
            else if (ground.w > 0 && image_at(level->solid, x, y + 1).w == 0 && luck < 0.1F &&
                     (x < 680 || x > 1150))
                put_vine(luck < 0.05F ? level->behind : level->foreground, V2(x, y - 2),
                         8 + 26 * chance(y, x), 0.45F);
        }
    }
}

static void build_ruin(const Level *level) {
    for (int i = 0; i < 3; i++)
        put_masonry(level->behind, V2(866 + 52 * i, HILLTOP), V2(14, 49), 0.52F, false);
    for (int i = 0; i < 2; i++)
        put_arch(level->behind, V2(892 + 52 * i, HILLTOP - 49), 26, 0.56F);
    for (int i = 0; i < 7; i++)
        put_vine(level->behind, V2(880 + 13 * i, HILLTOP - 72), 12 + 24 * chance(i, 4), 0.5F);
    put_masonry(level->behind, V2(892, HILLTOP), V2(40, 28), 0.36F, true);

    put_masonry(level->foreground, V2(838, HILLTOP + 3), V2(18, 63), 0.4F, true);
    put_masonry(level->foreground, V2(996, HILLTOP + 3), V2(18, 49), 0.4F, true);
}

// The reward for the last climb: crystals under an arch.
static void build_shrine(const Level *level, vec2s foot) {
    for (int side = -1; side <= 1; side += 2)
        put_masonry(level->behind, V2(foot.x + 20 * side, foot.y), V2(12, 28), 0.56F, false);
    put_arch(level->behind, V2(foot.x, foot.y - 28), 20, 0.6F);

    put_crystals(level->behind, foot, 26);
}

static void furnish_cave(const Level *level) {
    static const vec2s crystals[] = {
        {{712, 20}}, {{812, 16}}, {{884, 40}}, {{1036, 24}}, {{1156, 15}}};
    static const vec2s mushrooms[] = {{{738, 10}}, {{768, 15}}, {{779, 9}},
                                      {{952, 20}}, {{967, 11}}, {{1100, 13}}};
    for (size_t i = 0; i < COUNT_OF(crystals); i++) {
        const vec2s foot = on_cave_floor(crystals[i].x);
        const vec2s heart = V2(foot.x, foot.y - crystals[i].y / 2);
        put_halo(level->background, heart, 28 + 1.8F * crystals[i].y, 0x50e0ff);
        put_halo(level->solid, heart, 24 + crystals[i].y, 0x1090e0);
        put_crystals(i == 3 ? level->foreground : level->behind, foot, crystals[i].y);
    }
    for (size_t i = 0; i < COUNT_OF(mushrooms); i++) {
        const vec2s foot = on_cave_floor(mushrooms[i].x);
        put_halo(level->background, V2(foot.x, foot.y - 8), 2.4F * mushrooms[i].y, 0xff4080);
        put_mushroom(i == 3 ? level->foreground : level->behind, foot, mushrooms[i].y);
    }
}

static void fill_pond(const Level *level) {
    for (int32_t x = 460; x < 690; x++) {
        for (int32_t y = POND_LEVEL; image_at(level->solid, x, y).w == 0; y++) {
            const bool glints = y == POND_LEVEL || noise(V3(x / 9.0F, y * 0.9F, 0.5F), 1) > 0.42F;
            image_put(level->foreground, x, y,
                      glints ? tinted(hex(0xc8ecf8), 0.8F) : tinted(hex(0x3c8cc8), 0.6F));
        }
    }
}

void draw_hills(void) {
    static const char *const layers[] = {"background", "background_objects", "solid", "foreground"};
    Film film = {.width = HILLS_WIDTH, .height = HILLS_HEIGHT};
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        film_add(&film, 100);
    const Image *images = film.images.items;
    const Level level = {images[0], images[1], images[2], images[3]};
    paint_distance(level.background);
    paint_cave_wall(level.background);
    paint_ground(level.solid);
    plant_woods(&level);
    build_ruin(&level);
    build_shrine(&level, V2(1528, 122));
    put_lantern(level.behind, on_surface(156));
    put_lantern(level.behind, on_surface(1240));
    plant_weeds(&level);
    furnish_cave(&level);
    fill_pond(&level);
    const AsepriteSlice player = {
        .name = "player", PLAYER_X - 5, hills_surface(PLAYER_X) - 24, 10, 24};
    film_save_aseprite(
        &film, "../maps/hills.aseprite",
        &(AsepritePlan){layers, COUNT_OF(layers), .slices = &player, .slice_count = 1});
}
