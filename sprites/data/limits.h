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

#endif
