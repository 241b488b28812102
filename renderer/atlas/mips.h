// Generates an image's mip chain with premultiplied alpha, one level at a time.
#ifndef RENDERER_ATLAS_MIPS_H
#define RENDERER_ATLAS_MIPS_H

#include "renderer/atlas/upload_budget.h"
#include "sprites/data/sprite.h"

enum { ALPHA_TEST_THRESHOLD = 64 }; // the lowest alpha that alphaTest draws

// Makes each premultiplied texel opaque or transparent, as alphaTest draws it.
void apply_alpha_test(Rgba *texels, size_t count);

// A mip level that is partly generated. A zeroed one has not been started.
typedef struct PendingLevel {
    Rgba *texels, *rows; // owned: the new level, and a buffer for two rows of the level above it
    uint8_t *solid;      // owned; cut-outs only: 1 for each texel of at least half alpha
    int32_t rows_averaged, rows_corrected;
    uint32_t carried_alpha; // alpha carried to the next texel, to preserve coverage
} PendingLevel;

typedef struct MipLevel {
    const Image *image; // borrowed
    bool is_cutout;
    uint32_t reduction;
    wisp_rect canvas, rect; // the untrimmed image and its visible part, at this reduction
    Rgba *texels;           // owned; null at reduction 0, where the image's own pixels are read
    PendingLevel next;
} MipLevel;

// Returns the level at full resolution. The image must have visible pixels.
MipLevel mip_first(const Image *image, bool is_cutout);
// Halves the level until it has this reduction. It fails when memory runs out.
UploadStatus mip_reduce_to(MipLevel *level, uint32_t reduction, UploadBudget *upload_budget);
void mip_free(MipLevel *level);

// Copies any rectangle of the level to `out`. The edge texels repeat outside the canvas, so that an
// image which fills its canvas stays opaque up to its edge under a linear filter.
void mip_read(const MipLevel *level, wisp_rect rect, Rgba *out);

#endif
