#include "tools/art/showcase/hall.h"

#include "tools/art/showcase/architecture.h"
#include "tools/art/showcase/courtyard.h"
#include "tools/art/showcase/crypt.h"
#include "tools/art/showcase/gallery.h"

enum { BAY = 192, BAYS = 4, LENGTH = BAYS * BAY, DOOR_BAY = 2 };
enum { NAVE = 160, HALF_WIDTH = 320 }; // from the middle to the arcade, and to the wall
enum { PILLAR_HEIGHT = 128, AISLE_HEIGHT = 264, ROOF = 480, DAIS = 24 };

static const Arch VAULT = {NAVE - 8, AISLE_HEIGHT, AISLE_HEIGHT, 40, 16};

// The sign is on a board that is 4 units thick and has its back at x = 0.
static void hang_sign(LocalSpace space, const char *name, float scale) {
    brush_box(space, WOOD, V3(-4, -84 * scale, -18 * scale), V3(0, 84 * scale, 18 * scale));
    place_entity(space_at(space, -5, 0, 0, 0), "misc_sprite", "model=gfx/signs/%s.png|scale=%g",
                 name, scale);
}

// The origin is the foot of the wall. The door's sign juts out, so that it can be read from the
// start.
static void mark_door(LocalSpace space, bool is_sunny) {
    const LocalSpace sign = space_at(space, -42, is_sunny ? -88 : 88, 132, 0);
    for (int yaw = -90; yaw <= 90; yaw += 180)
        hang_sign(space_at(sign, 0, 0, 0, yaw), is_sunny ? "garden" : "crypt", 0.5F);
    place_wisp(space_at(sign, -16, is_sunny ? -32 : 32, -56, 0));
    place_light(space_at(space, -64, 0, 100, 0), is_sunny ? "1 0.85 0.6" : "0.3 0.8 0.7", 160,
                0.8F);
}

// The origin is the middle of the nave, and X points to its side.
static void build_arcade(LocalSpace space) {
    static const Arch arch = {.half_width = 76, .point = 30, .rim = 12};
    const LocalSpace above = space_at(space, NAVE, 0, PILLAR_HEIGHT, 0);
    build_wall_with_arch(above, (Wall){STONE, BAY, AISLE_HEIGHT - PILLAR_HEIGHT, THICKNESS}, arch);
    build_band(space_at(space, NAVE, 0, 0, 0), BAY, AISLE_HEIGHT - 16);
}

static void build_side(LocalSpace space, int32_t yaw) {
    static const Wall wall = {STONE, BAY, AISLE_HEIGHT, THICKNESS};
    static const Arch window = {44, 72, 164, 24, 12}, recess = {52, 24, 152, 24, 12};
    const bool is_sunny = yaw < 0;
    for (int i = 0; i < BAYS; i++) {
        const LocalSpace bay = space_at(space, (i + 0.5F) * BAY, 0, 0, yaw),
                         outer = space_at(bay, HALF_WIDTH, 0, 0, 0);
        build_arcade(bay);
        if (i == DOOR_BAY) {
            build_wall_with_arch(outer, wall, DOOR);
            mark_door(outer, is_sunny);
            (is_sunny ? build_courtyard : build_crypt)(space_at(outer, THICKNESS, 0, 0, 0));
        } else if (is_sunny) {
            build_window(outer, wall, window);
            place_light(space_at(outer, -56, 0, 128, 0), "0.6 0.7 1", 130, 0.6F);
        } else {
            build_niche(outer, wall, recess, BRICK);
            place_entity(space_at(outer, 12, 0, recess.sill, 0), "misc_sprite",
                         "model=gfx/gallery/candles.apng");
            place_light(space_at(outer, -8, 0, 80, 0), "1 0.7 0.4", 170, 1);
        }
    }
    for (int i = 0; i <= BAYS; i++) {
        const LocalSpace pier = space_at(space, i * BAY, 0, 0, yaw);
        build_pillar(space_at(pier, NAVE + 16, 0, 0, 0), 20, PILLAR_HEIGHT);
        brush_box(pier, DRESSED, V3(NAVE - 8, -8, PILLAR_HEIGHT), V3(NAVE, 8, AISLE_HEIGHT));
        brush_box(pier, WOOD, V3(NAVE + THICKNESS, -8, AISLE_HEIGHT - 20),
                  V3(HALF_WIDTH, 8, AISLE_HEIGHT));
        if (i > 0 && i < BAYS) {
            place_torch(space_at(pier, NAVE - 4, 0, 76, 0));
            place_entity(space_at(space_at(pier, NAVE - 36, 0, 206, 0), 0, 0, 0, -yaw),
                         "misc_sprite",
                         "model=gfx/gallery/banner.aseprite|skin=%s|tint=0.8 0.72 0.7",
                         i % 2 ? "red" : "blue");
        }
    }
    const float side = yaw / 90.0F;
    brush_box(space, STONE, V3(0, side * NAVE, AISLE_HEIGHT),
              V3(LENGTH, side * (NAVE + THICKNESS), ROOF));
    brush_box(space, WOOD, V3(0, side * NAVE, AISLE_HEIGHT),
              V3(LENGTH, side * (HALF_WIDTH + THICKNESS), AISLE_HEIGHT + 16));
    brush_box(space, FLAGSTONES, V3(0, side * 48, -THICKNESS),
              V3(LENGTH, side * (HALF_WIDTH + THICKNESS), 0));
}

