// Writes .spr and .sp2 files field by field.
#ifndef TESTS_SUPPORT_SPR_BUILDER_H
#define TESTS_SUPPORT_SPR_BUILDER_H

#include "common/writer.h"

typedef struct SprHeader {
    uint32_t version, type, frames, sync;
    uint32_t texture_format; // for version 2, whose palette entry i is (i, 255 - i, 7)
} SprHeader;

enum { SPR_SINGLE, SPR_GROUP, SPR_ANGLED };

Writer spr_begin(SprHeader header);
// Begins a group or an angled frame. A single frame begins with write_u32(file, SPR_SINGLE).
void spr_group(Writer *file, uint32_t kind, uint32_t count, const float *intervals);
// Adds an image that is filled with one palette index. `left` and `up` are the offset of its top
// left corner from the origin.
void spr_image(Writer *file, int32_t left, int32_t up, uint32_t width, uint32_t height,
               uint8_t index);

Writer sp2_begin(uint32_t frames);
// The origin counts from the bottom left, as in the file.
void sp2_add_frame(Writer *file, uint32_t width, uint32_t height, int32_t origin_x,
                   int32_t origin_y, const char *picture);

#endif
