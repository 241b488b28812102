// GIF's compression. giflib's decoder alone takes longer than ffmpeg takes for the whole file,
// which puts loading at over twice ffmpeg's time.
#ifndef SPRITES_FORMATS_LZW_H
#define SPRITES_FORMATS_LZW_H

#include "common/reader.h"
#include "common/writer.h"

// Memory that is used again for each image. Zero is an empty one.
typedef struct Lzw {
    Writer codes;
    uint8_t *output;
    size_t capacity;
} Lzw;

typedef enum LzwEnd { LZW_WHOLE, LZW_TOO_FEW, LZW_BROKEN, LZW_NO_MEMORY } LzwEnd;

typedef struct LzwImage {
    LzwEnd end;
    const uint8_t *indexes; // until the next image
    size_t count;
} LzwImage;

// Decodes up to `wanted` indexes from an image's code size and its chain of sub-blocks.
LzwImage lzw_decode(Lzw *lzw, Reader data, size_t wanted);
void lzw_free(Lzw *lzw);

#endif
