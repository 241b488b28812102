#include "sprites/formats/sp2.h"

#include "sprites/formats/decoders.h"
#include "sprites/formats/resolution.h"

#include <assert.h>

enum { VERSION = 2, HEADER_BYTES = 12, FRAME_BYTES = 16 + SP2_NAME_BYTES };

bool recognize_sp2(const Reader *file) {
    return reader_has(file, 0, "IDS2");
}

Sp2Frame sp2_frame(Reader file, uint32_t index) {
    Reader fields = reader_part(&file, HEADER_BYTES + (size_t)index * FRAME_BYTES, FRAME_BYTES);
    Sp2Frame frame = {0};
    frame.stated.width = read_i32(&fields);
    frame.stated.height = read_i32(&fields);
    frame.stated.origin[0] = read_i32(&fields);
    // The file measures the origin from the bottom.
    frame.stated.origin[1] = (double)frame.stated.height - read_i32(&fields);
    for (size_t i = 0; i < SP2_NAME_BYTES; i++) {
        const uint8_t character = read_u8(&fields);
        frame.picture[i] = (char)(character == '\\' ? '/' : character);
    }
    return frame;
}

static bool check_frame(Sp2Frame frame, uint32_t index, Report *report) {
    Report size = {0};
    if (!count_images(&(ImageTotals){0}, 1, frame.stated.width, frame.stated.height, &size))
        return report_fail(report, size.status, "frame %u: %.200s", index, size.cause);
    return *frame.picture ||
           report_fail(report, WISP_ERROR_DAMAGED, "frame %u names no picture", index);
}

bool sp2_check(Reader file, uint32_t *frame_count, Report *report) {
    Reader header = reader_part(&file, 4, HEADER_BYTES - 4);
    const int32_t version = read_i32(&header), count = read_i32(&header);
    if (!header.failed && version != VERSION)
        return report_fail(report, WISP_ERROR_FORMAT, ".sp2 version %d is not supported (2 is)",
                           version);
    if (!header.failed && count < 1)
        return report_fail(report, WISP_ERROR_DAMAGED, "the file has %d frames", count);
    if (!count_images(&(ImageTotals){0}, (uint64_t)count, 1, 1, report))
        return false;
    if (file.size < HEADER_BYTES + (size_t)count * FRAME_BYTES)
        return report_fail(report, WISP_ERROR_DAMAGED, "the file is cut short");
    *frame_count = (uint32_t)count;
    for (uint32_t i = 0; i < *frame_count; i++)
        if (!check_frame(sp2_frame(file, i), i, report))
            return false;
    return true;
}

// As in a .spr, each frame is a sequence, so that an entity's `frame` picks it.
static bool add_frame(Decoding *decoding, uint32_t index) {
    Sprite *sprite = decoding->sprite;
    Report *report = decoding->report;
    const Sp2Frame frame = sp2_frame(decoding->file, index);
    Image *image = sprite_add_empty_image(sprite, frame.stated.width, frame.stated.height, report);
    if (!image)
        return false;
    memcpy(image->info.origin, frame.stated.origin, sizeof image->info.origin);
    const wisp_sequence_info info = {.from = index, .to = index, .rotations = 1};
    return image_set_name(image, frame.picture, report) &&
           sequences_add(&sprite->sequences, &info, report);
}

bool decode_sp2(Decoding *decoding) {
    const uint32_t count = (uint32_t)decoding->members->list.count - 1;
    assert(count > 0);
    decoding->clears_last_index = true;
    decoding->sprite->info.blend = WISP_BLEND_ALPHA_TEST;
    bool is_decoded = true;
    for (uint32_t i = 0; is_decoded && i < count; i++)
        is_decoded = add_frame(decoding, i);
    SuppliedPictures pictures = {.decoding = decoding};
    for (uint32_t i = 0; is_decoded && i < count; i++)
        is_decoded = supplied_pictures_add(&pictures, i, i + 1) && supplied_pictures_fit(&pictures);
    is_decoded = is_decoded && supplied_pictures_apply(&pictures);
    supplied_pictures_free(&pictures);
    return is_decoded;
}
