#include "sprites/formats/format.h"

#include <inttypes.h>

bool decoding_ensure_sequence(Decoding *decoding) {
    Sprite *sprite = decoding->sprite;
    const wisp_sequence_info all = {
        .to = (uint32_t)sprite->images.count - 1, .repeat = sprite->repeat, .rotations = 1};
    return sprite->sequences.count > 0 || sequences_add(&sprite->sequences, &all, decoding->report);
}

bool count_images(ImageTotals *totals, uint64_t count, int64_t width, int64_t height,
                  Report *report) {
    if (width <= 0 || height <= 0)
        return report_fail(report, WISP_ERROR_DAMAGED, "an image is %" PRId64 "x%" PRId64 " pixels",
                           width, height);
    if (width > MAX_SIDE || height > MAX_SIDE)
        return report_fail(report, WISP_ERROR_LIMIT,
                           "%" PRId64 "x%" PRId64 " is over the limit of %d pixels a side", width,
                           height, MAX_SIDE);
    totals->images += count;
    if (totals->images > MAX_IMAGES)
        return report_fail(report, WISP_ERROR_LIMIT, "over the limit of %d images", MAX_IMAGES);
    totals->pixels += count * (uint64_t)(width * height);
    if (totals->are_numbered_frames && totals->pixels > MAX_FRAMES_PIXELS)
        return report_fail(report, WISP_ERROR_LIMIT,
                           "over the limit of %d (2^30) pixels in all frames", MAX_FRAMES_PIXELS);
    if (!totals->are_numbered_frames && totals->pixels > MAX_PIXELS)
        return report_fail(report, WISP_ERROR_LIMIT,
                           "over the limit of %d (2^27) pixels in all images", MAX_PIXELS);
    return true;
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
