// What a decoder is. A new format is one file here and one row in format.c.
#ifndef SPRITES_FORMATS_FORMAT_H
#define SPRITES_FORMATS_FORMAT_H

#include "common/reader.h"
#include "sprites/sprite.h"

typedef struct Decoding {
    Reader file;
    const uint8_t *palette; // 256 RGB colours, for a format that uses the game's
    Sprite *sprite;         // to fill; without sequences it gets one over all images
    Report *report;
} Decoding;

typedef struct Format {
    const char *name;
    bool (*recognize)(const Reader *file);
    bool (*decode)(Decoding *decoding);
    bool uses_palette;
} Format;

extern const Format FORMAT_GIF, FORMAT_PNG, FORMAT_WEBP, FORMAT_SPR;
extern const Format FORMAT_JPEG, FORMAT_BMP, FORMAT_TGA;

// By the first bytes; null, with the cause in the report, if none fits.
const Format *format_recognize(const Reader *file, Report *report);
bool format_decode(const Format *format, Decoding *decoding);

// What a file's headers promise, added up before any pixels are allocated.
typedef struct Tally {
    uint64_t images, pixels;
} Tally;

// Fails, naming the limit, if `count` more images of this size pass one.
bool tally_images(Tally *tally, uint64_t count, int64_t width, int64_t height, Report *report);

// Browsers slow down delays that are too short to be meant.
double browser_delay(double delay_ms);

// For an animation that breaks off: keeps the images so far with a warning, or fails if none.
bool decoding_break_off(Decoding *decoding, const char *cause);

#endif
