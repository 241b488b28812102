// Writes the sprites that are made of several files. Every picture is a square of 16 pixels.
#ifndef TESTS_PROGRAM_MULTI_FILE_H
#define TESTS_PROGRAM_MULTI_FILE_H

#include "tests/program/run.h"

// Saves the frames from 1 to `count` under a format such as "walk/%04d.png". They are red, green
// and blue in turn.
void save_frames(const char *format, int count);
// A zip with the Doom sprites IMPX, whose frames A and B are red and green, and ORBS, which is
// blue. It also has a texture.
Writer build_mod(void);
// Saves the same files loose.
void save_mod_folder(const char *folder);
// A zip of two pictures with these names.
Writer build_zip_of_pictures(const char *first, const char *second);
// A Phaser 3 atlas with one frame on each of the pages hero-0.png and hero-1.png.
void save_atlas_json(const char *path);
// An .sp2 that is 16 units square, with the frames PREFIX0.png and PREFIX1.png.
void save_sp2(const char *path, const char *prefix);
// A .spr of one image that is 16 units square.
void save_plain_spr(const char *path);

// Runs `wisp FLAGS info --json NAME`, which must succeed, and returns what it printed.
const cJSON *info_of(const char *flags, const char *name);
int count_images(const char *flags, const char *name);

#endif
