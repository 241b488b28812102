// sprites/formats turns the bytes of files into images and sequences. It reads no files and no
// settings itself.
//
// The loader gathers a sprite's files (members.h), finds their format in the table (table.h), and
// gives that format's decoder (decoders.h) a Decoding to fill. A still may then be cut into images
// by sheet_grid.h or sheet_packed.h. This header is what the decoders share. A new format is one
// file, its entry points in decoders.h, and one row in table.c.
//
// A decoder of several images announces their totals with decoding_expect, and adds each with
// decoding_add_image, which hands the one before it to the sink. The last is left for the loader,
// because it may be a sheet.
#ifndef SPRITES_FORMATS_FORMAT_H
#define SPRITES_FORMATS_FORMAT_H

#include "common/json.h"
#include "common/reader.h"
#include "sprites/data/image_sink.h"
#include "sprites/formats/members.h"
#include "sprites/formats/palette_swap.h"

// The input and the output of one run of a decoder.
typedef struct Decoding Decoding;
struct Decoding {
    Reader file;    // the first member, which for most formats is the only one
    Sprite *sprite; // the decoder fills it
    Report *report;
    const Members *members; // all of the sprite's files
    // Decodes the file of another Decoding, whatever picture format it has. format_decode sets it,
    // so that a decoder can use other formats without depending on their table.
    bool (*decode_picture)(Decoding *picture);
    // The sprite is to replace a version that had all its files, so decoding_skip_file fails.
    bool needs_all_files;
    bool clears_last_index; // index 255 of an 8-bit PCX is clear, whatever its colour

    // These come from the settings, for the formats that they concern.
    const uint8_t *palette;   // 256 RGB colours; null if none is known
    uint32_t skin;            // the number of the skin to compose
    const cJSON *skin_layers; // that skin's list of layers; null for those that the file shows
    // The names of layers that are never drawn, as they hold the sprite's maps. Each may be null.
    const char *hidden_layers[SPRITE_MAP_KINDS];
    PaletteSwap *palette_swap; // may be null
    int32_t column_shift;

    // Null for a picture that is part of another sprite. Only its first image gets pixels.
    ImageSink *sink;
    const CancelFlag *cancel; // may be null
    const wisp_host *host;    // only for run_jobs

    // The decoder sets these.
    size_t slice_count;   // how many slices the file has offered so far
    bool has_pivot;       // a slice has set the origins
    bool lifts;           // the default of the `lift` setting
    bool has_own_palette; // the file has colours of its own, so `palette` above went unused
};

// Gives the sprite one sequence over all of its images, unless it has sequences already.
bool decoding_ensure_sequence(Decoding *decoding);

// Fills one step of a blank sequence that has one view, and keeps its range up to date. Fill the
// steps in order.
static inline void sequence_set_image(Sequence *sequence, size_t step, uint32_t image) {
    sequence->cells[step].image = (uint16_t)image;
    sequence->info.from = step > 0 ? MIN(sequence->info.from, image) : image;
    sequence->info.to = MAX(sequence->info.to, image);
}

// Returns an opaque colour. With a null palette, the index is a level of grey.
static inline Rgba palette_color(const uint8_t *palette, uint8_t index) {
    const uint8_t *rgb =
        palette ? palette + (size_t)3 * index : (const uint8_t[]){index, index, index};
    return (Rgba){rgb[0], rgb[1], rgb[2], 255};
}

// The same, after the decoding's palette swap.
static inline Rgba decoding_color(const Decoding *decoding, const uint8_t *palette, uint8_t index) {
    return swapped_color(decoding->palette_swap, index, palette_color(palette, index));
}

// Turns a table of RGB triples into 256 opaque colours. Those past the end of the table are black.
void palette_expand(Reader rgb, Rgba colors[256]);

// Returns a reader over the next `size` bytes, or an empty and failed one if they are not there.
static inline Reader read_part(Reader *reader, size_t size) {
    const uint8_t *bytes = read_bytes(reader, size);
    return bytes ? reader_over(bytes, size) : (Reader){.failed = true};
}

static inline Reader read_rest(Reader *reader) {
    return read_part(reader, reader_left(reader));
}

// The totals that a file's headers announce, which are checked before any pixels are allocated.
typedef struct ImageTotals {
    uint64_t images, pixels;
    int32_t width, height;    // of the image with the most pixels
    bool are_numbered_frames; // a host may keep more of those
} ImageTotals;

// Fails for an image that is empty, or has a side past the limit.
bool check_sides(int64_t width, int64_t height, Report *report);
// Adds `count` images of this size to the totals. Fails, naming the limit, if the size or the
// number of images passes one.
bool count_images(ImageTotals *totals, uint64_t count, int64_t width, int64_t height,
                  Report *report);
// Fails if the images together have too many pixels, and says what would fit.
bool check_total_pixels(const ImageTotals *totals, Report *report);

// Call this with the totals of all images before adding the first. It fails past a limit.
bool decoding_expect(Decoding *decoding, const ImageTotals *totals);
// Whether that image needs pixels. The first always does, as it may be a sheet.
bool decoding_wants(const Decoding *decoding, size_t index);
// Hands the images before `end` to the sink. Their pixels may be gone afterwards.
bool decoding_finish_images(Decoding *decoding, size_t end);
// Finishes the images so far, and then does what sprite_add_image does.
Image *decoding_add_image(Decoding *decoding, int32_t width, int32_t height);

// Call this when an animation breaks off. It keeps the images so far and warns, or fails if there
// are none.
bool decoding_keep_partial(Decoding *decoding, const char *cause);

// Call this for a missing or broken file that the sprite can do without. It warns and marks the
// sprite as damaged, or fails if the decoding needs all files.
bool decoding_skip_file(Decoding *decoding, const char *cause);

#endif
