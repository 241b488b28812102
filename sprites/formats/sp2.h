// Quake II's .sp2. It holds no pixels: each frame has a size in the world, an origin, and the name
// of a picture. The loader adds those pictures as members 1 and up, in the order of the frames.
#ifndef SPRITES_FORMATS_SP2_H
#define SPRITES_FORMATS_SP2_H

#include "sprites/formats/format.h"

enum { SP2_NAME_BYTES = 64 };

typedef struct Sp2Frame {
    wisp_image_info stated;           // the size, and the origin from the top left
    char picture[SP2_NAME_BYTES + 1]; // from the game's root, with forward slashes
} Sp2Frame;

// Checks the whole file, and gives its number of frames, which is at least 1.
bool sp2_check(Reader file, uint32_t *frame_count, Report *report);
// Reads one frame of a file that has passed sp2_check.
Sp2Frame sp2_frame(Reader file, uint32_t index);

#endif
