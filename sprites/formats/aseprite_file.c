// Every chunk states its size. That is how unknown chunks are skipped, and also unknown fields at
// the end of known ones, such as a layer's UUID.
#include "sprites/formats/aseprite_file.h"

#include "common/allocator.h"

#include <libdeflate.h>
#include <stdlib.h>

enum { HEADER_BYTES = 128, FRAME_HEADER_BYTES = 16, CHUNK_HEADER_BYTES = 6, FRAME_MAGIC = 0xf1fa };
enum { FILE_HAS_OPACITY = 1, FILE_COMPOSES_GROUPS = 2 };
enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { LAYER_IMAGE, LAYER_GROUP, LAYER_TILEMAP };
enum { TILES_EXTERNAL = 1, TILES_EMBEDDED = 2, TILES_ZERO_EMPTY = 4 };
enum { MAX_TILESETS = 1024, MAX_GROUP_DEPTH = 64 };
enum { BEST_DEFLATE_RATIO = 1032 }; // deflate needs at least two bits for 258 bytes

// Linked cels and groups take few bytes but much painting, so the work needs a limit of its own.
static const uint64_t MAX_PAINTED_PIXELS = (uint64_t)1 << 31;

typedef struct AseParser {
    AseFile *file;
    Report *report;
    uint32_t frame;
    int32_t open_groups[MAX_GROUP_DEPTH]; // the index of the latest group at each level of nesting
    uint32_t open_count;
    uint64_t tile_pixels; // in all tilesets, which are in memory together
} AseParser;

bool ase_fail(const AseFile *file, uint32_t frame, const Reader *place, const char *cause) {
    const Decoding *decoding = file->decoding;
    return report_fail(decoding->report, WISP_ERROR_DAMAGED, "frame %u, at byte %td: %s", frame,
                       place->data - decoding->file.data, cause);
}

char *ase_read_name(Reader *body) {
    const uint16_t length = read_u16(body);
    const uint8_t *bytes = read_bytes(body, length);
    return text_format("%.*s", bytes ? length : 0, bytes ? (const char *)bytes : "");
}

uint8_t *ase_inflate(const AseFile *file, Reader packed, size_t size, uint32_t frame) {
    static const char BROKEN[] = "compressed pixels are broken, or not of the size given";
    if (size / BEST_DEFLATE_RATIO > packed.size) {
        ase_fail(file, frame, &packed, BROKEN);
        return NULL;
    }
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    uint8_t *bytes = inflater ? memory_allocate(size + 1) : NULL;
    if (!bytes) {
        report_no_memory(file->decoding->report);
    } else if (libdeflate_zlib_decompress(inflater, packed.data, packed.size, bytes, size, NULL) !=
               LIBDEFLATE_SUCCESS) {
        ase_fail(file, frame, &packed, BROKEN);
        memory_free(bytes);
        bytes = NULL;
    }
    libdeflate_free_decompressor(inflater);
    return bytes;
}

// A file that is read as a level has the limit on a side, but no limit on its pixels.
static bool check_size(const AseParser *parser, ImageTotals *totals, uint32_t count, int32_t width,
                       int32_t height) {
    return parser->file->first_frame_only
               ? check_sides(width, height, parser->report)
               : count_images(totals, count, width, height, parser->report);
}

// Returns the unread part, and does not advance. Unlike read_rest, it gives a valid pointer even
// after a failed read, from which ase_fail works out the offset.
static Reader peek_rest(const Reader *body) {
    return reader_part(body, body->position, reader_left(body));
}

