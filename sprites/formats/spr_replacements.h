// Pictures that take the place of a .spr's own images, as in DarkPlaces. fire.spr_2.png replaces
// frame 2, and fire.spr_2_0.png replaces the first image of that frame if it is a group.
#ifndef SPRITES_FORMATS_SPR_REPLACEMENTS_H
#define SPRITES_FORMATS_SPR_REPLACEMENTS_H

#include "sprites/formats/resolution.h"

typedef struct ReplacementName {
    size_t sprite_length; // of the sprite's name, with which it starts
    uint64_t frame, image;
    bool is_in_group; // it has both numbers
} ReplacementName;

// The extensions that a replacement may have, best first. The list ends in null.
extern const char *const REPLACEMENT_EXTENSIONS[];

// Returns false if the file's name is not that of a replacement.
bool replacement_name_parse(const char *file, ReplacementName *name);

// Members 1 and up are the replacements, under the names of their files. Of two for one image, the
// earlier counts. The sprite must have one sequence for each frame.
bool spr_add_replacements(SuppliedPictures *pictures);

#endif
