#include "tools/art/showcase/crypt.h"

#include "tools/art/showcase/architecture.h"

enum {
    STAIR = 128,
    DROP = 48,
    BAY = 160,
    BAYS = 7,
    LENGTH = BAYS * BAY,
    HALF_WIDTH = 96,
    TOP = 240
};

static const Arch VAULT = {.half_width = HALF_WIDTH - 8, .spring = 128, .rim = 16};
static const Wall SIDE = {STONE, BAY, TOP, THICKNESS},
                  END = {STONE, 2 * (HALF_WIDTH + THICKNESS), TOP, THICKNESS};

static void build_bay(LocalSpace space, int index) {
    static const Arch grave = {.half_width = 44, .sill = 28, .spring = 56, .rim = 12};
    for (int side = -1; side <= 1; side += 2) {
        const LocalSpace wall = space_at(space, BAY / 2.0F, side * HALF_WIDTH, 0, 90 * side);
        if (index == 0 && side > 0)
            build_wall_with_arch(
                wall, SIDE, (Arch){.half_width = DOOR.half_width, .spring = 64, .rim = DOOR.rim});
        else if (index % 2 == 0)
            build_niche(wall, SIDE, grave, BRICK);
        else
            build_wall(wall, SIDE);
        if (index % 4 == 0 && side == (index ? 1 : -1)) {
            place_entity(space_at(wall, 14, 0, grave.sill, 0), "misc_sprite",
                         "model=gfx/gallery/candles.apng|scale=0.7");
            place_entity(space_at(wall, 0, 0, 60, 0), "light",
                         "light=130|_color=1 0.6 0.3|style=3");
        }
    }
    if (index > 0)
        build_rim(space, VAULT, -8, 8);
}

// The origin is the foot of the far wall. The ghouls show as outlines against its light.
static void build_tomb(LocalSpace space) {
    build_niche(space, END, (Arch){60, 0, 96, 24, 16}, BRICK);
    brush_box(space, DRESSED, V3(-40, -44, 0), V3(8, 44, 12));
    brush_box(space, TRIM, V3(-34, -38, 12), V3(2, 38, 28));
    brush_box(space, DRESSED, V3(-38, -42, 28), V3(6, 42, 34));
    place_entity(space_at(space, -16, 0, 30, 0), "misc_sprite",
                 "model=gfx/samples/flame.apng|scale=1.4|tint=0.25 1 0.7");
    place_entity(space_at(space, -48, 0, 80, 0), "light",
                 "light=280|wait=1.1|_color=0.3 1 0.55|style=6");
    place_plain_entity(space_at(space, -64, 56, 0, 0), "item_health");
}

void build_crypt(LocalSpace space) {
    static const vec2s ghouls[] = {{{500, 36}}, {{620, -40}}, {{800, 28}}, {{960, -24}}};
    build_passage(space, STAIR, DROP);
    place_light(space_at(space, STAIR / 2.0F, 0, 64, 0), "0.3 1 0.55", 110, 0.9F);
    const LocalSpace start =
        space_at(space, STAIR + THICKNESS + HALF_WIDTH, -BAY / 2.0F, -DROP, 90);
    brush_box(start, FLAGSTONES, V3(-THICKNESS, -END.width / 2, -THICKNESS),
              V3(LENGTH + THICKNESS, END.width / 2, 0));
    build_vault(start, STONE, VAULT, LENGTH, TOP);
    for (int i = 0; i < BAYS; i++)
        build_bay(space_at(start, i * BAY, 0, 0, 0), i);
    build_wall(space_at(start, 0, 0, 0, 180), END);
    build_tomb(space_at(start, LENGTH, 0, 0, 0));
    place_plain_entity(space_at(start, 32, -48, 0, 0), "item_health");
    for (size_t i = 0; i < COUNT_OF(ghouls); i++)
        place_plain_entity(space_at(start, ghouls[i].x, ghouls[i].y, 24, 180), "monster_ghoul");
}