static bool read_layer(AseParser *parser, Reader *body) {
    AseFile *file = parser->file;
    const uint16_t flags = read_u16(body), kind = read_u16(body), claimed_level = read_u16(body);
    const uint32_t level = MIN(claimed_level, parser->open_count); // only a group has children
    read_u32(body); // the default size, which Aseprite ignores
    const uint16_t mode = read_u16(body);
    const uint8_t opacity = read_u8(body);
    read_bytes(body, 3);
    char *name = ase_read_name(body);
    const wisp_layer_info info = {name, kind == LAYER_GROUP, flags & LAYER_VISIBLE,
                                  flags & LAYER_REFERENCE};
    if (!name || !ARRAY_PUSH(file->decoding->sprite->layers, info)) {
        memory_free(name);
        return report_no_memory(parser->report);
    }
    if (level >= MAX_GROUP_DEPTH || file->layers.count > UINT16_MAX)
        return ase_fail(file, parser->frame, body, "layers are too many, or nested too deep");
    const bool blends = kind != LAYER_GROUP || file->composes_groups;
    if (kind > LAYER_TILEMAP || (blends && mode >= MODE_COUNT))
        report_warn(parser->report, "layer \"%s\" has an unknown type or blend mode", name);
    const AseLayer layer = {
        .parent = level > 0 ? parser->open_groups[level - 1] : NO_PARENT,
        .is_background = flags & LAYER_BACKGROUND,
        .mode = mode < MODE_COUNT ? (LayerMode)mode : MODE_NORMAL,
        .opacity = file->has_layer_opacity || kind == LAYER_GROUP ? opacity : 255,
        .tileset = kind == LAYER_TILEMAP ? read_u32(body) : UINT32_MAX,
    };
    parser->open_groups[level] = (int32_t)file->layers.count;
    parser->open_count = level + (kind == LAYER_GROUP);
    return ARRAY_PUSH(file->layers, layer) || report_no_memory(parser->report);
}

static int compare_layers(const void *a, const void *b) {
    const uint32_t first = ((const AseCel *)a)->layer, second = ((const AseCel *)b)->layer;
    return (first > second) - (first < second);
}

static bool follow_link(const AseParser *parser, AseCel *cel, Reader *body) {
    const AseFile *file = parser->file;
    const uint16_t linked = read_u16(body);
    const AseFrame *frame = linked < parser->frame ? &file->frames.items[linked] : NULL;
    const AseCel *original = frame && frame->cel_count > 0
                                 ? bsearch(cel, file->cels.items + frame->first_cel,
                                           frame->cel_count, sizeof *cel, compare_layers)
                                 : NULL;
    if (!original)
        return ase_fail(file, parser->frame, body, "a cel is linked to one that is not there");
    const AseCel own = *cel;
    *cel = *original;
    cel->x = own.x;
    cel->y = own.y;
    cel->opacity = own.opacity;
    cel->z_index = own.z_index;
    return true;
}

static bool read_cel_shape(const AseParser *parser, AseCel *cel, Reader *body) {
    cel->width = read_u16(body);
    cel->height = read_u16(body);
    if (cel->kind == CEL_TILEMAP) {
        cel->tile_bytes = read_u16(body) / 8U;
        for (size_t i = 0; i < COUNT_OF(cel->tile_masks); i++)
            cel->tile_masks[i] = read_u32(body);
        read_bytes(body, 10);
        if (cel->tile_bytes < 1 || cel->tile_bytes > 4)
            return ase_fail(parser->file, parser->frame, body,
                            "a tilemap's tiles have an unknown size");
    }
    cel->data = peek_rest(body);
    if (cel->kind == CEL_RAW)
        read_bytes(body, (size_t)cel->width * cel->height * parser->file->depth);
    return check_size(parser, &(ImageTotals){0}, 1, MAX(cel->width, 1), MAX(cel->height, 1));
}

static bool read_cel(AseParser *parser, Reader *body) {
    AseFile *file = parser->file;
    AseCel cel = {.layer = read_u16(body)};
    cel.x = read_i16(body);
    cel.y = read_i16(body);
    cel.opacity = read_u8(body);
    const uint16_t kind = read_u16(body);
    cel.z_index = read_i16(body);
    read_bytes(body, 5);
    if (cel.layer >= file->layers.count)
        return ase_fail(file, parser->frame, body, "a cel belongs to a layer that is not there");
    if (kind > CEL_TILEMAP) {
        report_warn(parser->report, "cels of the unknown type %u are left out", kind);
        return true;
    }
    cel.kind = (CelKind)kind;
    return (kind == CEL_LINKED ? follow_link(parser, &cel, body)
                               : read_cel_shape(parser, &cel, body)) &&
           (ARRAY_PUSH(file->cels, cel) || report_no_memory(parser->report));
}

