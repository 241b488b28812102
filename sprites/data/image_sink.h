// Takes each image from the decoder as soon as it is composed, so that a long animation is never in
// memory whole. The sink applies the pixel steps, trims the image, shows it to a visitor, and then
// keeps or frees its pixels.
#ifndef SPRITES_DATA_IMAGE_SINK_H
#define SPRITES_DATA_IMAGE_SINK_H

#include "sprites/data/pixel_steps.h"

// A sprite of several images holds at most this much. Most sprites are far smaller, and so are
// decoded only once.
enum { MAX_HELD_BYTES = 64 << 20 };

typedef enum PixelKeeping {
    KEEP_IF_SMALL, // the trims, up to MAX_HELD_BYTES; past that none, and the sprite `is_streamed`
    KEEP_WHOLE,
    KEEP_NONE,
} PixelKeeping;

// Set the first five fields, and zero the rest. It owns nothing.
typedef struct ImageSink {
    PixelSteps steps;
    PixelKeeping keeping;
    ImageVisitor visitor; // zeroed for none
    bool visits_whole;    // the visitor needs the pixels outside the trim too
    const CancelFlag *cancel;

    uint64_t expected_pixels; // in all images, as the headers announce; 0 if that is unknown
    size_t finished;          // how many images have passed through
    uint64_t finished_pixels, held_bytes;
    size_t external_used; // bytes of the sprite's external buffer
    bool is_stopped;      // by the visitor
} ImageSink;

// Whether the sink has a use for that image's pixels.
bool sink_wants(const ImageSink *sink, size_t index);

// Does the slow part of finishing an image that owns its pixels. Calling this is optional, and
// several threads may do so at once.
void sink_prepare(const ImageSink *sink, Image *image);

// Finishes the sprite's images before `end`, whose pixels the decoder may not touch again. Those
// that are external are left unchanged. Returns false, with the cause in the report, if memory
// runs out or if the flag or the visitor has stopped the decoding.
bool sink_finish(ImageSink *sink, Sprite *sprite, size_t end, Report *report);
// The same for all that remain, once no more will come.
bool sink_close(ImageSink *sink, Sprite *sprite, Report *report);

#endif
