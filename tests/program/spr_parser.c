#include "tests/program/spr_parser.h"

#include "common/reader.h"
#include "tests/support/check.h"

#include <stdio.h>

static void parse_frame(Reader *file, ParsedSprFrame *frame, size_t pixel_size) {
    frame->type = read_i32(file);
    assert_in_range(frame->type, 0, 2);
    frame->count = frame->type == 0 ? 1 : read_i32(file);
    assert_in_range(frame->count, 1, PARSED_MAX_IMAGES);
    for (int32_t i = 0; frame->type != 0 && i < frame->count; i++)
        frame->intervals[i] = read_f32(file);
    for (ParsedSprImage *image = frame->images; image < frame->images + frame->count; image++) {
        image->left = read_i32(file);
        image->up = read_i32(file);
        image->width = read_i32(file);
        image->height = read_i32(file);
        image->pixels = read_bytes(file, pixel_size * image->width * image->height);
    }
}

const ParsedSpr *parse_spr(const char *path) {
    static uint8_t bytes[1 << 16];
    static ParsedSpr spr;
    FILE *stream = fopen(path, "rb");
    require(stream, "%s was not written", path);
    Reader file = reader_over(bytes, fread(bytes, 1, sizeof bytes, stream));
    fclose(stream);

    assert_memory_equal(read_bytes(&file, 4), "IDSP", 4);
    spr = (ParsedSpr){.version = read_i32(&file)};
    spr.type = read_i32(&file);
    if (spr.version == 2)
        spr.texture_format = read_i32(&file);
    spr.radius = read_f32(&file);
    spr.width = read_i32(&file);
    spr.height = read_i32(&file);
    spr.frame_count = read_i32(&file);
    read_f32(&file); // the beam length
    spr.sync_type = read_i32(&file);
    if (spr.version == 2) {
        assert_int_equal(read_u16(&file), 256);
        spr.palette = read_bytes(&file, 768);
    }
    assert_in_range(spr.frame_count, 1, PARSED_MAX_FRAMES);
    for (int32_t i = 0; i < spr.frame_count; i++)
        parse_frame(&file, &spr.frames[i], spr.version == 32 ? 4 : 1);
    assert_false(file.failed);
    assert_int_equal(reader_left(&file), 0);
    return &spr;
}

Rgba spr_color(const ParsedSpr *spr, const ParsedSprImage *image, int32_t x, int32_t y) {
    if (spr->version == 32) {
        const uint8_t *rgba = image->pixels + 4 * (y * image->width + x);
        return (Rgba){rgba[0], rgba[1], rgba[2], rgba[3]};
    }
    assert_int_equal(spr->version, 2);
    const uint8_t *rgb = spr->palette + 3 * spr_index(image, x, y);
    return (Rgba){rgb[0], rgb[1], rgb[2], 255};
}
