// The limits on one sprite. docs/sprites.md lists them for users.
#ifndef SPRITES_DATA_LIMITS_H
#define SPRITES_DATA_LIMITS_H

enum {
    MAX_FILE_BYTES = 256 << 20, // in one file, and in all the members of one sprite
    MAX_SIDE = 16384,           // pixels
    MAX_IMAGES = 65535,         // also the most sequences
    MAX_PIXELS = 1 << 27,       // in all images
    MAX_REGIONS = 4096,
    MAX_CELLS = 1 << 22, // in all sequences; without it a short list could ask for gigabytes
};

// Numbered frames have higher totals, because a render is hundreds of large files. Each frame is
// cropped to its visible part as soon as it is decoded, so most of its pixels are never held.
enum {
    MAX_FRAMES_MIB = 2048,            // in all files
    MAX_FRAMES_PIXELS = 1 << 30,      // in all frames
    MAX_FRAMES_HELD_PIXELS = 1 << 29, // in what is kept of them
};

#endif
