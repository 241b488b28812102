#include "tools/art/showcase/gallery.h"

#include "common/array.h"
#include "tools/art/showcase/architecture.h"

enum {
    BAY = 160,
    EXHIBITS = 11,
    BAYS = EXHIBITS + 1,
    LENGTH = BAYS * BAY,
    HALF_WIDTH = 3 * BAY / 2
};
enum { WALL_HEIGHT = 192, RIDGE = 304 };

static const Wall WALL = {BRICK, BAY, WALL_HEIGHT, 16};

typedef struct Exhibit {
    const char *model;
    float lift; // of its origin over the pedestal
    const char *label, *keys;
    const char *light; // its colour; without one, a negative light darkens the pedestal
} Exhibit;

#define WARM "1 0.82 0.6"
#define DARK NULL

static const Exhibit LEFT[EXHIBITS] = {
    {"gallery/globe.gif", 26, "parallel\\nAlways flat to the screen", "", "0.6 0.8 1"},
    {"gallery/candles.apng", 0, "parallelUpright\\nTurns with the view, but stays upright", "",
     WARM},
    {"gallery/watcher.gif", 0, "facingUpright\\nTurns to where you stand", "", WARM},
    {"gallery/rose.png", 32, "oriented\\nKeeps its own angles: walk around it", "", "0.7 0.7 1"},
    {"gallery/sword.png", 26, "parallelOriented\\nFlat to the screen, and rolled", "angles=0 0 -35",
     WARM},
    {"game/ghoul.aseprite", 0, "rotations\\nA picture for each of eight sides",
     "frame=walk|angles=0 225 0", WARM},
    {"gallery/candles.apng", 0, "brightmap\\nThe flames stay bright in the dark", "", DARK},
    {"gallery/watcher.gif", 0, "palette swaps\\nOne GIF, and skins that turn its hue", "", WARM},
    {"gallery/lantern.png", 0, "shadow\\nStarts at the foot, from any side", "", WARM},
    {"gallery/urn.png", 0, "contactShadow\\nA soft patch, under any light", "", WARM},
    {"gallery/toadstool.png", 0, "lean\\nTilts back as you look down on it", "", WARM},
};

static const Exhibit RIGHT[EXHIBITS] = {
    {"samples/crystal.gif", 28, "GIF\\nWith hard texels", "scale=0.8", "0.85 0.7 1"},
    {"samples/flame.apng", -2, "APNG\\nCrossfading from image to image", "", "1 0.6 0.3"},
    {"samples/wisp.webp", 32, "WebP\\nAnimated, with full alpha", "scale=1.3", "0.3 0.7 0.9"},
    {"gallery/banner.aseprite", 40, "Aseprite\\nTags are sequences, and layers make skins",
     "skin=red|scale=0.75", WARM},
    {"samples/smoke.spr", -10, "Quake .spr\\nHalf-Life's and DarkPlaces' too", "scale=1.4",
     "0.6 0.6 0.8"},
    {"gallery/coin.png", 26, "PNG sheet\\nCut from a grid of four by three", "", WARM},
    {"gallery/watcher.gif", 0, "normal\\nA plain GIF takes light from the side", "", DARK},
    {"game/ghoul.aseprite", 0, "normal and brightmap\\nA light behind it shows on the rim",
     "angles=0 90 0", DARK},
    {"gallery/orb.png", 4, "depthBias\\nSunk into its pedestal, but not cut", "", WARM},
    {"gallery/potion.png", 0, "sharp\\nTexels that do not crawl; try vid_fsaa 4", "", WARM},
    {"gallery/flare.png", 28, "flare\\nKeeps its size, and hides when its middle does", "flare=1",
     WARM},
};

static const Exhibit END[] = {
    {"gallery/fern.png", 0, "alphaTest\\nCut out, and needs no sorting", "", WARM},
    {"gallery/portal.webp", 44, "additive\\nAdds its light to what is behind", "", "0.55 0.25 0.9"},
    {"gallery/ghost.webp", 32, "alpha\\nLaid over what is behind", "", "0.5 0.65 0.9"},
};

// A further sprite that goes with an exhibit.
static const struct {
    const Exhibit *exhibit;
    float x, y, z; // from the middle of the pedestal's top; X is toward the wall
    const char *keys;
} COMPANIONS[] = {
    {&LEFT[7], -6, 17, 0, "model=gfx/gallery/watcher.gif|scale=0.6|skin=moss"},
    {&LEFT[7], -6, -17, 0, "model=gfx/gallery/watcher.gif|scale=0.6|skin=rust"},
    {&RIGHT[6], -8, 26, 28, "model=gfx/gallery/ember.webp"},
    {&RIGHT[7], 22, 0, 36, "model=gfx/gallery/ember.webp"},
};

