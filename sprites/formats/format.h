// What a decoder is. A new format is one file here and one row in format.c.
#ifndef SPRITES_FORMATS_FORMAT_H
#define SPRITES_FORMATS_FORMAT_H

#include "common/json.h"
#include "common/reader.h"
#include "sprites/data/sprite.h"

typedef struct Decoding {
    Reader file;
    Sprite *sprite; // to fill; without sequences it gets one over all images
    Report *report;
    // From the settings, for the formats that they concern:
    const uint8_t *palette; // 256 RGB colours; null if none is known
    uint32_t skin;
    const cJSON *skin_layers; // that skin's list; null for the layers that the file shows
    int32_t column_shift;
    // From the decoder:
    size_t slice_count;
    bool has_pivot; // a slice has set the origins
    bool lifts;     // the default of `lift`
} Decoding;

bool decoding_ensure_sequence(Decoding *decoding);

// Opaque, and grey without a palette.
static inline Rgba palette_color(const uint8_t *palette, uint8_t index) {
    const uint8_t *rgb =
        palette ? palette + (size_t)3 * index : (const uint8_t[]){index, index, index};
    return (Rgba){rgb[0], rgb[1], rgb[2], 255};
}

// All 256 indexes, opaque. Those past the end of the table are black.
void palette_expand(Reader rgb, Rgba colors[256]);

// The next `size` bytes, as a reader of their own; an empty and failed one if they are not there.
static inline Reader read_part(Reader *reader, size_t size) {
    const uint8_t *bytes = read_bytes(reader, size);
    return bytes ? reader_over(bytes, size) : (Reader){.failed = true};
}

static inline Reader read_rest(Reader *reader) {
    return read_part(reader, reader_left(reader));
}

// What a file's headers promise, added up before any pixels are allocated.
typedef struct Tally {
    uint64_t images, pixels;
} Tally;

// Fails, naming the limit, if `count` more images of this size pass one.
bool tally_images(Tally *tally, uint64_t count, int64_t width, int64_t height, Report *report);

// For an animation that breaks off: keeps the images so far with a warning, or fails if none.
bool decoding_break_off(Decoding *decoding, const char *cause);

#endif
