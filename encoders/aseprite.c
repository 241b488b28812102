#include "encoders/aseprite.h"

#include "common/array.h"
#include "encoders/palette.h"
#include "encoders/zlib.h"

#include <string.h>

enum { FILE_MAGIC = 0xa5e0, FRAME_MAGIC = 0xf1fa };
enum { HEADER_SIZE = 128, FRAME_HEADER_SIZE = 16, CHUNK_HEADER_SIZE = 6 };
enum { LAYER = 0x2004, CEL = 0x2005, TAGS = 0x2018, PALETTE = 0x2019, SLICE = 0x2022 };
enum { VISIBLE_AND_EDITABLE = 3, CEL_COMPRESSED = 2, SLICE_HAS_PIVOT = 2, HAS_LAYER_OPACITY = 1 };
enum { CLEAR_INDEX = 0 }; // the palette's colours follow it

// The frame that is being written.
typedef struct AsepriteFrame {
    Writer chunks;
    uint32_t chunk_count;
    ColorMatcher *colors; // null unless the file is indexed
} AsepriteFrame;

static void write_zeros(Writer *out, size_t count) {
    static const uint8_t zeros[HEADER_SIZE];
    write_bytes(out, zeros, count);
}

static void write_name(Writer *out, const char *name) {
    write_u16(out, (uint32_t)strlen(name));
    write_text(out, name);
}

// Appends `part` to `out`, and frees it.
static void move_bytes(Writer *out, Writer *part) {
    write_bytes(out, part->data, part->size);
    out->failed |= part->failed;
    writer_free(part);
}

static void add_chunk(AsepriteFrame *frame, uint32_t type, Writer *body) {
    write_u32(&frame->chunks, (uint32_t)body->size + CHUNK_HEADER_SIZE);
    write_u16(&frame->chunks, type);
    move_bytes(&frame->chunks, body);
    frame->chunk_count++;
}

static void add_palette(AsepriteFrame *frame) {
    Writer body = {0};
    write_u32(&body, 1 + frame->colors->count);
    write_u32(&body, 0); // the first and last entries that follow
    write_u32(&body, frame->colors->count);
    write_zeros(&body, 8);
    for (uint32_t i = 0; i <= frame->colors->count; i++) {
        write_u16(&body, 0); // it has no name
        write_bytes(&body, i == CLEAR_INDEX ? &(Rgba){0} : &frame->colors->colors[i - 1], 4);
    }
    add_chunk(frame, PALETTE, &body);
}

static void add_layer(AsepriteFrame *frame, const char *name) {
    Writer body = {0};
    write_u16(&body, VISIBLE_AND_EDITABLE);
    write_zeros(&body, 10);      // an image layer, in no group, with the normal blend mode
    write_u32(&body, UINT8_MAX); // opacity
    write_name(&body, name);
    add_chunk(frame, LAYER, &body);
}

static void add_tags(AsepriteFrame *frame, const AsepritePlan *plan) {
    Writer body = {0};
    write_u16(&body, plan->tag_count);
    write_zeros(&body, 8);
    for (const AsepriteTag *tag = plan->tags; tag < plan->tags + plan->tag_count; tag++) {
        write_u16(&body, tag->from);
        write_u16(&body, tag->to);
        write_u8(&body, 0); // forward
        write_u16(&body, MIN(tag->plays, UINT16_MAX));
        write_zeros(&body, 10);
        write_name(&body, tag->name);
    }
    add_chunk(frame, TAGS, &body);
}

static void add_slice(AsepriteFrame *frame, const AsepriteSlice *slice) {
    Writer body = {0};
    write_u32(&body, 1); // one key
    write_u32(&body, slice->has_pivot ? SLICE_HAS_PIVOT : 0);
    write_zeros(&body, 4);
    write_name(&body, slice->name);
    const int32_t key[] = {
        0, slice->x, slice->y, slice->width, slice->height, slice->pivot[0], slice->pivot[1]};
    for (size_t i = 0; i < COUNT_OF(key) - (slice->has_pivot ? 0 : 2); i++)
        write_u32(&body, (uint32_t)key[i]);
    add_chunk(frame, SLICE, &body);
}

