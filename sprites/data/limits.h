// The limits on one sprite. docs/sprites.md lists them for users.
#ifndef SPRITES_DATA_LIMITS_H
#define SPRITES_DATA_LIMITS_H

#include "common/library_names.h"

#include <stdint.h>

enum {
    MAX_FILE_BYTES = 256 << 20, // in one file, and in all the members of one sprite
    MAX_SIDE = 16384,           // pixels
    MAX_IMAGES = 65535,         // also the most sequences
    MAX_IMAGE_PIXELS = 1 << 27, // in one image, and in all that must be in memory together
    MAX_REGIONS = 4096,
    MAX_CELLS = 1 << 22, // in all sequences; without it a short list could ask for gigabytes
};

// In all images. They are decoded one at a time, so this bounds the time and not the memory.
static const uint64_t MAX_PIXELS = (uint64_t)1 << 31;

// Numbered frames have higher totals, because a render is hundreds of large files.
enum {
    MAX_FRAMES_MIB = 2048,            // in all files
    MAX_FRAMES_HELD_PIXELS = 1 << 29, // in all frames, if the host keeps them
};

#endif
