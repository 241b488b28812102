#include "sprites/formats/format.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// TGA has no signature, so it is the last that is told by its bytes.
static const Format *const FORMATS[] = {
    &FORMAT_GIF,      &FORMAT_PNG,  &FORMAT_WEBP, &FORMAT_SPR, &FORMAT_WAD,
    &FORMAT_ASEPRITE, &FORMAT_JPEG, &FORMAT_BMP,  &FORMAT_TGA, &FORMAT_PEOPLE,
};

static void fail_as_unknown(Report *report) {
    char titles[sizeof report->cause];
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(FORMATS) && length < sizeof titles; i++)
        length += (size_t)snprintf(titles + length, sizeof titles - length, "%s%s", i ? ", " : "",
                                   FORMATS[i]->title);
    report_fail(report, WISP_ERROR_FORMAT, "unknown format (not %s or a sheet)", titles);
}

const Format *format_recognize(const Reader *file, const char *name, Report *report) {
    if (text_starts_with_nocase(text_base_name(name), "PeopleSprites") &&
        text_ends_with_nocase(name, ".dat"))
        return &FORMAT_PEOPLE;
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i]->recognize && FORMATS[i]->recognize(file))
            return FORMATS[i];
    if (file->size == 0)
        report_fail(report, WISP_ERROR_FORMAT, "the file is empty");
    else
        fail_as_unknown(report);
    return NULL;
}

const char *format_lasting_name(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (strcmp(name, FORMATS[i]->name) == 0)
            return FORMATS[i]->name;
        if (FORMATS[i]->animated_name && strcmp(name, FORMATS[i]->animated_name) == 0)
            return FORMATS[i]->animated_name;
    }
    return NULL;
}

bool format_decode(const Format *format, Decoding *decoding) {
    Sprite *sprite = decoding->sprite;
    sprite->info.format = format->name;
    if (!format->decode(decoding))
        return false;
    return sprite->images.count > 0 ||
           report_fail(decoding->report, WISP_ERROR_DAMAGED, "the file holds no image");
}

bool decoding_ensure_sequence(Decoding *decoding) {
    Sprite *sprite = decoding->sprite;
    const wisp_sequence_info all = {
        .to = (uint32_t)sprite->images.count - 1, .repeat = sprite->repeat, .rotations = 1};
    return sprite->sequences.count > 0 || sequences_add(&sprite->sequences, &all, decoding->report);
}

bool tally_images(Tally *tally, uint64_t count, int64_t width, int64_t height, Report *report) {
    if (width <= 0 || height <= 0)
        return report_fail(report, WISP_ERROR_DAMAGED, "an image is %" PRId64 "x%" PRId64 " pixels",
                           width, height);
    if (width > MAX_SIDE || height > MAX_SIDE)
        return report_fail(report, WISP_ERROR_LIMIT,
                           "%" PRId64 "x%" PRId64 " is over the limit of %d pixels a side", width,
                           height, MAX_SIDE);
    tally->images += count;
    if (tally->images > MAX_IMAGES)
        return report_fail(report, WISP_ERROR_LIMIT, "over the limit of %d images", MAX_IMAGES);
    tally->pixels += count * (uint64_t)(width * height);
    if (tally->pixels > MAX_PIXELS)
        return report_fail(report, WISP_ERROR_LIMIT,
                           "over the limit of %d (2^27) pixels in all images", MAX_PIXELS);
    return true;
}

void palette_expand(Reader rgb, Rgba colors[256]) {
    for (size_t i = 0; i < 256; i++)
        colors[i] = 3 * i + 3 <= rgb.size ? palette_color(rgb.data, (uint8_t)i) : (Rgba){.a = 255};
}

bool decoding_break_off(Decoding *decoding, const char *cause) {
    const size_t kept = decoding->sprite->images.count;
    if (kept == 0)
        return report_fail(decoding->report, WISP_ERROR_DAMAGED, "%s", cause);
    report_warn(decoding->report, "damaged after %zu image%s: %s", kept, kept == 1 ? "" : "s",
                cause);
    decoding->sprite->info.damaged = true;
    return true;
}
