// Writes BMP, PCX and .lmp files field by field, in forms that no encoder here produces.
#ifndef TESTS_SUPPORT_STILL_BUILDER_H
#define TESTS_SUPPORT_STILL_BUILDER_H

#include "common/writer.h"

// A file of 8 bits or fewer gets a palette of red, green and blue, or the first two for 1 bit.
typedef struct BmpPlan {
    uint32_t header_size; // of the info header: 12, or 40 and up
    int32_t width, height;
    uint32_t bits, compression;
    uint32_t masks[4], mask_count; // written after the first 40 bytes of the info header
    uint32_t gap;                  // unused bytes before the pixels
} BmpPlan;

Writer bmp_file(BmpPlan plan, const void *pixels, size_t size);

// Entry i of the 16 colours in the header is (16 i, 0, 7).
typedef struct PcxPlan {
    uint32_t width, height, bits, planes, plane_bytes;
    bool is_uncompressed;
} PcxPlan;

// `data` is written as it is, so it holds the run-length codes.
Writer pcx_file(PcxPlan plan, const void *data, size_t size);
// Appends the marker and 256 colours. Entry i is (i, 255 - i, 7), except that entry 255 is `last`,
// which is given as 0xRRGGBB.
void pcx_add_palette(Writer *file, uint32_t last);

// With `has_palette` it is in Half-Life's form, and palette entry i is (i, 255 - i, 7).
Writer lmp_file(uint32_t width, uint32_t height, const void *indexes, bool has_palette);

#endif