static bool read_tileset(AseParser *parser, Reader *body) {
    AseFile *file = parser->file;
    AseTileset tileset = {.id = read_u32(body)};
    const uint32_t flags = read_u32(body);
    tileset.zero_is_empty = flags & TILES_ZERO_EMPTY;
    tileset.count = read_u32(body);
    tileset.width = read_u16(body);
    tileset.height = read_u16(body);
    read_bytes(body, 16);
    read_bytes(body, read_u16(body));                 // its name
    read_bytes(body, flags & TILES_EXTERNAL ? 8 : 0); // the ids of the external file and tileset
    if (!(flags & TILES_EMBEDDED)) {
        report_warn(parser->report, "a tileset is in an external file, so its layers are left out");
        return true;
    }
    const Reader packed = read_part(body, read_u32(body));
    const uint64_t pixels = (uint64_t)tileset.count * (uint64_t)tileset.width * tileset.height;
    parser->tile_pixels += MIN(pixels, (uint64_t)MAX_IMAGE_PIXELS + 1);
    if (packed.failed || file->tilesets.count == MAX_TILESETS)
        return ase_fail(file, parser->frame, body, "a tileset is cut short, or there are too many");
    if (!check_sides(tileset.width, tileset.height, parser->report))
        return false;
    if (parser->tile_pixels > MAX_IMAGE_PIXELS)
        return report_fail(parser->report, WISP_ERROR_LIMIT,
                           "over the limit of %d (2^27) pixels in all tilesets", MAX_IMAGE_PIXELS);
    tileset.pixels = ase_inflate(file, packed, pixels * file->depth, parser->frame);
    if (!tileset.pixels || ARRAY_PUSH(file->tilesets, tileset))
        return tileset.pixels != NULL;
    memory_free(tileset.pixels);
    return report_no_memory(parser->report);
}

static bool read_chunk(AseParser *parser, uint16_t type, Reader *body) {
    if (type == CHUNK_LAYER)
        return read_layer(parser, body);
    if (type == CHUNK_CEL)
        return read_cel(parser, body);
    if (type == CHUNK_TILESET)
        return read_tileset(parser, body);
    parser->file->has_new_palette |= type == CHUNK_PALETTE;
    return ARRAY_PUSH(parser->file->later_chunks, (AseChunk){type, parser->frame, *body}) ||
           report_no_memory(parser->report);
}

static bool read_chunks(AseParser *parser, Reader *chunks, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const Reader place = peek_rest(chunks);
        const uint32_t size = read_u32(chunks);
        const uint16_t type = read_u16(chunks);
        Reader body = read_part(chunks, (size_t)size - CHUNK_HEADER_BYTES);
        if (body.failed)
            return ase_fail(parser->file, parser->frame, &place,
                            "a chunk runs past the end of its frame");
        if (!read_chunk(parser, type, &body))
            return false;
        if (body.failed)
            return ase_fail(parser->file, parser->frame, &place,
                            "a chunk is too short for what it holds");
    }
    return true;
}

static bool read_frame(AseParser *parser, Reader *frames, uint16_t speed_ms) {
    AseFile *file = parser->file;
    Reader place = peek_rest(frames);
    const uint32_t size = read_u32(&place);
    Reader chunks = read_part(frames, size);
    if (place.failed || chunks.failed)
        return ase_fail(file, parser->frame, &place, "the file is cut short");
    read_u32(&chunks);
    const uint16_t magic = read_u16(&chunks), old_count = read_u16(&chunks);
    const uint16_t duration_ms = read_u16(&chunks);
    read_u16(&chunks);
    const uint32_t count = read_u32(&chunks);
    if (magic != FRAME_MAGIC || size < FRAME_HEADER_BYTES)
        return ase_fail(file, parser->frame, &place, "no frame begins here");

    AseFrame frame = {duration_ms ? duration_ms
                      : speed_ms  ? speed_ms
                                  : DEFAULT_DURATION_MS,
                      file->cels.count, 0};
    if (!read_chunks(parser, &chunks, count ? count : old_count))
        return false;
    frame.cel_count = file->cels.count - frame.first_cel;
    if (frame.cel_count > 0)
        qsort(file->cels.items + frame.first_cel, frame.cel_count, sizeof(AseCel), compare_layers);
    return ARRAY_PUSH(file->frames, frame) || report_no_memory(parser->report);
}

