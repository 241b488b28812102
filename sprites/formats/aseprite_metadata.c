#include "sprites/formats/aseprite_metadata.h"

#include "common/allocator.h"
#include "sprites/formats/tags.h"

enum { ENTRY_HAS_NAME = 1, SLICE_HAS_CENTER = 1, SLICE_HAS_PIVOT = 2, EXTERNAL_PALETTE = 0 };

static void read_palette(AseFile *file, Reader *body) {
    read_u32(body); // the size of the whole palette
    const uint32_t first = read_u32(body), last = read_u32(body);
    read_bytes(body, 8);
    for (uint32_t i = first; i <= last && i < COUNT_OF(file->palette); i++) {
        const uint16_t flags = read_u16(body);
        const uint8_t *rgba = read_bytes(body, 4);
        if (rgba)
            file->palette[i] = (Rgba){rgba[0], rgba[1], rgba[2], rgba[3]};
        if (flags & ENTRY_HAS_NAME)
            read_bytes(body, read_u16(body));
    }
}

static uint8_t read_channel(Reader *body, bool has_six_bits) {
    const uint8_t value = read_u8(body);
    return has_six_bits ? (uint8_t)(value << 2 | value >> 4) : value;
}

static void read_old_palette(AseFile *file, Reader *body, bool has_six_bits) {
    size_t index = 0;
    for (uint32_t packets = read_u16(body); packets > 0 && !body->failed; packets--) {
        index += read_u8(body);
        // A count of 0 stands for 256.
        for (uint32_t count = (read_u8(body) + 255U) % 256 + 1; count > 0; count--, index++) {
            Rgba color = {.r = read_channel(body, has_six_bits), .a = 255};
            color.g = read_channel(body, has_six_bits);
            color.b = read_channel(body, has_six_bits);
            if (index < COUNT_OF(file->palette))
                file->palette[index] = color;
        }
    }
}

static bool read_tags(Decoding *decoding, Reader *body) {
    const uint16_t count = read_u16(body);
    read_bytes(body, 8);
    bool added = true;
    for (uint32_t i = 0; added && i < count && !body->failed; i++) {
        Tag tag = {.from = read_u16(body)};
        tag.to = read_u16(body);
        const uint8_t direction = read_u8(body);
        tag.direction = direction <= WISP_PLAY_PINGPONG_REVERSE ? direction : WISP_PLAY_FORWARD;
        tag.repeat = read_u16(body);
        read_bytes(body, 10);
        char *name = ase_read_name(body);
        tag.name = name;
        added = name ? decoding_add_tag(decoding, tag) : report_no_memory(decoding->report);
        memory_free(name);
    }
    return added;
}

static SliceKey read_slice_key(Reader *body, uint32_t flags) {
    SliceKey key = {.frame = read_u32(body), .has_pivot = flags & SLICE_HAS_PIVOT};
    key.rect.x = read_i32(body);
    key.rect.y = read_i32(body);
    key.rect.width = read_i32(body);
    key.rect.height = read_i32(body);
    read_bytes(body, flags & SLICE_HAS_CENTER ? 16 : 0);
    for (int axis = 0; key.has_pivot && axis < 2; axis++)
        key.pivot[axis] = read_i32(body);
    return key;
}

static bool read_slice(Decoding *decoding, Reader *body) {
    const uint32_t count = read_u32(body), flags = read_u32(body);
    read_u32(body);
    char *name = ase_read_name(body);
    SliceKeys keys = {0};
    bool has_memory = name != NULL;
    for (uint32_t i = 0; has_memory && i < count && !body->failed; i++)
        has_memory = ARRAY_PUSH(keys, read_slice_key(body, flags));
    const bool added =
        has_memory ? decoding_add_slice(decoding, name, &keys) : report_no_memory(decoding->report);
    memory_free(keys.items);
    memory_free(name);
    return added;
}

static void warn_of_external_palette(Report *report, Reader *body) {
    const uint32_t count = read_u32(body);
    read_bytes(body, 8);
    for (uint32_t i = 0; i < count && !body->failed; i++) {
        const uint8_t *entry = read_bytes(body, 12);
        read_bytes(body, read_u16(body));
        if (entry && entry[4] == EXTERNAL_PALETTE)
            report_warn(report, "its external palette is not read; using the one inside");
    }
}

bool ase_apply_chunk(AseFile *file, const AseChunk *chunk) {
    Reader body = chunk->body;
    const bool is_old = chunk->type == CHUNK_OLD_PALETTE || chunk->type == CHUNK_OLDER_PALETTE;
    bool applied = true;
    if (chunk->type == CHUNK_PALETTE)
        read_palette(file, &body);
    else if (is_old && !file->has_new_palette)
        read_old_palette(file, &body, chunk->type == CHUNK_OLDER_PALETTE);
    else if (chunk->type == CHUNK_TAGS)
        applied = read_tags(file->decoding, &body);
    else if (chunk->type == CHUNK_SLICE)
        applied = read_slice(file->decoding, &body);
    else if (chunk->type == CHUNK_EXTERNAL_FILES && file->depth == DEPTH_INDEXED)
        warn_of_external_palette(file->decoding->report, &body);
    return applied && (!body.failed || ase_fail(file, chunk->frame, &body,
                                                "a chunk is too short for what it holds"));
}
