// A walled garden in the evening sun, around a pool.
#include "tools/art/showcase/showcase.h"

enum { PASSAGE = 96, BAY = 192, BAYS = 5, HALF = BAYS * BAY / 2, WALL_HEIGHT = 192 };
enum { POOL = 112, PAVING = 384, SKY_EDGE = HALF + 80, SKY_TOP = 480 };

typedef enum Side { FAR, LEFT, NEAR, RIGHT } Side;

static void build_bay(Site site, Side side, int index) {
    static const Wall wall = {STONE, BAY, WALL_HEIGHT, THICKNESS};
    static const Arch window = {52, 56, 100, 16, 12}, blind = {60, 0, 88, 16, 12};
    if (side == NEAR && index == BAYS / 2)
        build_pierced_wall(site, wall, DOOR);
    else if (side == FAR)
        build_window(site, wall, window);
    else
        build_niche(site, wall, blind, index == BAYS / 2 ? WOOD : BRICK);
    for (int i = -1; i <= 1; i++)
        brush_box(site, STONE, V3(-4, 64 * i - 18, WALL_HEIGHT + 16),
                  V3(20, 64 * i + 18, WALL_HEIGHT + 44));
    if (index > 0) {
        const Site buttress = site_at(site, 0, -BAY / 2.0F, 0, 90);
        brush_slab(buttress, DRESSED, (vec2s[]){V2(0, 0), V2(28, 0), V2(28, 120), V2(0, 168)}, -12,
                   12);
    }
    if (side != FAR && index % 2)
        place(site_at(site, 24, 0, 96, 0), "misc_sprite", "model=gfx/gallery/banner.aseprite");
}

// One quarter of everything, from the pool's middle and facing a wall.
static void build_quarter(Site site, Side side) {
    for (int i = 0; i < BAYS; i++)
        build_bay(site_at(site, HALF, (i + 0.5F) * BAY - HALF, 0, 0), side, i);
    brush_box(site, TRIM, V3(HALF - 6, -HALF + 6, WALL_HEIGHT),
              V3(SKY_EDGE, SKY_EDGE, WALL_HEIGHT + 16));
    brush_box(site, SKY, V3(SKY_EDGE, -SKY_EDGE, WALL_HEIGHT),
              V3(SKY_EDGE + 16, SKY_EDGE + 16, SKY_TOP));
    // Smooth paving in the middle, where the ghouls' shadows have to show.
    brush_box(site, FLAGSTONES, V3(POOL, -POOL, -64), V3(PAVING, PAVING, 0));
    brush_box(site, COBBLES, V3(PAVING, -PAVING, -64), V3(HALF + THICKNESS, HALF + THICKNESS, 0));

    const Site tower = site_at(site, HALF, HALF, 0, 0);
    brush_drum(tower, STONE, V2(60, 0), V2(60, 288));
    brush_drum(tower, DRESSED, V2(60, 288), V2(72, 304));
    brush_drum(tower, TRIM, V2(72, 304), V2(72, 320));
    brush_drum(tower, BRICK, V2(77, 320), V2(5, 440));

    brush_box(site, DRESSED, V3(POOL - 4, -POOL + 4, -16), V3(POOL + 16, POOL + 16, 8));
    brush_box(site, DRESSED, V3(POOL - 24, -POOL + 24, -24), V3(POOL, POOL, -8));

    // It stands in for the light of the sky, at a small part of the baking time.
    place(site_at(site, 240, 0, 96, 0), "light",
          "light=160|wait=0.22|_color=0.76 0.76 1|_anglescale=0.72");

    const Site bed = site_at(site, 272, 272, 0, 0);
    brush_drum(bed, GRASS, V2(96, 0), V2(92, 8));
    place(site_at(bed, 0, 0, 8, 0), "misc_sprite", "model=gfx/gallery/tree.png|scale=%g",
          side % 2 ? 0.9 : 1.1);
    place(site_at(bed, -56, 28, 8, 0), "misc_sprite", "model=gfx/gallery/fern.png");
    place(site_at(bed, 12, -60, 8, 0), "misc_sprite", "model=gfx/gallery/fern.png|scale=0.8");
}

void build_courtyard(Site site) {
    build_passage(site, PASSAGE, 0);
    place_light(site_at(site, PASSAGE / 2.0F, 0, 72, 0), "1 0.85 0.65", 130, 0.8F);
    const Site middle = site_at(site, PASSAGE + THICKNESS + HALF, 0, 0, 0);
    for (Side side = FAR; side <= RIGHT; side++)
        build_quarter(site_at(middle, 0, 0, 0, 90 * (int32_t)side), side);
    brush_box(middle, SKY, V3(-SKY_EDGE, -SKY_EDGE, SKY_TOP), V3(SKY_EDGE, SKY_EDGE, SKY_TOP + 16));
    brush_box(middle, MARBLE, V3(-POOL, -POOL, -64), V3(POOL, POOL, -24));
    brush_box(middle, WATER, V3(-POOL, -POOL, -24), V3(POOL, POOL, 2));
    build_pillar(site_at(middle, 0, 0, -24, 0), 12, 72);
    place(site_at(middle, 0, 0, 84, 0), "misc_sprite", "model=gfx/samples/crystal.gif");

    // The two that wake stand where the door hides them from the hall.
    place(site_at(middle, -150, 110, 24, 270), "monster_ghoul", "spawnflags=1");
    place(site_at(middle, -40, -190, 24, 180), "monster_ghoul", "spawnflags=1");
    place_plain(site_at(middle, 110, 380, 24, 180), "monster_ghoul");
    place_plain(site_at(middle, 110, -380, 24, 180), "monster_ghoul");
    for (int side = -1; side <= 1; side += 2)
        place_plain(site_at(middle, 0, side * (HALF - 24), 0, 0), "item_health");
}
