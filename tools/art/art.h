// The program that draws the bundled art. `make art` runs it, and its output is committed. The
// settings files beside the output are not generated.
#ifndef TOOLS_ART_ART_H
#define TOOLS_ART_ART_H

// Draws its files, with assets/ as the current folder.
typedef void Subject(void);

Subject draw_font;
Subject draw_blast, draw_bolt, draw_ghoul, draw_health, draw_scorch;
Subject draw_damage, draw_heart, draw_skull, draw_lettering, draw_staff;
Subject draw_hills, draw_runner;
Subject draw_crystal, draw_flame, draw_torch, draw_smoke, draw_wisp;
Subject draw_banner, draw_candles, draw_coin, draw_globe, draw_plants, draw_rose, draw_spirits,
    draw_sword, draw_watcher;
Subject draw_elements, draw_fittings, draw_masonry;
Subject draw_showcase;

#endif
