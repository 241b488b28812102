// The library gives a sprite's images in ascending order, and a list may want them in any. So those
// that come too early are held until their turn. If that would take too much memory, the list is
// read in several passes.
#include "engine/tools/frame_reader.h"

#include "engine/base/resample.h"

enum { MAX_HELD_PIXELS = 1 << 27 };

typedef struct HeldImage {
    bool is_needed;
    Rgba *pixels; // owned; null until the image has come
} HeldImage;

typedef struct FrameReader {
    const FrameList *frames;
    FrameVisitor *visit;
    void *user;
    size_t next, end; // the part of the list that this pass has yet to visit
    HeldImage *held;  // one for each of the sprite's images
    bool is_stopped;
} FrameReader;

static ResampleImage blank_picture(int32_t width, int32_t height) {
    return (ResampleImage){width, height, must(calloc((size_t)width * height, sizeof(Rgba)))};
}

static ResampleImage apply_step(const FrameStep *step, ResampleImage from) {
    if (!step->change) {
        const ResampleImage to =
            blank_picture((int32_t)frame_scaled_side(from.width, step->scale_across),
                          (int32_t)frame_scaled_side(from.height, step->scale_down));
        resample(to, from, step->smooth);
        return to;
    }
    const ResampleImage to = blank_picture(from.width, from.height);
    for (size_t i = 0; i < (size_t)to.width * to.height; i++)
        to.pixels[i] = step->change(from.pixels[i]);
    return to;
}

static ResampleImage mirror_and_pad(const FrameImage *image, ResampleImage from) {
    const ResampleImage to = blank_picture(image->info.width, image->info.height);
    for (size_t y = 0; y < (size_t)from.height; y++) {
        const Rgba *in = from.pixels + y * from.width;
        Rgba *out = to.pixels + (y + image->padding[1]) * to.width + image->padding[0];
        for (int32_t x = 0; x < from.width; x++)
            out[x] = in[image->is_mirrored ? from.width - 1 - x : x];
    }
    return to;
}

static const wisp_image_info *source_image(const FrameList *frames, uint32_t source) {
    return wisp_get_image(frames->job->library, frames->job->sprite, source);
}

static bool visit_image(const FrameReader *reader, const FrameImage *image, const Rgba *pixels) {
    const FrameList *frames = reader->frames;
    const wisp_image_info *source = source_image(frames, image->source);
    ResampleImage picture = {source->width, source->height, (Rgba *)pixels};
    Rgba *owned = NULL;
    for (size_t i = 0; i < frames->steps.count; i++) {
        picture = apply_step(&frames->steps.items[i], picture);
        free(owned);
        owned = picture.pixels;
    }
    if (image->is_mirrored || picture.width != image->info.width ||
        picture.height != image->info.height) {
        picture = mirror_and_pad(image, picture);
        free(owned);
        owned = picture.pixels;
    }
    const bool goes_on = reader->visit(reader->user, &image->info, picture.pixels);
    free(owned);
    return goes_on;
}

static bool take_source_image(void *user, uint32_t index, const wisp_image_info *source) {
    FrameReader *reader = user;
    const size_t bytes = frame_pixel_count(source) * sizeof(Rgba);
    if (reader->held[index].is_needed)
        reader->held[index].pixels = memcpy(must(malloc(bytes)), source->pixels, bytes);
    for (; !reader->is_stopped && reader->next < reader->end; reader->next++) {
        const FrameImage *image = &reader->frames->images.items[reader->next];
        if (image->source > index)
            return true;
        reader->is_stopped =
            !visit_image(reader, image,
                         image->source == index ? (const Rgba *)source->pixels
                                                : reader->held[image->source].pixels);
    }
    return false;
}

// Takes as much of the list as one pass can serve, and marks the images that it must hold.
static void plan_pass(FrameReader *reader) {
    const FrameList *frames = reader->frames;
    size_t held_pixels = 0;
    for (uint32_t reached = 0; reader->end < frames->images.count; reader->end++) {
        const uint32_t source = frames->images.items[reader->end].source;
        if (source < reached && !reader->held[source].is_needed) {
            held_pixels += frame_pixel_count(source_image(frames, source));
            if (held_pixels > MAX_HELD_PIXELS)
                return;
            reader->held[source].is_needed = true;
        }
        reached = MAX(reached, source);
    }
}

bool frame_list_read(const FrameList *frames, FrameVisitor *visit, void *user) {
    const ToolJob *job = frames->job;
    FrameReader reader = {frames, visit, .user = user};
    while (!reader.is_stopped && reader.next < frames->images.count) {
        reader.held = must(calloc(job->info->image_count, sizeof *reader.held));
        plan_pass(&reader);
        // The sprite has been decoded once, so only a lack of memory can make this fail.
        MUST(wisp_read_images(job->library, job->sprite, take_source_image, &reader) == WISP_OK);
        for (uint32_t i = 0; i < job->info->image_count; i++)
            free(reader.held[i].pixels);
        free(reader.held);
    }
    return !reader.is_stopped;
}

typedef struct PixelTest {
    bool (*test)(void *user, Rgba pixel);
    void *user;
} PixelTest;

static bool test_pixels(void *user, const wisp_image_info *image, const Rgba *pixels) {
    const PixelTest *test = user;
    for (size_t i = 0; i < frame_pixel_count(image); i++)
        if (!test->test(test->user, pixels[i]))
            return false;
    return true;
}

bool frame_list_all_pixels(const FrameList *frames, bool (*test)(void *user, Rgba pixel),
                           void *user) {
    return frame_list_read(frames, test_pixels, &(PixelTest){test, user});
}
