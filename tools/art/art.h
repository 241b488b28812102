// The program that draws the bundled art. `make art` runs it, and its output is committed. The
// settings files beside the output are not generated.
//
// Each subject is a function that computes its pixels and saves them. It paints each pixel from a
// formula (kit/canvas.h) or raymarches a model made of signed distance fields (kit/sdf.h), collects
// the frames in a clip (kit/clip.h), and has an encoder write the file. showcase/ writes a map's
// text instead. Nothing depends on the time or on a random seed, so each run gives the same bytes.
#ifndef TOOLS_ART_ART_H
#define TOOLS_ART_ART_H

// Draws and saves the files of one subject.
typedef void DrawFunction(void);

DrawFunction draw_font;
DrawFunction draw_blast, draw_bolt, draw_ghoul, draw_health, draw_scorch;
DrawFunction draw_damage, draw_heart, draw_skull, draw_lettering, draw_staff;
DrawFunction draw_hills, draw_runner;
DrawFunction draw_crystal, draw_flame, draw_torch, draw_smoke, draw_wisp;
DrawFunction draw_banner, draw_candles, draw_coin, draw_curios, draw_ember, draw_globe, draw_plants,
    draw_rose, draw_spirits, draw_sword, draw_watcher;
DrawFunction draw_elements, draw_fittings, draw_masonry;
DrawFunction draw_showcase;

#endif
