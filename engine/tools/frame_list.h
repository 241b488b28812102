// A copy of a sprite's images and sequences, which `wisp convert` changes until the output format
// can hold it. The list holds no pixels: it notes what is to be done to them, and frame_reader.h
// does that to one image at a time.
#ifndef ENGINE_TOOLS_FRAME_LIST_H
#define ENGINE_TOOLS_FRAME_LIST_H

#include "common/rgba.h"
#include "engine/tools/tool_job.h"

// The library's limit, which the converted file must keep to load again.
enum { FRAME_LIST_MAX_IMAGES = 65535 };

typedef struct FrameSequence {
    wisp_sequence_info info; // `cells` takes the place of its `from` and `to`
    // The image for each step of the first view, then for each step of the second, and so on. The
    // views that the sequence mirrors are left out.
    ARRAY(uint32_t) cells;
} FrameSequence;

typedef struct FrameImage {
    wisp_image_info info; // as it will be written, without pixels
    uint32_t source;      // the sprite's image that it is made from
    // These two come after the list's steps.
    bool is_mirrored;
    int32_t padding[2]; // clear pixels at the left and the top
} FrameImage;

// Something that is done to every image: a change of each pixel, or else a change of size.
typedef struct FrameStep {
    Rgba (*change)(Rgba pixel);
    double scale_across, scale_down;
    bool smooth;
} FrameStep;

typedef struct FrameList {
    const ToolJob *job; // for the sprite and its settings, and for messages
    ARRAY(FrameImage) images;
    ARRAY(FrameSequence) sequences;
    ARRAY(FrameStep) steps;
} FrameList;

FrameList frame_list_from_sprite(const ToolJob *job);
void frame_list_free(FrameList *frames);

// A side is rounded to at least one pixel.
double frame_scaled_side(int32_t side, double scale);

static inline size_t frame_pixel_count(const wisp_image_info *image) {
    return (size_t)image->width * image->height;
}

// True if the sequence's images follow each other in the list.
bool frame_sequence_is_range(const FrameSequence *sequence);
// The time for which a sequence shows one of the list's images.
double frame_duration_ms(const FrameList *frames, const FrameSequence *sequence, uint32_t image);

// Replaces an image with its mirror image about its origin.
void frame_image_mirror(FrameImage *image);
// Replaces each pixel with what `change` returns for it.
void frame_list_change_pixels(FrameList *frames, Rgba (*change)(Rgba pixel));

// Each function below logs an error and returns false if the result would pass a sprite's limits.

bool frame_list_check_size(const FrameList *frames);
// Makes every sequence a range. One whose images are scattered, as with Doom's letters or a tag for
// each view, gets copies of them at the end of the list.
bool frame_list_make_ranges(FrameList *frames);
// Multiplies each image's size and origin by the scales.
bool frame_list_resample(FrameList *frames, double scale_across, double scale_down, bool smooth);
// Pads every image with clear pixels until all have the same size.
bool frame_list_pad_to_one_size(FrameList *frames);

#endif
