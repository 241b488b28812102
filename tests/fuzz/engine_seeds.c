// Small maps and scripts that between them use each key and command.
#include "tests/fuzz/targets.h"
#include "tests/program/bsp_builder.h"
#include "tests/support/ase_builder.h"

#define WORLD_KEYS                                                                                 \
    "'wad' 'c:\\quake\\a.wad;b' 'sky' 'box' 'fog' '0.05 1 0 0' '_shadow_pitch' '-60'\n"            \
    "'_sunlight' '99' '_sun_mangle' '30 -60 0' '_minlight' '9' 'wateralpha' '0.5'\n"

static const char ENTITIES[] =
    "{'classname' 'info_player_start' 'origin' '-20 0 25' 'angle' '30'}\n"
    "{'classname' 'torch' 'origin' '8 8 20' 'targetname' 't' 'label' 'hi' 'frame' 'b'}\n"
    "{'classname' 'env_sprite' 'model' 'gfx/a.ase' 'framerate' '10' 'rendermode' '5' 'scale' '2'\n"
    "'renderamt' '99' 'rendercolor' '1 2 3' 'angles' '1 2 3' 'skin' '1' 'origin' '9 0 30'}\n"
    "{'classname' 'light_dynamic' 'origin' '0 0 40' 'radius' '99' 'color' '1 0 0' 'shadow' '1'}\n"
    "{'classname' 'light' 'origin' '0 0 30' 'light' '200' 'style' '1' 'delay' '2' 'wait' '2'\n"
    "'target' 't' '_color' '1 0 1'} // a spot\n";

static Writer texture_wad(bool is_half_life) {
    return build_texture_wad(
        (BspPlan){is_half_life ? VERSION_HALF_LIFE : VERSION_29, .second_texture = "tile"});
}

static Writer small_bsp(BspVersion version) {
    static const char *const TEXTURES[] = {"sky1", "*water", "{tile"};
    Writer keys = quoted(WORLD_KEYS), entities = quoted(ENTITIES);
    write_text(&entities, "{\"classname\" \"func_wall\" \"model\" \"*1\" \"alpha\" \"0.5\"}");
    const Writer file = build_bsp((BspPlan){.version = version,
                                            .world_keys = writer_text(&keys),
                                            .entities = writer_text(&entities),
                                            .second_texture = TEXTURES[version],
                                            .light = {60, 128},
                                            .style = 1,
                                            .leaves_are_blind = true});
    writer_free(&keys);
    writer_free(&entities);
    return file;
}

void seed_bsp(Seeds *seeds) {
    for (BspVersion version = VERSION_29; version <= VERSION_HALF_LIFE; version++) {
        add_seed(seeds, small_bsp(version));
        Reader header = reader_over(seeds->items[version].data + 4 + 8 * 8 + 4, 4);
        Writer lit = quoted("QLIT");
        write_u32(&lit, 1);
        write_zeros(&lit, 3 * (size_t)read_u32(&header)); // for each byte of the lighting lump
        add_file(seeds, lit);
        add_file(seeds, quoted(version == VERSION_BSP2 ? ENTITIES : ""));
        add_file(seeds, texture_wad(version == VERSION_HALF_LIFE));
    }
}

// A wedge or a box, 32 units a side.
static void write_brush(Writer *map, int z, const char *side, bool is_wedge) {
    write_format(
        map, "{\n( -32 0 0 ) ( -32 1 0 ) ( -32 0 1 ) %s\n( 0 -16 0 ) ( 0 -16 1 ) ( 1 -16 0 ) %s\n",
        side, side);
    write_format(map, "( 0 16 0 ) ( 1 16 0 ) ( 0 16 1 ) %s\n( 0 0 %d ) ( 1 0 %d ) ( 0 1 %d ) %s\n",
                 side, z, z, z, side);
    write_format(map, "( 0 0 %d ) ( 0 0 %d ) ( 0 1 %d ) %s\n", z, z + 1, z, side);
    write_format(map, "( 0 0 %d ) ( 0 1 %d ) ( 1 0 %d ) %s\n}\n", z + 32 * !is_wedge,
                 z + 32 * !is_wedge, z + 32 * !is_wedge - is_wedge, side);
}

void seed_map(Seeds *seeds) {
    static const char *const SIDES[][3] = {
        {"wall 0 0 0 1 1", "*water 1 2 45 2 0.5", "sky1 0 0 0 1 1"},
        {"tile [ 1 0 0 0 ] [ 0 -1 1 8 ] 0 1 1", "clip 0 0 0 1 1 0 0 0", "+0wall 0 0 0 1 1"},
    };
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        Writer map = quoted("{'classname' 'worldspawn'\n" WORLD_KEYS);
        write_brush(&map, -32, SIDES[i][0], false);
        write_brush(&map, -8, SIDES[i][1], true);
        write_text(&map, i ? "}{'classname' 'func_door'" : "}{'classname' 'func_group'");
        write_brush(&map, 64, SIDES[i][2], i);
        write_format(&map, "}\n%s", ENTITIES);
        add_seed(seeds, quoted(writer_text(&map)));
        add_file(seeds, texture_wad(i));
        writer_free(&map);
    }
}

void seed_console(Seeds *seeds) {
    static const char *const SCRIPTS[] = {
        "alias a 'echo ''x''; wait'; a; bind F2 a; bindlist; unbind F2; unalias a // done\n"
        "set mine 1; toggle mine; cycle fov 80 100; reset fov; r_clearcolor '1 0 0'; cvarlist r_s;"
        "find fog; help; path; maps; language de; toggleconsole; togglehelp; cmdlist s",
        "spawn a.ase 50 0 0 name=n frame=a skin=0 yaw=9 scale=2 alpha=0.5 tint=1,0,0 framerate=9;"
        "setting a.ase shadow true; setting a.ase origin 1 2; setting a.ase light {'radius': 9};"
        "savesettings a.ase; reload; ent n origin=40,1,2 once=1; r_showbounds 1; r_showatlas 1;"
        "r_speeds 1; r_sprite_memory 0.001; wait; spritelist; stats; remove n; screenshot",
        "map a; light 0 0 9 99 color=1,0,0 shadow=1; spawn a.ase; setpos 0 0 40 9 9 0; viewpos;"
        "noclip; +forward; wait; camera 1 2 3 4 5 6; fog 0.1 1 1 1; settime 2.5; pause; saveents;"
        "restart; gamestats; r_shadow_pitch -60; r_shadow_contact 1; wait; remove all; map a",
        "stage a.ase textures/wall.png; nextsequence; virtualscreen 320 200 whole; draw g a.ase 0 "
        "0;"
        "undraw all; clear; prevsequence; cleanshot; map void; unbindall; gl_texturemode "
        "GL_NEAREST;"
        "draw h a.ase 1 2 scale=2 region=player frame=b view=1 speed=2 overlay=1; wait; undraw h",
    };
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++) {
        add_seed(seeds, quoted(SCRIPTS[i]));
        add_file(seeds,
                 quoted("// mine\n{'origin': [0, 0], /* , */ 'skins': {'s': [0], 't': [2]},}"));
        add_file(
            seeds,
            quoted(
                "{'torch': {'model': 'gfx/a.ase', 'frame': 1, 'scale': 2, 'offset': [0, 0, 6]}}"));
        add_file(seeds,
                 text_starts_with_nocase(SCRIPTS[i], "map") ? small_bsp(VERSION_29) : (Writer){0});
    }
}
