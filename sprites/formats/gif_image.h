// Decompresses one image of a GIF into palette indexes, with giflib.
#ifndef SPRITES_FORMATS_GIF_IMAGE_H
#define SPRITES_FORMATS_GIF_IMAGE_H

#include "common/array.h"
#include "common/library_names.h"
#include "common/reader.h"
#include "common/writer.h"

// Buffers that are reused from one image to the next. A zeroed struct is ready for use.
typedef struct GifBuffers {
    Writer codes; // the image's sub-blocks, joined
    Writer file;  // a GIF that holds this image alone
    ARRAY(uint8_t) indexes;
} GifBuffers;

typedef enum GifImageStatus {
    GIF_IMAGE_WHOLE,
    GIF_IMAGE_ENDS_EARLY, // its end code comes before its last pixel
    GIF_IMAGE_RUNS_OUT,   // its data stops before its last pixel, with no end code
    GIF_IMAGE_BROKEN,
    GIF_IMAGE_NO_MEMORY,
} GifImageStatus;

// `data` starts at the image's LZW code size. The indexes are left in buffers->indexes, in the
// file's order of rows. An image that ends early gives whole rows.
GifImageStatus gif_decompress_image(GifBuffers *buffers, Reader data, int32_t width,
                                    int32_t height);
void gif_buffers_free(GifBuffers *buffers);

#endif
