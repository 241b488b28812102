// Quake (version 1), Half-Life (2) and DarkPlaces (32) sprites. The frames are walked twice: once
// to check that they are all there and within the limits, then to read them.
#include "sprites/formats/decoders.h"

#include <math.h>

enum { VERSION_QUAKE = 1, VERSION_HALF_LIFE = 2, VERSION_RGBA = 32 };
enum { FRAME_SINGLE, FRAME_GROUP, FRAME_ANGLED };
enum { HALF_LIFE_OPAQUE, HALF_LIFE_ADDITIVE, HALF_LIFE_INDEX_ALPHA, HALF_LIFE_ALPHA_TEST };
enum { SYNC_RANDOM = 1 };

typedef struct SprWalk {
    Reader file;
    Sprite *sprite;
    Report *report;
    bool measuring; // the first walk
    Tally tally;
    int32_t version, frame_count;
    wisp_phase group_phase;
    Rgba colors[256];
} SprWalk;

bool recognize_spr(const Reader *file) {
    return reader_has(file, 0, "IDSP");
}

static bool cut_short(SprWalk *walk) {
    return report_fail(walk->report, WISP_ERROR_DAMAGED, "the file is cut short");
}

static void set_colors(SprWalk *walk, Reader palette, int32_t style) {
    palette_expand(palette, walk->colors);
    const Rgba last = walk->colors[255];
    if (style == HALF_LIFE_ALPHA_TEST)
        walk->colors[255] = (Rgba){0};
    if (style == HALF_LIFE_INDEX_ALPHA)
        for (int i = 0; i < 256; i++)
            walk->colors[i] = (Rgba){last.r, last.g, last.b, (uint8_t)i};
}

static bool read_header(SprWalk *walk, const uint8_t *game_palette) {
    static const wisp_blend blends[] = {WISP_BLEND_ALPHA_TEST, WISP_BLEND_ADDITIVE,
                                        WISP_BLEND_ALPHA, WISP_BLEND_ALPHA_TEST};
    Reader *file = &walk->file;
    read_bytes(file, 4);
    walk->version = read_i32(file);
    const bool is_half_life = walk->version == VERSION_HALF_LIFE;
    const int32_t type = read_i32(file);
    const int32_t style = is_half_life ? read_i32(file) : HALF_LIFE_ALPHA_TEST;
    read_bytes(file, 12); // radius and size, which the images give more surely
    walk->frame_count = read_i32(file);
    read_f32(file); // beam length
    walk->group_phase = read_i32(file) == SYNC_RANDOM ? WISP_PHASE_RANDOM : WISP_PHASE_GLOBAL;
    const Reader palette = is_half_life ? read_part(file, (size_t)3 * read_u16(file))
                                        : reader_over(game_palette, game_palette ? 768 : 0);

    if (file->failed)
        return cut_short(walk);
    if (!is_half_life && walk->version != VERSION_QUAKE && walk->version != VERSION_RGBA)
        return report_fail(walk->report, WISP_ERROR_FORMAT,
                           ".spr version %d is not supported (1, 2 and 32 are)", walk->version);
    if (style < 0 || style >= (int32_t)COUNT_OF(blends))
        return report_fail(walk->report, WISP_ERROR_DAMAGED, "unknown texture format %d", style);
    if (walk->frame_count > MAX_IMAGES)
        return tally_images(&walk->tally, (uint64_t)walk->frame_count, 1, 1, walk->report);

    set_colors(walk, palette, style);
    walk->sprite->info.blend = walk->version == VERSION_RGBA ? WISP_BLEND_ALPHA : blends[style];
    if (type >= 0 && type <= WISP_ORIENT_PARALLEL_ORIENTED)
        walk->sprite->info.orientation = (wisp_orientation)type;
    else
        report_warn(walk->report, "unknown orientation type %d; using parallel", type);
    return true;
}