// Counts the pixels that are painted, and those in a blend mode other than normal `mode_cost`
// times.
static uint64_t painting_work(const AseFile *file, uint64_t mode_cost) {
    const uint64_t canvas = (uint64_t)file->width * (uint64_t)file->height;
    const AseLayer *layers = file->layers.items;
    uint64_t work = 0;
    for (size_t i = 0; i < file->cels.count; i++) {
        const AseCel *cel = &file->cels.items[i];
        // Compressed data may be far longer than its pixels need, and each link inflates it again.
        work += (MAX((uint64_t)cel->width * (uint64_t)cel->height, cel->data.size / file->depth) +
                 (cel->kind == CEL_TILEMAP ? canvas : 0)) *
                (layers[cel->layer].mode == MODE_NORMAL ? 1 : mode_cost);
    }
    for (size_t i = 0; file->composes_groups && i < file->layers.count; i++)
        if (file->decoding->sprite->layers.items[i].is_group)
            work += (file->frames.count * (canvas + file->layers.count) + file->cels.count) *
                    (layers[i].mode == MODE_NORMAL ? 1 : mode_cost);
    return work;
}

// Linked cels let a few kilobytes ask for minutes of painting, so a small file has a lower limit.
static bool check_painting_limit(const AseFile *file) {
    enum { FREE_PIXELS = 1 << 29, PIXELS_PER_BYTE = 1024, MODE_COST = 3 };
    Report *report = file->decoding->report;
    if (painting_work(file, 1) > MAX_PAINTED_PIXELS)
        return report_fail(report, WISP_ERROR_LIMIT,
                           "over the limit of 2^31 pixels in all cels and groups");
    const uint64_t size = file->decoding->file.size, work = painting_work(file, MODE_COST);
    const uint64_t limit = FREE_PIXELS + PIXELS_PER_BYTE * size;
    return work <= limit ||
           report_fail(
               report, WISP_ERROR_LIMIT,
               "%zu frames of %dx%d would take too long to paint: their cels count as %.0f million "
               "pixels, over the limit of %.0f million for a file of this size; merge its layers, "
               "or keep fewer frames",
               file->frames.count, (int)file->width, (int)file->height, (double)work / 1e6,
               (double)limit / 1e6);
}

bool ase_read(AseFile *file) {
    Report *report = file->decoding->report;
    Reader header = file->decoding->file, frames = header;
    read_bytes(&header, 6);
    const uint16_t frame_count = read_u16(&header);
    file->width = read_u16(&header);
    file->height = read_u16(&header);
    const uint16_t bits = read_u16(&header);
    const uint32_t flags = read_u32(&header);
    const uint16_t speed_ms = read_u16(&header);
    read_bytes(&header, 8);
    file->clear_index = read_u8(&header);
    read_bytes(&header, 5);
    const uint8_t pixel_width = read_u8(&header), pixel_height = read_u8(&header);
    if (!read_bytes(&frames, HEADER_BYTES))
        return report_fail(report, WISP_ERROR_DAMAGED, "the file is cut short in its header");
    if (bits != 8 && bits != 16 && bits != 32)
        return report_fail(report, WISP_ERROR_DAMAGED, "the header gives %u bits a pixel", bits);
    if (pixel_width && pixel_height) // a 0 means square
        file->decoding->sprite->aspect = (double)pixel_height / pixel_width;
    file->depth = (AseDepth)(bits / 8);
    file->has_layer_opacity = flags & FILE_HAS_OPACITY;
    file->composes_groups = flags & FILE_COMPOSES_GROUPS;

    AseParser parser = {.file = file, .report = report};
    ImageTotals totals = {0};
    bool succeeded = check_size(&parser, &totals, frame_count, file->width, file->height) &&
                     decoding_expect(file->decoding, &totals);
    for (; succeeded && parser.frame < (file->first_frame_only ? 1 : frame_count); parser.frame++)
        succeeded = read_frame(&parser, &frames, speed_ms);
    return succeeded && check_painting_limit(file);
}

void ase_free(AseFile *file) {
    for (size_t i = 0; i < file->tilesets.count; i++)
        memory_free(file->tilesets.items[i].pixels);
    memory_free(file->tilesets.items);
    memory_free(file->layers.items);
    memory_free(file->cels.items);
    memory_free(file->frames.items);
    memory_free(file->later_chunks.items);
}
