// The members of a sprite that is made of numbered frames. The first is a table of its sequences.
// The others are the frames' files, in the order in which they play.
#ifndef SPRITES_FORMATS_FRAMES_H
#define SPRITES_FORMATS_FRAMES_H

#include "common/library_names.h"
#include "common/writer.h"

// Appends a sequence of the next `frame_count` frames to the table. Its name need not end in a
// zero.
void frames_write_sequence(Writer *table, const char *name, size_t name_length, size_t frame_count);

#endif