static bool walk_image(SprWalk *walk, double duration_ms) {
    const double left = read_i32(&walk->file), up = read_i32(&walk->file);
    const int32_t width = read_i32(&walk->file), height = read_i32(&walk->file);
    if (walk->file.failed)
        return cut_short(walk);
    if (walk->measuring && !tally_images(&walk->tally, 1, width, height, walk->report))
        return false;
    const size_t count = (size_t)width * height;
    const uint8_t *data = read_bytes(&walk->file, count * (walk->version == VERSION_RGBA ? 4 : 1));
    if (!data)
        return cut_short(walk);
    if (walk->measuring)
        return true;

    Image *image = sprite_add_image(walk->sprite, width, height, walk->report);
    if (!image)
        return false;
    image->info.origin[0] = 0 - left;
    image->info.origin[1] = up;
    image->info.duration_ms = duration_ms;
    if (walk->version == VERSION_RGBA)
        memcpy(image->pixels, data, count * sizeof(Rgba));
    else
        for (size_t i = 0; i < count; i++)
            image->pixels[i] = walk->colors[data[i]];
    return true;
}

// To the microsecond, since a float's 0.1 is not quite 100 ms and would drift.
static double read_interval_ms(Reader *intervals) {
    return round(read_f32(intervals) * 1e6) / 1000;
}

// Intervals are meant as end times, but some tools wrote durations, which do not rise.
static bool are_end_times(Reader intervals) {
    for (double previous = 0; reader_left(&intervals) > 0;) {
        const double interval = read_interval_ms(&intervals);
        if (!(interval > previous) || isinf(interval))
            return false;
        previous = interval;
    }
    return true;
}

static bool walk_group(SprWalk *walk, int32_t kind) {
    const int32_t count = read_i32(&walk->file);
    if (count < 1 && !walk->file.failed)
        return report_fail(walk->report, WISP_ERROR_DAMAGED, "a group has %d images", count);
    if (count > MAX_IMAGES)
        return tally_images(&walk->tally, (uint64_t)count, 1, 1, walk->report);
    Reader intervals = read_part(&walk->file, (size_t)count * 4);
    if (intervals.failed)
        return cut_short(walk);

    const bool end_times = are_end_times(intervals);
    bool has_bad_interval = false;
    double start_ms = 0;
    for (int32_t i = 0; i < count; i++) {
        const double interval_ms = read_interval_ms(&intervals);
        const double duration_ms = end_times ? interval_ms - start_ms : interval_ms;
        const bool usable = kind == FRAME_GROUP && duration_ms > 0 && isfinite(duration_ms);
        has_bad_interval |= !usable && kind == FRAME_GROUP;
        if (!walk_image(walk, usable ? duration_ms : DEFAULT_DURATION_MS))
            return false;
        start_ms = interval_ms;
    }
    if (has_bad_interval && !walk->measuring)
        report_warn(walk->report, "a group has an interval that is not above 0; using 100 ms");
    return true;
}

static bool walk_frame(SprWalk *walk) {
    Sprite *sprite = walk->sprite;
    const uint32_t from = (uint32_t)sprite->images.count;
    const int32_t kind = read_i32(&walk->file);
    if (kind < FRAME_SINGLE || kind > FRAME_ANGLED)
        return report_fail(walk->report, WISP_ERROR_DAMAGED, "unknown frame type %d", kind);
    if (!(kind == FRAME_SINGLE ? walk_image(walk, DEFAULT_DURATION_MS) : walk_group(walk, kind)))
        return false;
    if (walk->measuring)
        return true;
    if (kind == FRAME_GROUP)
        sprite->info.phase = walk->group_phase;
    const uint32_t count = (uint32_t)sprite->images.count - from;
    const wisp_sequence_info info = {
        .from = from, .to = from + count - 1, .rotations = kind == FRAME_ANGLED ? count : 1};
    return sequences_add(&sprite->sequences, &info, walk->report) != NULL;
}

static bool walk_frames(SprWalk walk, bool measuring) {
    walk.measuring = measuring;
    for (int32_t i = 0; i < walk.frame_count; i++)
        if (!walk_frame(&walk))
            return false;
    return true;
}

bool decode_spr(Decoding *decoding) {
    SprWalk walk = {.file = decoding->file, .sprite = decoding->sprite, .report = decoding->report};
    return read_header(&walk, decoding->palette) && walk_frames(walk, true) &&
           walk_frames(walk, false);
}
