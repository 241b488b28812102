#include "tests/support/spr_builder.h"

#include <string.h>

Writer spr_begin(SprHeader header) {
    Writer file = {0};
    write_text(&file, "IDSP");
    write_u32(&file, header.version);
    write_u32(&file, header.type);
    if (header.version == 2)
        write_u32(&file, header.texture_format);
    write_bytes(&file, (uint8_t[12]){0}, 12); // radius, width, height
    write_u32(&file, header.frames);
    write_f32(&file, 0);
    write_u32(&file, header.sync);
    if (header.version == 2) {
        write_u16(&file, 256);
        for (uint32_t i = 0; i < 256; i++)
            write_bytes(&file, (uint8_t[]){(uint8_t)i, (uint8_t)(255 - i), 7}, 3);
    }
    return file;
}

void spr_group(Writer *file, uint32_t kind, uint32_t count, const float *intervals) {
    write_u32(file, kind);
    write_u32(file, count);
    for (uint32_t i = 0; i < count; i++)
        write_f32(file, intervals ? intervals[i] : 0.1F * (float)(i + 1));
}

void spr_image(Writer *file, int32_t left, int32_t up, uint32_t width, uint32_t height,
               uint8_t index) {
    write_u32(file, (uint32_t)left);
    write_u32(file, (uint32_t)up);
    write_u32(file, width);
    write_u32(file, height);
    for (uint32_t i = 0; i < width * height; i++)
        write_u8(file, index);
}

Writer sp2_begin(uint32_t frames) {
    Writer file = {0};
    write_text(&file, "IDS2");
    write_u32(&file, 2);
    write_u32(&file, frames);
    return file;
}

void sp2_add_frame(Writer *file, uint32_t width, uint32_t height, int32_t origin_x,
                   int32_t origin_y, const char *picture) {
    write_u32(file, width);
    write_u32(file, height);
    write_u32(file, (uint32_t)origin_x);
    write_u32(file, (uint32_t)origin_y);
    for (size_t i = 0; i < 64; i++)
        write_u8(file, i < strlen(picture) ? (uint8_t)picture[i] : 0);
}
