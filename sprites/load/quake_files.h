// Reads the pictures that belong to a sprite of the Quake family. Member 0 is the sprite's own
// file, whose name is report->file, and the pictures become members 1 and up.
#ifndef SPRITES_LOAD_QUAKE_FILES_H
#define SPRITES_LOAD_QUAKE_FILES_H

#include "sprites/load/fetch.h"

// Reads the picture of each frame of an .sp2, and fails if one is missing.
bool read_sp2_pictures(const Fetcher *fetcher, Members *members, Report *report);

// Reads the replacement images of a .spr. One that cannot be read is no failure: the cause is added
// to the warnings of `skipped`.
bool read_spr_replacements(const Fetcher *fetcher, Members *members, Report *skipped,
                           Report *report);

#endif
