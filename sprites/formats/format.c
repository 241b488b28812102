#include "sprites/formats/format.h"

#include <inttypes.h>
#include <math.h>

bool decoding_ensure_sequence(Decoding *decoding) {
    Sprite *sprite = decoding->sprite;
    const wisp_sequence_info all = {
        .to = (uint32_t)sprite->images.count - 1, .repeat = sprite->repeat, .rotations = 1};
    return sprite->sequences.count > 0 || sequences_add(&sprite->sequences, &all, decoding->report);
}

bool check_sides(int64_t width, int64_t height, Report *report) {
    if (width <= 0 || height <= 0)
        return report_fail(report, WISP_ERROR_DAMAGED, "an image is %" PRId64 "x%" PRId64 " pixels",
                           width, height);
    if (width > MAX_SIDE || height > MAX_SIDE)
        return report_fail(report, WISP_ERROR_LIMIT,
                           "%" PRId64 "x%" PRId64 " is over the limit of %d pixels a side", width,
                           height, MAX_SIDE);
    return true;
}

bool count_images(ImageTotals *totals, uint64_t count, int64_t width, int64_t height,
                  Report *report) {
    if (!check_sides(width, height, report))
        return false;
    if (width * height > MAX_IMAGE_PIXELS)
        return report_fail(report, WISP_ERROR_LIMIT,
                           "%" PRId64 "x%" PRId64
                           " is over the limit of %d (2^27) pixels in one image",
                           width, height, MAX_IMAGE_PIXELS);
    totals->images += count;
    if (totals->images > MAX_IMAGES)
        return report_fail(report, WISP_ERROR_LIMIT, "over the limit of %d images", MAX_IMAGES);
    totals->pixels += count * (uint64_t)(width * height);
    if (width * height > (int64_t)totals->width * totals->height) {
        totals->width = (int32_t)width;
        totals->height = (int32_t)height;
    }
    return true;
}

// `limit` is a power of two. `condition` follows it in the message.
static bool check_pixels(const ImageTotals *totals, uint64_t limit, const char *condition,
                         Report *report) {
    if (totals->pixels <= limit)
        return true;
    const uint64_t largest = (uint64_t)totals->width * (uint64_t)totals->height;
    const double scale = sqrt((double)limit / (double)totals->pixels);
    return report_fail(
        report, WISP_ERROR_LIMIT,
        "%" PRIu64 " frames of %s%dx%d are %" PRIu64 " pixels, over the limit of %" PRIu64
        " (2^%d)%s; keep at most %" PRIu64 " frames, or scale them down to %dx%d",
        totals->images, largest * totals->images == totals->pixels ? "" : "up to ", totals->width,
        totals->height, totals->pixels, limit, ilogb((double)limit), condition, limit / largest,
        (int)(totals->width * scale), (int)(totals->height * scale));
}

bool check_total_pixels(const ImageTotals *totals, Report *report) {
    return check_pixels(totals, MAX_PIXELS, "", report);
}

bool decoding_expect(Decoding *decoding, const ImageTotals *totals) {
    ImageSink *sink = decoding->sink;
    if (!sink)
        return true;
    sink->expected_pixels = totals->pixels;
    return check_total_pixels(totals, decoding->report) &&
           (sink->keeping != KEEP_WHOLE ||
            check_pixels(totals,
                         totals->are_numbered_frames ? MAX_FRAMES_HELD_PIXELS : MAX_IMAGE_PIXELS,
                         " for a load that keeps them all in memory", decoding->report));
}

bool decoding_wants(const Decoding *decoding, size_t index) {
    return index == 0 || (decoding->sink && sink_wants(decoding->sink, index));
}

bool decoding_finish_images(Decoding *decoding, size_t end) {
    return !decoding->sink || sink_finish(decoding->sink, decoding->sprite, end, decoding->report);
}

Image *decoding_add_image(Decoding *decoding, int32_t width, int32_t height) {
    return decoding_finish_images(decoding, decoding->sprite->images.count)
               ? sprite_add_image(decoding->sprite, width, height, decoding->report)
               : NULL;
}

void palette_expand(Reader rgb, Rgba colors[256]) {
    for (size_t i = 0; i < 256; i++)
        colors[i] = 3 * i + 3 <= rgb.size ? palette_color(rgb.data, (uint8_t)i) : (Rgba){.a = 255};
}

bool decoding_keep_partial(Decoding *decoding, const char *cause) {
    const size_t kept = decoding->sprite->images.count;
    if (kept == 0)
        return report_fail(decoding->report, WISP_ERROR_DAMAGED, "%s", cause);
    report_warn(decoding->report, "damaged after %zu image%s: %s", kept, kept == 1 ? "" : "s",
                cause);
    decoding->sprite->info.damaged = true;
    return true;
}

bool decoding_skip_file(Decoding *decoding, const char *cause) {
    if (decoding->needs_all_files)
        return report_fail(decoding->report, WISP_ERROR_DAMAGED, "%s", cause);
    report_warn(decoding->report, "%s; loading without it", cause);
    decoding->sprite->info.damaged = true;
    return true;
}
