// Decodes numbered frames. Each file is decoded on its own, by the decoder of its format, so the
// files may differ in format and size, and several threads can share the work.
#include "sprites/formats/frames.h"

#include "sprites/formats/decoders.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { BYTES_WORTH_THREADS = 64 << 10 };

typedef struct DecodedFrame {
    Image image; // owns its pixels until the sprite takes them
    wisp_blend blend;
    wisp_status status;
    char *message; // owned; the cause of the failure, or else a warning, or null
} DecodedFrame;

typedef struct FrameWork {
    const Decoding *decoding;
    DecodedFrame *frames;
    uint32_t count;
    _Atomic uint32_t needed_count; // frames after one that has failed are not needed
    _Atomic uint64_t pixels, held_pixels;
} FrameWork;

void frames_write_sequence(Writer *table, const char *name, size_t name_length,
                           size_t frame_count) {
    write_u32(table, (uint32_t)frame_count);
    write_u32(table, (uint32_t)name_length);
    write_bytes(table, name, name_length);
    write_u8(table, 0);
}

static Member frame_file(const Decoding *decoding, uint32_t index) {
    return members_get(decoding->members, (size_t)index + 1);
}

// A PNG's size is at a fixed place, so the usual render is refused before any frame is decoded.
// Frames of other formats are counted as they are decoded.
static bool check_png_sizes(const Decoding *decoding, uint32_t count) {
    ImageTotals totals = {.are_numbered_frames = true};
    for (uint32_t i = 0; i < count; i++) {
        const Reader file = frame_file(decoding, i).data;
        Reader size = reader_part(&file, 16, 8);
        const uint32_t width = read_u32_be(&size), height = read_u32_be(&size);
        const bool is_plausible = MIN(width, height) > 0 && MAX(width, height) <= MAX_SIDE;
        if (recognize_png(&file) && is_plausible &&
            !count_images(&totals, 1, width, height, decoding->report))
            return false;
    }
    return true;
}

static bool decode_file(const Decoding *decoding, Reader file, Sprite *sprite, Report *report) {
    if (!decoding->decode_picture(&(Decoding){.file = file, .sprite = sprite, .report = report}))
        return false;
    if (sprite->info.damaged)
        return report_fail(report, WISP_ERROR_DAMAGED, "the file is damaged or cut short");
    if (sprite->images.count > 1)
        report_warn(report, "it is an animation, of which only the first image is used");
    return true;
}

// Moves the picture's first image into the frame, unless that passes a limit.
static bool take_first_image(FrameWork *work, Sprite *picture, DecodedFrame *frame,
                             Report *report) {
    Image *first = &picture->images.items[0];
    assert(!first->is_external && !first->name);
    const uint64_t pixels = sprite_pixel_bytes(picture) / sizeof(Rgba);
    uint64_t held = (uint64_t)first->info.width * (uint64_t)first->info.height;
    if (work->decoding->may_crop && work->count > 1) { // a single frame may yet be cut as a sheet
        trim_and_crop(first, work->decoding->color_key);
        held = (uint64_t)first->trim.width * (uint64_t)first->trim.height;
    }
    if (atomic_fetch_add(&work->pixels, pixels) + pixels > MAX_FRAMES_PIXELS)
        return report_fail(report, WISP_ERROR_LIMIT,
                           "over the limit of %d (2^30) pixels in all frames", MAX_FRAMES_PIXELS);
    if (atomic_fetch_add(&work->held_pixels, held) + held > MAX_FRAMES_HELD_PIXELS)
        return report_fail(report, WISP_ERROR_LIMIT,
                           "over the limit of %d (2^29) pixels held in memory for all frames",
                           MAX_FRAMES_HELD_PIXELS);
    frame->image = *first;
    frame->image.info.duration_ms = DEFAULT_DURATION_MS;
    frame->blend = picture->info.blend;
    first->pixels = NULL;
    return true;
}

static void stop_after(FrameWork *work, uint32_t index) {
    uint32_t needed = work->needed_count;
    while (needed > index && !atomic_compare_exchange_weak(&work->needed_count, &needed, index))
        continue;
}

static void decode_one_frame(void *data, uint32_t index) {
    FrameWork *work = data;
    if (index >= work->needed_count)
        return;
    DecodedFrame *frame = &work->frames[index];
    const Member file = frame_file(work->decoding, index);
    Report report = {.file = file.name};
    Sprite *picture = sprite_create();
    if (!picture)
        report_no_memory(&report);
    else if (decode_file(work->decoding, file.data, picture, &report))
        take_first_image(work, picture, frame, &report);
    frame->status = report.status;
    if (report.status != WISP_OK) {
        frame->message = text_format("%.200s: %s", file.name, report.cause);
        stop_after(work, index);
    } else if (report.warnings.count > 0) {
        frame->message = report.warnings.items[0];
        report.warnings.items[0] = NULL;
    }
    warnings_free(&report.warnings);
    sprite_release(picture);
}

// Moves the frames into the sprite, or reports the first one that has failed.
static bool collect_frames(Decoding *decoding, FrameWork *work) {
    Sprite *sprite = decoding->sprite;
    Report *report = decoding->report;
    sprite->info.blend = work->frames[0].blend;
    for (uint32_t i = 0; i < work->count; i++) {
        DecodedFrame *frame = &work->frames[i];
        if (frame->status == WISP_ERROR_MEMORY || (frame->status != WISP_OK && !frame->message))
            return report_no_memory(report);
        if (frame->status != WISP_OK)
            return report_fail(report, frame->status, "frame %s", frame->message);
        if (frame->message)
            report_warn(report, "frame %s", frame->message);
        if (!ARRAY_PUSH(sprite->images, frame->image))
            return report_no_memory(report);
        frame->image.pixels = NULL;
        if (!image_set_name(&sprite->images.items[i], frame_file(decoding, i).name, report))
            return false;
        if (frame->blend != sprite->info.blend)
            sprite->info.blend = WISP_BLEND_ALPHA;
    }
    return true;
}

static bool add_sequences(Decoding *decoding) {
    uint32_t from = 0;
    for (Reader table = decoding->file; reader_left(&table) > 0;) {
        const uint32_t count = read_u32(&table), name_length = read_u32(&table);
        const wisp_sequence_info info = {.name = (const char *)read_bytes(&table, name_length + 1),
                                         .from = from,
                                         .to = from + count - 1,
                                         .rotations = 1};
        assert(!table.failed && info.to < decoding->sprite->images.count);
        if (!sequences_add(&decoding->sprite->sequences, &info, decoding->report))
            return false;
        from += count;
    }
    return true;
}

bool decode_frames(Decoding *decoding) {
    const uint32_t count = (uint32_t)decoding->members->list.count - 1;
    assert(count > 0 && count <= MAX_IMAGES);
    if (!check_png_sizes(decoding, count))
        return false;
    FrameWork work = {.decoding = decoding,
                      .frames = calloc(count, sizeof *work.frames),
                      .count = count,
                      .needed_count = count};
    if (!work.frames)
        return report_no_memory(decoding->report);
    const wisp_host *host = decoding->host;
    if (host->run_jobs && count > 1 && decoding->members->data.size >= BYTES_WORTH_THREADS)
        host->run_jobs(host->user, decode_one_frame, &work, count);
    else
        for (uint32_t i = 0; i < count; i++)
            decode_one_frame(&work, i);
    const bool is_decoded = collect_frames(decoding, &work) && add_sequences(decoding);
    for (uint32_t i = 0; i < count; i++) {
        free(work.frames[i].image.pixels);
        free(work.frames[i].message);
    }
    free(work.frames);
    return is_decoded;
}
