// Quake (version 1), Half-Life (2) and DarkPlaces (32) sprites. The frames are parsed twice:
// first to check that they are complete and within the limits, and then to add them to the sprite.
// Their pixels come last, when it is known which images other files replace.
#include "sprites/formats/spr.h"

#include "common/allocator.h"
#include "sprites/formats/decoders.h"
#include "sprites/formats/spr_replacements.h"

#include <math.h>

enum { VERSION_QUAKE = 1, VERSION_HALF_LIFE = 2, VERSION_RGBA = 32 };
enum { FRAME_SINGLE, FRAME_GROUP, FRAME_ANGLED };
enum { HALF_LIFE_OPAQUE, HALF_LIFE_ADDITIVE, HALF_LIFE_INDEX_ALPHA, HALF_LIFE_ALPHA_TEST };
enum { SYNC_RANDOM = 1 };

typedef struct SprParser {
    Reader file;
    Sprite *sprite;
    Report *report;
    bool measuring; // this is the first pass, which adds nothing
    ImageTotals totals;
    SprFrameSizes *frame_sizes; // if it is not null, the first pass fills it
    int32_t version, frame_count;
    wisp_phase group_phase;
    Rgba colors[256];
    ARRAY(const uint8_t *) data; // where the pixels of each image start in the file
} SprParser;

bool recognize_spr(const Reader *file) {
    return reader_has(file, 0, "IDSP");
}

static bool fail_as_cut_short(SprParser *parser) {
    return report_fail(parser->report, WISP_ERROR_DAMAGED, "the file is cut short");
}

static void set_colors(SprParser *parser, Reader palette, int32_t texture_format) {
    palette_expand(palette, parser->colors);
    const Rgba last = parser->colors[255];
    if (texture_format == HALF_LIFE_ALPHA_TEST)
        parser->colors[255] = (Rgba){0};
    if (texture_format == HALF_LIFE_INDEX_ALPHA)
        for (int i = 0; i < 256; i++)
            parser->colors[i] = (Rgba){last.r, last.g, last.b, (uint8_t)i};
}

static bool read_header(SprParser *parser, const uint8_t *game_palette) {
    static const wisp_blend blends[] = {WISP_BLEND_ALPHA_TEST, WISP_BLEND_ADDITIVE,
                                        WISP_BLEND_ALPHA, WISP_BLEND_ALPHA_TEST};
    Reader *file = &parser->file;
    read_bytes(file, 4);
    parser->version = read_i32(file);
    const bool is_half_life = parser->version == VERSION_HALF_LIFE;
    const int32_t type = read_i32(file);
    const int32_t texture_format = is_half_life ? read_i32(file) : HALF_LIFE_ALPHA_TEST;
    read_bytes(file, 12); // the radius and the largest size, which are worked out from the images
    parser->frame_count = read_i32(file);
    read_f32(file); // beam length
    parser->group_phase = read_i32(file) == SYNC_RANDOM ? WISP_PHASE_RANDOM : WISP_PHASE_GLOBAL;
    const Reader palette = is_half_life ? read_part(file, (size_t)3 * read_u16(file))
                                        : reader_over(game_palette, game_palette ? 768 : 0);

    if (file->failed)
        return fail_as_cut_short(parser);
    if (!is_half_life && parser->version != VERSION_QUAKE && parser->version != VERSION_RGBA)
        return report_fail(parser->report, WISP_ERROR_FORMAT,
                           ".spr version %d is not supported (1, 2 and 32 are)", parser->version);
    if (texture_format < 0 || texture_format >= (int32_t)COUNT_OF(blends))
        return report_fail(parser->report, WISP_ERROR_DAMAGED, "unknown texture format %d",
                           texture_format);
    if (parser->frame_count > MAX_IMAGES)
        return count_images(&parser->totals, (uint64_t)parser->frame_count, 1, 1, parser->report);

    set_colors(parser, palette, texture_format);
    parser->sprite->info.blend =
        parser->version == VERSION_RGBA ? WISP_BLEND_ALPHA : blends[texture_format];
    if (type >= 0 && type <= WISP_ORIENT_PARALLEL_ORIENTED)
        parser->sprite->info.orientation = (wisp_orientation)type;
    else
        report_warn(parser->report, "unknown orientation type %d; using parallel", type);
    return true;
}

static bool read_image(SprParser *parser, double duration_ms) {
    const double left = read_i32(&parser->file), up = read_i32(&parser->file);
    const int32_t width = read_i32(&parser->file), height = read_i32(&parser->file);
    if (parser->file.failed)
        return fail_as_cut_short(parser);
    if (parser->measuring && !count_images(&parser->totals, 1, width, height, parser->report))
        return false;
    const size_t count = (size_t)width * height;
    const uint8_t *data =
        read_bytes(&parser->file, count * (parser->version == VERSION_RGBA ? 4 : 1));
    if (!data)
        return fail_as_cut_short(parser);
    if (parser->measuring)
        return true;

    Image *image = sprite_add_empty_image(parser->sprite, width, height, parser->report);
    if (!image)
        return false;
    image->info.origin[0] = 0 - left;
    image->info.origin[1] = up;
    image->info.duration_ms = duration_ms;
    return ARRAY_PUSH(parser->data, data) || report_no_memory(parser->report);
}