// The origin is the foot of the far wall.
static void build_gallery_front(LocalSpace space) {
    static const Arch gate = {.half_width = 64, .spring = 88, .point = 24, .rim = 16};
    const float half = HALF_WIDTH + THICKNESS;
    for (int step = 1; step <= 3; step++)
        brush_box(space, FLAGSTONES, V3(-160 + 20 * step, -168 + 8 * step, 8 * step - 8),
                  V3(0, 168 - 8 * step, 8 * step));
    brush_box(space, FLAGSTONES, V3(0, -half, -THICKNESS), V3(2 * THICKNESS, half, DAIS));
    const LocalSpace top = space_at(space, 0, 0, DAIS, 0);
    build_wall_with_arch(top, (Wall){STONE, 2 * half, ROOF - DAIS, 2 * THICKNESS}, gate);
    hang_sign(space_at(space, 0, 0, 238, 0), "gallery", 1);
    place_entity(space_at(space, -1, 0, 350, 0), "misc_sprite",
                 "model=gfx/gallery/rose.png|scale=2.7");
    place_light(space_at(space, -96, 0, 340, 0), "0.45 0.5 1", 260, 0.8F);
    for (int side = -1; side <= 1; side += 2)
        place_brazier(space_at(top, -72, 112 * side, 0, 0));
    build_gallery(space_at(top, 2 * THICKNESS, 0, 0, 0));
}

// The origin is the foot of the wall behind the start.
static void build_entrance(LocalSpace space) {
    const float half = HALF_WIDTH + THICKNESS;
    brush_box(space, FLAGSTONES, V3(0, -half, -THICKNESS), V3(THICKNESS, half, 0));
    build_niche(space, (Wall){STONE, 2 * half, ROOF, THICKNESS}, (Arch){64, 0, 104, 24, 16}, WOOD);
    brush_box(space, GRATE, V3(12, -64, 0), V3(14, 64, 192));
    for (int side = -1; side <= 1; side += 2)
        place_torch(space_at(space, 0, 112 * side, 84, 0));
}

void build_hall(LocalSpace space) {
    brush_box(space, CARPET, V3(0, -48, -THICKNESS), V3(LENGTH, 48, 0));
    build_side(space, 90);
    build_side(space, -90);
    build_vault(space, BRICK, VAULT, LENGTH, ROOF);
    for (int i = 0; i <= BAYS; i++)
        build_rim(space_at(space, i * BAY, 0, 0, 0), VAULT, -8, 8);
    place_light(space_at(space, 1.5F * BAY, 0, 300, 0), "0.5 0.55 1", 170, 0.4F);
    build_entrance(space_at(space, 0, 0, 0, 180));
    build_gallery_front(space_at(space, LENGTH, 0, 0, 0));

    place_entity(space_at(space, 116, 0, 24, 0), "info_player_start", "angle=0");
    const LocalSpace stand = build_pedestal(space_at(space, 290, 84, 0, 0), 28);
    place_entity(stand, "misc_sprite",
                 "model=gfx/gallery/marker.webp|label=Drop your own sprite on this window");
    place_light(space_at(stand, -40, -24, 24, 0), "0.3 0.65 1", 130, 1.2F);
}
