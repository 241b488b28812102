// Gathers a sprite of numbered frames, from a folder or a pattern: it picks the files, puts them in
// order, divides them into sequences and reads them.
#ifndef SPRITES_LOAD_FRAME_FILES_H
#define SPRITES_LOAD_FRAME_FILES_H

#include "sprites/load/listing.h"

// Whether the file is a picture whose name ends in a number, such as walk_07.png.
bool is_frame_file(const char *name);

// Lists the pictures in a folder and its subfolders, numbered or not, and the files that are
// named like Doom lumps.
bool list_pictures(const Fetcher *fetcher, const char *folder, Listing *pictures, Report *report);

// Takes a name that has failed as a file, as `as_file` tells, for a pattern or a folder. It fills
// empty members as sprites/formats/frames.h describes, and warns of the files that it leaves out.
bool frames_gather(const Fetcher *fetcher, const char *name, const Report *as_file,
                   Members *members, Report *report);

#endif