static void paint_image(const void *user, size_t index, Image *image) {
    const SprParser *parser = user;
    const uint8_t *data = parser->data.items[index];
    const size_t count = (size_t)image->info.width * image->info.height;
    if (parser->version == VERSION_RGBA)
        memcpy(image->pixels, data, count * sizeof(Rgba));
    else
        for (size_t i = 0; i < count; i++)
            image->pixels[i] = parser->colors[data[i]];
}

// Rounds to a microsecond, because the float 0.1 is not exactly 100 ms, and a loop would drift.
static double read_interval_ms(Reader *intervals) {
    return round(read_f32(intervals) * 1e6) / 1000;
}

// The format defines intervals as end times, but some tools wrote durations. Intervals that do not
// keep rising are taken for durations.
static bool are_end_times(Reader intervals) {
    for (double previous = 0; reader_left(&intervals) > 0;) {
        const double interval = read_interval_ms(&intervals);
        if (!(interval > previous) || isinf(interval))
            return false;
        previous = interval;
    }
    return true;
}

static bool read_group(SprParser *parser, int32_t kind) {
    const int32_t count = read_i32(&parser->file);
    if (count < 1 && !parser->file.failed)
        return report_fail(parser->report, WISP_ERROR_DAMAGED, "a group has %d images", count);
    if (count > MAX_IMAGES)
        return count_images(&parser->totals, (uint64_t)count, 1, 1, parser->report);
    Reader intervals = read_part(&parser->file, (size_t)count * 4);
    if (intervals.failed)
        return fail_as_cut_short(parser);

    const bool end_times = are_end_times(intervals);
    bool has_bad_interval = false;
    double start_ms = 0;
    for (int32_t i = 0; i < count; i++) {
        const double interval_ms = read_interval_ms(&intervals);
        const double duration_ms = end_times ? interval_ms - start_ms : interval_ms;
        const bool usable = kind == FRAME_GROUP && duration_ms > 0 && isfinite(duration_ms);
        has_bad_interval |= !usable && kind == FRAME_GROUP;
        if (!read_image(parser, usable ? duration_ms : DEFAULT_DURATION_MS))
            return false;
        start_ms = interval_ms;
    }
    if (has_bad_interval && !parser->measuring)
        report_warn(parser->report, "a group has an interval that is not above 0; using 100 ms");
    return true;
}

static bool read_frame(SprParser *parser) {
    Sprite *sprite = parser->sprite;
    const uint32_t from = (uint32_t)sprite->images.count;
    const uint64_t measured = parser->totals.images;
    const int32_t kind = read_i32(&parser->file);
    if (kind < FRAME_SINGLE || kind > FRAME_ANGLED)
        return report_fail(parser->report, WISP_ERROR_DAMAGED, "unknown frame type %d", kind);
    if (!(kind == FRAME_SINGLE ? read_image(parser, DEFAULT_DURATION_MS)
                               : read_group(parser, kind)))
        return false;
    if (parser->measuring)
        return !parser->frame_sizes ||
               ARRAY_PUSH(*parser->frame_sizes, (uint32_t)(parser->totals.images - measured)) ||
               report_no_memory(parser->report);
    if (kind == FRAME_GROUP)
        sprite->info.phase = parser->group_phase;
    const uint32_t count = (uint32_t)sprite->images.count - from;
    const wisp_sequence_info info = {
        .from = from, .to = from + count - 1, .rotations = kind == FRAME_ANGLED ? count : 1};
    return sequences_add(&sprite->sequences, &info, parser->report) != NULL;
}

// Leaves the parser at the first frame again.
static bool read_frames(SprParser *parser, bool measuring) {
    const Reader start = parser->file;
    parser->measuring = measuring;
    for (int32_t i = 0; i < parser->frame_count; i++)
        if (!read_frame(parser))
            return false;
    parser->file = start;
    return true;
}

bool spr_list_frames(Reader file, SprFrameSizes *sizes, Report *report) {
    // The header's blend, orientation and warnings are left for the decoder to give.
    Sprite unused = {0};
    Report own = {.file = report->file};
    SprParser parser = {.file = file, .sprite = &unused, .report = &own, .frame_sizes = sizes};
    const bool is_listed = read_header(&parser, NULL) && read_frames(&parser, true);
    warnings_free(&own.warnings);
    return is_listed || report_fail(report, own.status, "%s", own.cause);
}

bool decode_spr(Decoding *decoding) {
    SprParser parser = {
        .file = decoding->file, .sprite = decoding->sprite, .report = decoding->report};
    if (!read_header(&parser, decoding->palette))
        return false;
    if (parser.version != VERSION_RGBA)
        swap_colors(decoding->palette_swap, parser.colors);
    decoding->has_own_palette = parser.version != VERSION_QUAKE;
    SuppliedPictures pictures = {decoding, paint_image, .user = &parser};
    const bool is_decoded = read_frames(&parser, true) && read_frames(&parser, false) &&
                            spr_add_replacements(&pictures) && supplied_pictures_apply(&pictures);
    supplied_pictures_free(&pictures);
    memory_free((void *)parser.data.items);
    return is_decoded;
}
