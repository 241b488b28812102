// An entry holds a header, the images with any trimmed pixels, the tags, the regions and the
// layers, and ends in a CRC-32 of the key and of all those. Anyone may have written the entry, so
// each number in it is checked against what a decoder could have produced.
#include "sprites/load/cached.h"

#include "common/allocator.h"
#include "common/writer.h"
#include "sprites/data/cache_key.h"
#include "sprites/data/trim.h"
#include "sprites/formats/table.h"

#include <assert.h>
#include <libdeflate.h>
#include <math.h>

enum { LARGEST_ENTRY_BYTES = 256 << 20, CHECKSUM_BYTES = 4, BYTES_FOR_THE_REST = 4096 };
enum { IMAGE_RECORD_BYTES = 120 };
enum { LAYER_GROUP = 1, LAYER_VISIBLE = 2, LAYER_REFERENCE = 4 };

// This is larger than any origin, duration or aspect that a file or a sheet can give.
static const double LARGEST_NUMBER = 1e10;

static uint32_t checksum(const CacheKey *key, const uint8_t *data, size_t size) {
    return libdeflate_crc32(libdeflate_crc32(0, key->text, strlen(key->text)), data, size);
}

static void write_name(Writer *entry, const char *name) {
    write_bytes(entry, name, strlen(name) + 1);
}

static void write_rect(Writer *entry, wisp_rect rect) {
    const int32_t numbers[] = {rect.x, rect.y, rect.width, rect.height};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        write_u32(entry, (uint32_t)numbers[i]);
}

static void write_image(Writer *entry, const Image *image, bool with_pixels) {
    write_u32(entry, (uint32_t)image->info.width);
    write_u32(entry, (uint32_t)image->info.height);
    write_f64(entry, image->info.origin[0]);
    write_f64(entry, image->info.origin[1]);
    write_f64(entry, image->info.duration_ms);
    write_rect(entry, image->trim);
    write_u64(entry, image->content.low);
    write_u64(entry, image->content.high);
    for (const VisibleRows *rows = image->visible; rows < image->visible + BLEND_COUNT; rows++) {
        write_u32(entry, rows->first | (uint32_t)rows->end << 16);
        write_u32(entry, rows->feet_left | (uint32_t)rows->feet_right << 16);
        write_u32(entry, rows->base_left | (uint32_t)rows->base_right << 16);
        write_u32(entry, rows->base_gap);
    }
    write_name(entry, image->name ? image->name : "");
    const wisp_rect trim = image->trim;
    for (int32_t y = trim.y; with_pixels && y < trim.y + trim.height; y++)
        write_bytes(entry, image_pixel(image, trim.x, y), trim.width * sizeof(Rgba));
}

static void write_lists(Writer *entry, const Sprite *sprite) {
    write_u32(entry, (uint32_t)sprite->sequences.count);
    for (size_t i = 0; i < sprite->sequences.count; i++) {
        const wisp_sequence_info *tag = &sprite->sequences.items[i].info;
        write_name(entry, tag->name);
        write_u32(entry, tag->direction);
        write_u32(entry, tag->repeat);
        assert(tag->rotations == 1);
        write_u32(entry, tag->steps);
        for (uint32_t step = 0; step < tag->steps; step++)
            write_u16(entry, sprite->sequences.items[i].cells[step].image);
    }
    write_u32(entry, (uint32_t)sprite->regions.count);
    for (size_t i = 0; i < sprite->regions.count; i++) {
        write_name(entry, sprite->regions.items[i].name);
        write_rect(entry, sprite->regions.items[i].rect);
    }
    write_u32(entry, (uint32_t)sprite->layers.count);
    for (size_t i = 0; i < sprite->layers.count; i++) {
        const wisp_layer_info *layer = &sprite->layers.items[i];
        write_name(entry, layer->name);
        write_u8(entry, layer->is_group * LAYER_GROUP | layer->is_visible * LAYER_VISIBLE |
                            layer->is_reference * LAYER_REFERENCE);
    }
}

