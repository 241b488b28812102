// Decodes numbered frames. Each file is decoded on its own, by the decoder of its format, so the
// files may differ in format and size, and several threads can share the work. They take the
// files a batch at a time, so that few frames are in memory together.
#include "sprites/formats/frames.h"

#include "common/allocator.h"
#include "sprites/formats/decoders.h"
#include "sprites/formats/picture_size.h"

#include <assert.h>
#include <stdatomic.h>

enum { BYTES_WORTH_THREADS = 64 << 10, BATCH_PIXELS = 1 << 23 };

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
    uint32_t batch_start;
    ImageTotals totals; // of the frames that the sprite has taken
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

// A file whose header makes no sense is not counted. Its decoder will say what is wrong with it.
static ImageTotals count_headers(const Decoding *decoding, uint32_t count) {
    ImageTotals totals = {.are_numbered_frames = true};
    Report ignored = {0};
    for (uint32_t i = 0; i < count; i++) {
        const PictureSize size = picture_size(frame_file(decoding, i).data);
        count_images(&totals, 1, size.width, size.height, &ignored);
    }
    return totals;
}

static bool decode_file(const Decoding *decoding, Reader file, Sprite *sprite, Report *report) {
    if (!decoding->decode_picture(&(Decoding){.file = file,
                                              .sprite = sprite,
                                              .report = report,
                                              .cancel = decoding->cancel,
                                              .palette_swap = decoding->palette_swap}))
        return false;
    if (sprite->info.damaged)
        return report_fail(report, WISP_ERROR_DAMAGED, "the file is damaged or cut short");
    if (sprite->images.count > 1)
        report_warn(report, "it is an animation, of which only the first image is used");
    return true;
}

static void take_first_image(const FrameWork *work, Sprite *picture, DecodedFrame *frame) {
    Image *first = &picture->images.items[0];
    assert(!first->is_external && !first->name);
    if (work->count > 1) // a single frame may yet be cut as a sheet
        sink_prepare(work->decoding->sink, first);
    frame->image = *first;
    frame->image.info.duration_ms = DEFAULT_DURATION_MS;
    frame->blend = picture->info.blend;
    first->pixels = NULL;
}

static void stop_after(FrameWork *work, uint32_t index) {
    uint32_t needed = work->needed_count;
    while (needed > index && !atomic_compare_exchange_weak(&work->needed_count, &needed, index))
        continue;
}

static void decode_one_frame(void *data, uint32_t position) {
    FrameWork *work = data;
    const uint32_t index = work->batch_start + position;
    if (index >= work->needed_count || !decoding_wants(work->decoding, index))
        return;
    DecodedFrame *frame = &work->frames[index];
    const Member file = frame_file(work->decoding, index);
    Report report = {.file = file.name};
    Sprite *picture = sprite_create();
    if (!picture)
        report_no_memory(&report);
    else if (check_not_cancelled(work->decoding->cancel, &report) &&
             decode_file(work->decoding, file.data, picture, &report))
        take_first_image(work, picture, frame);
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

// Moves the frame into the sprite, or reports its failure.
static bool collect_frame(Decoding *decoding, FrameWork *work, uint32_t index) {
    Sprite *sprite = decoding->sprite;
    Report *report = decoding->report;
    DecodedFrame *frame = &work->frames[index];
    if (frame->status == WISP_ERROR_MEMORY || (frame->status != WISP_OK && !frame->message))
        return report_no_memory(report);
    if (frame->status != WISP_OK)
        return report_fail(report, frame->status, "frame %s", frame->message);
    if (frame->message)
        report_warn(report, "frame %s", frame->message);
    if (!ARRAY_PUSH(sprite->images, frame->image))
        return report_no_memory(report);
    const wisp_image_info info = frame->image.info;
    const bool is_decoded = frame->image.pixels != NULL;
    frame->image.pixels = NULL;
    sprite->info.blend =
        index == 0 || frame->blend == sprite->info.blend ? frame->blend : WISP_BLEND_ALPHA;
    // A header can understate a frame, so the frames are counted again.
    return image_set_name(&sprite->images.items[index], frame_file(decoding, index).name, report) &&
           (!is_decoded || count_images(&work->totals, 1, info.width, info.height, report)) &&
           (work->totals.pixels <= decoding->sink->expected_pixels ||
            decoding_expect(decoding, &work->totals));
}

// `largest` is the most pixels that a header gives one frame.
static bool decode_batches(Decoding *decoding, FrameWork *work, int64_t largest) {
    const wisp_host *host = decoding->host;
    const bool uses_threads =
        host->run_jobs && largest > 0 && decoding->members->data.size >= BYTES_WORTH_THREADS;
    const uint32_t batch_size = uses_threads ? (uint32_t)MAX(BATCH_PIXELS / largest, 2) : 1;
    for (; work->batch_start < work->count; work->batch_start += batch_size) {
        const uint32_t count = MIN(batch_size, work->count - work->batch_start);
        if (!decoding_finish_images(decoding, work->batch_start))
            return false;
        if (count > 1)
            host->run_jobs(host->user, decode_one_frame, work, count);
        else
            decode_one_frame(work, 0);
        for (uint32_t i = 0; i < count; i++)
            if (!collect_frame(decoding, work, work->batch_start + i))
                return false;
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
    const ImageTotals announced = count_headers(decoding, count);
    if (!decoding_expect(decoding, &announced))
        return false;
    FrameWork work = {.decoding = decoding,
                      .frames = memory_zeroed(count, sizeof *work.frames),
                      .count = count,
                      .needed_count = count,
                      .totals.are_numbered_frames = true};
    if (!work.frames)
        return report_no_memory(decoding->report);
    const bool is_decoded =
        decode_batches(decoding, &work, (int64_t)announced.width * announced.height) &&
        add_sequences(decoding);
    for (uint32_t i = 0; i < count; i++) {
        memory_free(work.frames[i].image.pixels);
        memory_free(work.frames[i].message);
    }
    memory_free(work.frames);
    return is_decoded;
}