static void add_first_frame_chunks(AsepriteFrame *frame, const AsepritePlan *plan) {
    if (frame->colors)
        add_palette(frame);
    for (uint32_t i = 0; i < plan->layer_count; i++)
        add_layer(frame, plan->layers[i]);
    if (plan->tag_count > 0)
        add_tags(frame, plan);
    for (uint32_t i = 0; i < plan->slice_count; i++)
        add_slice(frame, &plan->slices[i]);
}

static void write_pixel(Writer *out, Rgba pixel, ColorMatcher *colors) {
    if (colors)
        write_u8(out,
                 counts_as_clear(pixel) ? CLEAR_INDEX : 1 + color_matcher_nearest(colors, pixel));
    else
        write_bytes(out, &pixel, sizeof pixel);
}

// The cel is trimmed to its visible pixels, and is left out if it has none.
static void add_cel(AsepriteFrame *frame, uint32_t layer, const Rgba *pixels, int32_t width,
                    int32_t height) {
    int32_t left = width, top = height, right = 0, bottom = 0;
    for (int32_t i = 0; i < width * height; i++) {
        if (pixels[i].a > 0) {
            left = MIN(left, i % width);
            right = MAX(right, i % width + 1);
            top = MIN(top, i / width);
            bottom = i / width + 1;
        }
    }
    if (bottom == 0)
        return;
    Writer body = {0}, plain = {0};
    write_u16(&body, layer);
    write_u16(&body, (uint32_t)left);
    write_u16(&body, (uint32_t)top);
    write_u8(&body, UINT8_MAX); // opacity
    write_u16(&body, CEL_COMPRESSED);
    write_zeros(&body, 7);
    write_u16(&body, (uint32_t)(right - left));
    write_u16(&body, (uint32_t)(bottom - top));
    for (int32_t y = top; y < bottom; y++)
        for (int32_t x = left; x < right; x++)
            write_pixel(&plain, pixels[y * width + x], frame->colors);
    write_zlib(&body, plain.data, plain.size, ZLIB_SMALL);
    body.failed |= plain.failed;
    writer_free(&plain);
    add_chunk(frame, CEL, &body);
}

static void write_frame(Writer *out, AsepriteFrame *frame, uint32_t duration_ms) {
    write_u32(out, (uint32_t)frame->chunks.size + FRAME_HEADER_SIZE);
    write_u16(out, FRAME_MAGIC);
    write_u16(out, MIN(frame->chunk_count, UINT16_MAX));
    write_u16(out, MIN(duration_ms, UINT16_MAX));
    write_zeros(out, 2);
    write_u32(out, frame->chunk_count);
    move_bytes(out, &frame->chunks);
}

void encode_aseprite(Writer *out, const Animation *cels, const AsepritePlan *plan) {
    const uint32_t frame_count = cels->count / plan->layer_count;
    ColorMatcher colors = {0};
    Writer frames = {0};
    if (plan->is_indexed)
        frames.failed = !color_matcher_choose_palette(
            &colors, cels->pixels, (size_t)cels->width * cels->height * cels->count,
            PALETTE_SIZE - 1);
    for (uint32_t i = 0; !frames.failed && i < frame_count; i++) {
        AsepriteFrame frame = {.colors = plan->is_indexed ? &colors : NULL};
        if (i == 0)
            add_first_frame_chunks(&frame, plan);
        for (uint32_t layer = 0; layer < plan->layer_count; layer++)
            add_cel(&frame, layer, animation_image(cels, i * plan->layer_count + layer),
                    cels->width, cels->height);
        write_frame(&frames, &frame, animation_delay(cels, i * plan->layer_count));
    }
    Writer header = {0};
    write_u32(&header, (uint32_t)frames.size + HEADER_SIZE);
    write_u16(&header, FILE_MAGIC);
    write_u16(&header, frame_count);
    write_u16(&header, (uint32_t)cels->width);
    write_u16(&header, (uint32_t)cels->height);
    write_u16(&header, plan->is_indexed ? 8 : 32);
    write_u32(&header, HAS_LAYER_OPACITY);
    write_zeros(&header, HEADER_SIZE - header.size); // square pixels, and index 0 is clear
    move_bytes(out, &header);
    move_bytes(out, &frames);
}