void cached_write(const wisp_host *host, Hash inputs, const Sprite *sprite) {
    uint64_t pixel_bytes = 0;
    for (size_t i = 0; i < sprite->images.count; i++)
        pixel_bytes += trimmed_bytes(&sprite->images.items[i]);
    const bool with_pixels = !sprite->is_streamed && pixel_bytes <= LARGEST_ENTRY_BYTES;
    const size_t size = BYTES_FOR_THE_REST + IMAGE_RECORD_BYTES * sprite->images.count +
                        (with_pixels ? (size_t)pixel_bytes : 0);
    Writer entry = {0};
    if (!array_grow(&entry.data, &entry.capacity, size, 1))
        return;
    write_name(&entry, sprite->info.format);
    write_u32(&entry, sprite->info.blend);
    write_u32(&entry, sprite->repeat);
    write_u32(&entry, sprite->lacks_trailer);
    write_u32(&entry, with_pixels);
    write_f64(&entry, sprite->aspect);
    write_u32(&entry, (uint32_t)sprite->images.count);
    for (size_t i = 0; i < sprite->images.count; i++)
        write_image(&entry, &sprite->images.items[i], with_pixels);
    write_lists(&entry, sprite);
    const CacheKey key = cache_key_of("sprite", CACHED_VERSION, inputs);
    write_u32(&entry, checksum(&key, entry.data, entry.size));
    if (!entry.failed)
        host->write_cache(host->user, key.text, entry.data, entry.size);
    writer_free(&entry);
}

// Returns a string inside the entry, or an empty one if the terminator is missing.
static const char *read_name(Reader *entry) {
    const uint8_t *start = entry->data + entry->position;
    const uint8_t *end = memchr(start, 0, reader_left(entry));
    return read_bytes(entry, end ? (size_t)(end - start) + 1 : SIZE_MAX) ? (const char *)start : "";
}

static wisp_rect read_rect(Reader *entry) {
    wisp_rect rect;
    rect.x = read_i32(entry);
    rect.y = read_i32(entry);
    rect.width = read_i32(entry);
    rect.height = read_i32(entry);
    return rect;
}

static bool read_visible_rows(Reader *entry, Image *image) {
    bool is_valid = true;
    for (VisibleRows *rows = image->visible; rows < image->visible + BLEND_COUNT; rows++) {
        rows->first = read_u16(entry);
        rows->end = read_u16(entry);
        rows->feet_left = read_u16(entry);
        rows->feet_right = read_u16(entry);
        rows->base_left = read_u16(entry);
        rows->base_right = read_u16(entry);
        rows->base_gap = (uint16_t)read_u32(entry);
        is_valid &= rows->base_left <= rows->base_right && rows->base_right <= image->info.width;
        is_valid &= rows->first <= rows->end && rows->end <= image->info.height &&
                    rows->feet_left <= rows->feet_right && rows->feet_right <= image->info.width;
    }
    return is_valid;
}

static bool is_valid_image(const Image *image) {
    const wisp_image_info *info = &image->info;
    const wisp_rect trim = image->trim;
    const bool is_clear = (trim.x | trim.y | trim.width | trim.height) == 0;
    return fabs(info->origin[0]) <= LARGEST_NUMBER && fabs(info->origin[1]) <= LARGEST_NUMBER &&
           info->duration_ms >= 1 / LARGEST_NUMBER && info->duration_ms <= LARGEST_NUMBER &&
           (is_clear || image_contains_rect(image, trim));
}

static bool read_image(Reader *entry, Sprite *sprite, ImageTotals *totals) {
    Image image = {.is_external = true, .is_cropped = true, .is_trimmed = true};
    image.info.width = read_i32(entry);
    image.info.height = read_i32(entry);
    image.info.origin[0] = read_f64(entry);
    image.info.origin[1] = read_f64(entry);
    image.info.duration_ms = read_f64(entry);
    image.trim = read_rect(entry);
    image.content.low = read_u64(entry);
    image.content.high = read_u64(entry);
    const bool are_rows_valid = read_visible_rows(entry, &image);
    const char *name = read_name(entry);
    if (!are_rows_valid ||
        !count_images(totals, 1, image.info.width, image.info.height, &(Report){0}) ||
        !is_valid_image(&image))
        return false;
    image.pixels = sprite->is_streamed ? NULL : (Rgba *)read_bytes(entry, trimmed_bytes(&image));
    return !entry->failed && totals->pixels <= MAX_PIXELS && ARRAY_PUSH(sprite->images, image) &&
           (!*name ||
            image_set_name(&sprite->images.items[sprite->images.count - 1], name, &(Report){0}));
}

