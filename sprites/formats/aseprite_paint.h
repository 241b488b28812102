// Composes one frame of an Aseprite file from its cels.
#ifndef SPRITES_FORMATS_ASEPRITE_PAINT_H
#define SPRITES_FORMATS_ASEPRITE_PAINT_H

#include "sprites/formats/aseprite_file.h"

// Paints the layers whose is_shown is set over `canvas`, which has the file's size and straight
// alpha. Pixels that no cel covers are not touched.
bool ase_paint_frame(const AseFile *file, uint32_t frame, Rgba *canvas);

#endif
