// An image's mip chain, premultiplied, made one level at a time.
#ifndef RENDERER_ATLAS_MIPS_H
#define RENDERER_ATLAS_MIPS_H

#include "renderer/atlas/upload_budget.h"
#include "sprites/data/sprite.h"

// The next level, part made. Zero is not begun.
typedef struct PendingLevel {
    Rgba *texels, *rows; // owned: the level, and room for two rows of the one before
    uint8_t *solid;      // owned; for each of a cut-out's texels, whether it passes the cut
    int32_t rows_averaged, rows_corrected;
    uint32_t carried_alpha; // alpha that waits for the next lump
} PendingLevel;

typedef struct MipLevel {
    const Image *image; // borrowed
    bool is_cutout;
    uint32_t reduction;
    wisp_rect canvas, rect; // at this reduction: the untrimmed image, and its visible texels
    Rgba *texels;           // owned; null at reduction 0, which reads the image itself
    PendingLevel next;
} MipLevel;

// The image must have visible pixels.
MipLevel mip_first(const Image *image, bool is_cutout);
// Steps down until the level has this reduction. It fails when memory runs out.
UploadStatus mip_reduce_to(MipLevel *level, uint32_t reduction, UploadBudget *upload_budget);
void mip_free(MipLevel *level);

// Copies any rectangle of the level. Past the canvas its edge repeats, so that an image which
// fills its canvas stays solid to the very edge under a smooth filter.
void mip_read(const MipLevel *level, wisp_rect rect, Rgba *out);

#endif