static bool read_tag(Reader *entry, Sprite *sprite, Report *report) {
    wisp_sequence_info tag = {.name = read_name(entry), .rotations = 1};
    const uint32_t direction = read_u32(entry);
    tag.direction = (wisp_direction)direction;
    tag.repeat = read_u32(entry);
    tag.steps = read_u32(entry);
    Reader images = read_part(entry, sizeof(uint16_t) * tag.steps);
    if (images.size == 0 || direction > WISP_PLAY_PINGPONG_REVERSE)
        return false;
    Sequence *sequence = sequences_add_blank(&sprite->sequences, &tag, report);
    for (uint32_t step = 0; sequence && step < tag.steps; step++)
        sequence_set_image(sequence, step, read_u16(&images));
    return sequence && sequence->info.to < sprite->images.count;
}

static bool read_region(Reader *entry, Sprite *sprite, Report *report) {
    const char *name = read_name(entry);
    const wisp_rect rect = read_rect(entry);
    return sprite->regions.count < MAX_REGIONS && sprite_contains_rect(sprite, rect) &&
           sprite_set_region(sprite, name, rect, report);
}

static bool read_layer(Reader *entry, Sprite *sprite, Report *report) {
    char *name = text_copy(read_name(entry));
    const uint8_t bits = read_u8(entry);
    const wisp_layer_info layer = {name, bits & LAYER_GROUP, bits & LAYER_VISIBLE,
                                   bits & LAYER_REFERENCE};
    if (name && ARRAY_PUSH(sprite->layers, layer))
        return !entry->failed;
    memory_free(name);
    return report_no_memory(report);
}

static bool read_list(Reader *entry, Sprite *sprite,
                      bool (*read_item)(Reader *entry, Sprite *sprite, Report *report)) {
    const uint32_t count = read_u32(entry);
    bool is_valid = count <= MAX_IMAGES;
    for (uint32_t i = 0; is_valid && i < count; i++)
        is_valid = read_item(entry, sprite, &(Report){0});
    return is_valid;
}

// Returns the table's own copy of the name, which outlives the entry, or null if no format has it.
static const char *read_format_name(Reader *entry) {
    const char *name = read_name(entry);
    const Format *format = format_named(name);
    if (!format)
        return NULL;
    return strcmp(name, format->name) == 0 ? format->name : format->animated_name;
}

static bool read_sprite(Reader entry, Sprite *sprite) {
    sprite->info.format = read_format_name(&entry);
    const uint32_t blend = read_u32(&entry);
    sprite->info.blend = (wisp_blend)blend;
    sprite->repeat = read_u32(&entry);
    sprite->lacks_trailer = read_u32(&entry) != 0;
    sprite->is_streamed = read_u32(&entry) == 0;
    sprite->aspect = read_f64(&entry);
    const uint32_t count = read_u32(&entry);
    bool is_valid = sprite->info.format && blend <= WISP_BLEND_ADDITIVE && count > 0 &&
                    sprite->aspect >= 1 / LARGEST_NUMBER && sprite->aspect <= LARGEST_NUMBER;
    ImageTotals totals = {0};
    for (uint32_t i = 0; is_valid && i < count; i++)
        is_valid = read_image(&entry, sprite, &totals);
    return is_valid && read_list(&entry, sprite, read_tag) && sprite->sequences.count > 0 &&
           read_list(&entry, sprite, read_region) && read_list(&entry, sprite, read_layer) &&
           !entry.failed && reader_left(&entry) == 0;
}

Sprite *cached_read(const wisp_host *host, Hash inputs) {
    const CacheKey key = cache_key_of("sprite", CACHED_VERSION, inputs);
    Sprite *sprite = sprite_create();
    wisp_file file = {0};
    if (sprite && host->read_cache(host->user, key.text, &file)) {
        sprite->external = (ExternalBuffer){file, host->release_cache, host->user};
        const Reader whole = reader_over(file.data, file.size);
        const Reader body = reader_part(&whole, 0, file.size - CHECKSUM_BYTES);
        Reader end = reader_part(&whole, body.size, CHECKSUM_BYTES);
        if (!body.failed && read_u32(&end) == checksum(&key, body.data, body.size) &&
            read_sprite(body, sprite))
            return sprite;
    }
    sprite_release(sprite);
    return NULL;
}
