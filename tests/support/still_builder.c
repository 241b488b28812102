#include "tests/support/still_builder.h"

#include "common/array.h"

static void pad_to(Writer *file, size_t size) {
    while (file->size < size)
        write_u8(file, 0);
}

static void write_color_ramp(Writer *file, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        write_bytes(file, (uint8_t[]){(uint8_t)i, (uint8_t)(255 - i), 7}, 3);
}

Writer bmp_file(BmpPlan plan, const void *pixels, size_t size) {
    static const uint8_t palette[][4] = {{0, 0, 255}, {0, 255, 0}, {255, 0, 0}};
    const bool is_core = plan.header_size == 12;
    Writer headers = {0}, file = {0};
    write_u32(&headers, plan.header_size);
    (is_core ? write_u16 : write_u32)(&headers, (uint32_t)plan.width);
    (is_core ? write_u16 : write_u32)(&headers, (uint32_t)plan.height);
    write_u16(&headers, 1);
    write_u16(&headers, plan.bits);
    if (!is_core) {
        write_u32(&headers, plan.compression);
        pad_to(&headers, 40);
    }
    for (uint32_t i = 0; i < plan.mask_count; i++)
        write_u32(&headers, plan.masks[i]);
    pad_to(&headers, plan.header_size);
    for (size_t i = 0; plan.bits <= 8 && i < MIN(COUNT_OF(palette), 1U << plan.bits); i++)
        write_bytes(&headers, palette[i], is_core ? 3 : 4);
    pad_to(&headers, headers.size + plan.gap);

    write_text(&file, "BM");
    write_u64(&file, 14 + headers.size + size);
    write_u32(&file, 14 + (uint32_t)headers.size);
    write_bytes(&file, headers.data, headers.size);
    write_bytes(&file, pixels, size);
    writer_free(&headers);
    return file;
}

Writer pcx_file(PcxPlan plan, const void *data, size_t size) {
    enum { LEFT = 3, TOP = 2 }; // only the difference of the corners gives the size
    Writer file = {0};
    write_bytes(&file, (uint8_t[]){10, 5, !plan.is_uncompressed, (uint8_t)plan.bits}, 4);
    write_u16(&file, LEFT);
    write_u16(&file, TOP);
    write_u16(&file, LEFT + plan.width - 1);
    write_u16(&file, TOP + plan.height - 1);
    pad_to(&file, 16);
    for (uint32_t i = 0; i < 16; i++)
        write_bytes(&file, (uint8_t[]){(uint8_t)(16 * i), 0, 7}, 3);
    write_u8(&file, 0);
    write_u8(&file, plan.planes);
    write_u16(&file, plan.plane_bytes);
    pad_to(&file, 128);
    write_bytes(&file, data, size);
    return file;
}

void pcx_add_palette(Writer *file, uint32_t last) {
    write_u8(file, 12);
    write_color_ramp(file, 255);
    write_u8(file, last >> 16);
    write_u16_be(file, last & 0xffff);
}

Writer lmp_file(uint32_t width, uint32_t height, const void *indexes, bool has_palette) {
    Writer file = {0};
    write_u32(&file, width);
    write_u32(&file, height);
    write_bytes(&file, indexes, (size_t)width * height);
    if (has_palette) {
        write_u16(&file, 256);
        write_color_ramp(&file, 256);
    }
    return file;
}
