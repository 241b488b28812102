// A name that stands for numbered files, such as gfx/boom_####.png or gfx/boom_%04d.png.
#ifndef SPRITES_LOAD_PATTERN_H
#define SPRITES_LOAD_PATTERN_H

#include "sprites/load/listing.h"

// Whether the last part of the name has a place for a number. A real file may have such a name too.
bool is_pattern(const char *name);

// Whether a file's name fits the pattern, with any number of digits and in any letter case. Both
// are given without their folder. *number gets the file's number.
bool pattern_match(const char *pattern, const char *file, uint64_t *number);

// Fills an empty listing with the files that fit the pattern, without their folder and in no set
// order. If the host cannot list folders, it asks for the numbers one by one.
bool pattern_find_files(const Fetcher *fetcher, const char *pattern, Listing *files,
                        Report *report);

#endif