// The origin is the foot of the wall behind the exhibit.
static void build_exhibit(LocalSpace space, const Exhibit *exhibit) {
    static const Arch recess = {.half_width = 52, .spring = 96, .rim = 12};
    build_niche(space, WALL, recess, DRAPE);
    const LocalSpace top = build_pedestal(space_at(space, -52, 0, 0, 0), 28);
    place_entity(space_at(top, 0, 0, exhibit->lift, 0), "misc_sprite", "model=gfx/%s|label=%s|%s",
                 exhibit->model, exhibit->label, exhibit->keys);
    if (exhibit->light)
        place_light(space_at(top, -56, 0, 56, 0), exhibit->light, 260, 1);
    else
        place_light(space_at(top, 0, 0, 40, 0), "1 0.95 0.8", -105, 1);
    for (size_t i = 0; i < COUNT_OF(COMPANIONS); i++)
        if (COMPANIONS[i].exhibit == exhibit)
            place_entity(space_at(top, COMPANIONS[i].x, COMPANIONS[i].y, COMPANIONS[i].z, 0),
                         "misc_sprite", "%s", COMPANIONS[i].keys);
}

static void build_roof(LocalSpace space) {
    for (int side = -1; side <= 1; side += 2) {
        const float eaves = side * HALF_WIDTH;
        brush_extrusion(space, WOOD,
                        (vec2s[]){V2(eaves, WALL_HEIGHT), V2(0, RIDGE), V2(0, RIDGE + 16),
                                  V2(eaves, RIDGE + 16)},
                        0, LENGTH);
        brush_box(space, WOOD, V3(0, eaves, WALL_HEIGHT), V3(LENGTH, eaves + side * 16, RIDGE));
        for (int i = 1; i < BAYS; i++)
            brush_extrusion(space, WOOD,
                            (vec2s[]){V2(eaves, WALL_HEIGHT - 20), V2(0, RIDGE - 20), V2(0, RIDGE),
                                      V2(eaves, WALL_HEIGHT)},
                            i * BAY - 6, i * BAY + 6);
    }
    for (int i = 1; i < BAYS; i++) {
        brush_box(space, WOOD, V3(i * BAY - 8, -HALF_WIDTH, WALL_HEIGHT - 4),
                  V3(i * BAY + 8, HALF_WIDTH, WALL_HEIGHT + 12));
        brush_box(space, WOOD, V3(i * BAY - 4, -6, WALL_HEIGHT + 12), V3(i * BAY + 4, 6, RIDGE));
    }
    build_wall(space_at(space, LENGTH, 0, WALL_HEIGHT, 0),
               (Wall){BRICK, 2 * HALF_WIDTH, RIDGE - WALL_HEIGHT, 16});
}

void build_gallery(LocalSpace space) {
    brush_box(space, CARPET, V3(0, -48, -THICKNESS), V3(LENGTH + THICKNESS, 48, 0));
    for (int side = -1; side <= 1; side += 2) {
        brush_box(space, MARBLE, V3(0, 48 * side, -THICKNESS),
                  V3(LENGTH + THICKNESS, side * (HALF_WIDTH + THICKNESS), 0));
        for (int i = 0; i < BAYS; i++) {
            const LocalSpace wall =
                space_at(space, (i + 0.5F) * BAY, side * HALF_WIDTH, 0, 90 * side);
            build_band(wall, BAY, WALL_HEIGHT - 16);
            if (i < EXHIBITS)
                build_exhibit(wall, side > 0 ? &LEFT[i] : &RIGHT[i]);
            else
                build_window(wall, WALL, (Arch){36, 56, 112, 0, 12});
            if (i > 0)
                brush_box(wall, DRESSED, V3(-12, side * BAY / 2.0F - 10, 0),
                          V3(0, side * BAY / 2.0F + 10, WALL_HEIGHT - 4));
        }
    }
    for (int i = 0; i < 3; i++) {
        build_exhibit(space_at(space, LENGTH, (1 - i) * BAY, 0, 0), &END[i]);
        place_light(space_at(space, (2 * i + 1.5F) * BAY, 0, 160, 0), WARM, 150, 0.5F);
    }
    build_band(space_at(space, LENGTH, 0, 0, 0), 2 * HALF_WIDTH, WALL_HEIGHT - 16);
    build_roof(space);
}
