// The mip levels and outlines that docs/renderer-internals.md describes, worked out from an image's
// pixels with none of the renderer's code. The sides of an image must be multiples of its coarsest
// texel.
#ifndef TESTS_PICTURE_REFERENCE_IMAGE_H
#define TESTS_PICTURE_REFERENCE_IMAGE_H

#include "tests/support/images.h"

enum { REFERENCE_LEVELS = 3, REFERENCE_LODS = 2 };

// An octagon, in the image's pixels from its origin.
typedef struct ReferenceOutline {
    float left, top, right, bottom;
    int32_t cuts[4]; // top left, top right, bottom left and bottom right
} ReferenceOutline;

// One level of detail.
typedef struct ReferenceLod {
    int32_t texel_size; // in the image's pixels
    double origin[2];   // the image's origin, in its pixels
    TestImage texels;   // the first mip level, untrimmed and premultiplied
    ReferenceOutline outlines[2][REFERENCE_LEVELS]; // by linear filter and coarsest level sampled
} ReferenceLod;

typedef struct ReferenceImage {
    ReferenceLod lods[REFERENCE_LODS];
    int lod_count;
} ReferenceImage;

// The image must have its pixels, and some must be visible.
ReferenceImage reference_image_create(const wisp_image_info *info);
void reference_image_free(ReferenceImage *image);

#endif
