// The showcase map: a hall with the gallery ahead, a crypt to the left and a courtyard to the
// right.
#include "tools/art/art.h"
#include "tools/art/kit/checked.h"
#include "tools/art/showcase/hall.h"

// The sprites' shadows fall the way that the sun shines.
#define SUN_YAW "124"
#define SUN_PITCH "-32"

void draw_showcase(void) {
    MapText map = {0};
    build_hall((LocalSpace){.map = &map});
    Writer file = {0};
    write_text(&file, "// Game: Quake\n// Format: Valve\n// `make art` writes this file, from "
                      "tools/art/showcase/.\n{\n");
    write_keys(&file,
               "classname=worldspawn|mapversion=220|message=wisp|_tb_textures=textures/wisp|"
               "_sunlight=310|_sunlight_color=1 0.76 0.42|_sun_mangle=" SUN_YAW " " SUN_PITCH " 0|"
               "_shadow_yaw=" SUN_YAW "|_shadow_pitch=" SUN_PITCH "|"
               "_minlight=44|_minlight_color=0.6 0.7 1|"
               "wateralpha=0.6");
    write_text(&file, writer_text(&map.brushes));
    write_text(&file, "}\n");
    write_text(&file, writer_text(&map.entities));
    file.failed |= map.brushes.failed || map.entities.failed;
    save_bytes(&file, "../maps/showcase.map");
    writer_free(&map.brushes);
    writer_free(&map.entities);
}
