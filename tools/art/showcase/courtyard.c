#include "tools/art/showcase/courtyard.h"

#include "tools/art/showcase/architecture.h"

enum { PASSAGE = 96, BAY = 192, BAYS = 5, HALF = BAYS * BAY / 2, WALL_HEIGHT = 192 };
enum { POOL = 112, PAVING = 384, SKY_EDGE = HALF + 80, SKY_TOP = 480 };

typedef enum CourtyardSide { FAR, LEFT, NEAR, RIGHT } CourtyardSide;

static void build_bay(LocalSpace space, CourtyardSide side, int index) {
    static const Wall wall = {STONE, BAY, WALL_HEIGHT, THICKNESS};
    static const Arch window = {52, 56, 100, 16, 12}, blind = {60, 0, 88, 16, 12};
    if (side == NEAR && index == BAYS / 2)
        build_wall_with_arch(space, wall, DOOR);
    else if (side == FAR)
        build_window(space, wall, window);
    else
        build_niche(space, wall, blind, index == BAYS / 2 ? WOOD : BRICK);
    for (int i = -1; i <= 1; i++)
        brush_box(space, STONE, V3(-4, 64 * i - 18, WALL_HEIGHT + 16),
                  V3(20, 64 * i + 18, WALL_HEIGHT + 44));
    if (index > 0) {
        const LocalSpace buttress = space_at(space, 0, -BAY / 2.0F, 0, 90);
        brush_extrusion(buttress, DRESSED, (vec2s[]){V2(0, 0), V2(28, 0), V2(28, 120), V2(0, 168)},
                        -12, 12);
    }
    if (side != FAR && index % 2)
        place_entity(space_at(space, 24, 0, 96, 0), "misc_sprite",
                     "model=gfx/gallery/banner.aseprite");
}

// Builds a quarter of the garden. The origin is the pool's middle, and X points at a wall.
static void build_quarter(LocalSpace space, CourtyardSide side) {
    for (int i = 0; i < BAYS; i++)
        build_bay(space_at(space, HALF, (i + 0.5F) * BAY - HALF, 0, 0), side, i);
    brush_box(space, TRIM, V3(HALF - 6, -HALF + 6, WALL_HEIGHT),
              V3(SKY_EDGE, SKY_EDGE, WALL_HEIGHT + 16));
    brush_box(space, SKY, V3(SKY_EDGE, -SKY_EDGE, WALL_HEIGHT),
              V3(SKY_EDGE + 16, SKY_EDGE + 16, SKY_TOP));
    // Smooth paving in the middle, where the ghouls' shadows have to show.
    brush_box(space, FLAGSTONES, V3(POOL, -POOL, -64), V3(PAVING, PAVING, 0));
    brush_box(space, COBBLES, V3(PAVING, -PAVING, -64), V3(HALF + THICKNESS, HALF + THICKNESS, 0));

    const LocalSpace tower = space_at(space, HALF, HALF, 0, 0);
    brush_cylinder(tower, STONE, V2(60, 0), V2(60, 288));
    brush_cylinder(tower, DRESSED, V2(60, 288), V2(72, 304));
    brush_cylinder(tower, TRIM, V2(72, 304), V2(72, 320));
    brush_cylinder(tower, BRICK, V2(77, 320), V2(5, 440));

    brush_box(space, DRESSED, V3(POOL - 4, -POOL + 4, -16), V3(POOL + 16, POOL + 16, 8));
    brush_box(space, DRESSED, V3(POOL - 24, -POOL + 24, -24), V3(POOL, POOL, -8));

    // This light imitates the light of the sky, and takes far less time to bake.
    place_entity(space_at(space, 240, 0, 96, 0), "light",
                 "light=160|wait=0.22|_color=0.76 0.76 1|_anglescale=0.72");

    const LocalSpace bed = space_at(space, 272, 272, 0, 0);
    brush_cylinder(bed, GRASS, V2(96, 0), V2(92, 8));
    place_entity(space_at(bed, 0, 0, 8, 0), "misc_sprite", "model=gfx/gallery/tree.png|scale=%g",
                 side % 2 ? 0.9 : 1.1);
    place_entity(space_at(bed, -56, 28, 8, 0), "misc_sprite", "model=gfx/gallery/fern.png");
    place_entity(space_at(bed, 12, -60, 8, 0), "misc_sprite",
                 "model=gfx/gallery/fern.png|scale=0.8");
}

void build_courtyard(LocalSpace space) {
    build_passage(space, PASSAGE, 0);
    place_light(space_at(space, PASSAGE / 2.0F, 0, 72, 0), "1 0.85 0.65", 130, 0.8F);
    const LocalSpace middle = space_at(space, PASSAGE + THICKNESS + HALF, 0, 0, 0);
    for (CourtyardSide side = FAR; side <= RIGHT; side++)
        build_quarter(space_at(middle, 0, 0, 0, 90 * (int32_t)side), side);
    brush_box(middle, SKY, V3(-SKY_EDGE, -SKY_EDGE, SKY_TOP), V3(SKY_EDGE, SKY_EDGE, SKY_TOP + 16));
    brush_box(middle, MARBLE, V3(-POOL, -POOL, -64), V3(POOL, POOL, -24));
    brush_box(middle, WATER, V3(-POOL, -POOL, -24), V3(POOL, POOL, 2));
    build_pillar(space_at(middle, 0, 0, -24, 0), 12, 72);
    place_entity(space_at(middle, 0, 0, 84, 0), "misc_sprite", "model=gfx/samples/crystal.gif");

    // The two ghouls that start awake stand where the door hides them from the hall.
    place_entity(space_at(middle, -150, 110, 24, 270), "monster_ghoul", "spawnflags=1");
    place_entity(space_at(middle, -40, -190, 24, 180), "monster_ghoul", "spawnflags=1");
    place_plain_entity(space_at(middle, 110, 380, 24, 180), "monster_ghoul");
    place_plain_entity(space_at(middle, 110, -380, 24, 180), "monster_ghoul");
    for (int side = -1; side <= 1; side += 2)
        place_plain_entity(space_at(middle, 0, side * (HALF - 24), 0, 0), "item_health");
}
