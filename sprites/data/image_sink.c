#include "sprites/data/image_sink.h"

#include "common/allocator.h"
#include "sprites/data/trim.h"
#include "sprites/platform/platform.h"

#include <string.h>

static size_t whole_bytes(const Image *image) {
    return sizeof(Rgba) * image->info.width * image->info.height;
}

bool sink_wants(const ImageSink *sink, size_t index) {
    return !sink->visitor.wants || sink->visitor.wants(sink->visitor.user, (uint32_t)index);
}

static void apply_steps_and_trim(const ImageSink *sink, Image *image) {
    pixel_steps_apply(&sink->steps, image);
    trim_image(image);
}

void sink_prepare(const ImageSink *sink, Image *image) {
    apply_steps_and_trim(sink, image);
    if (sink->keeping != KEEP_WHOLE && !sink->visits_whole)
        crop_image(image);
}

// Gives an image that lies in a decoder's canvas a copy of its own.
static bool own_pixels(Image *image, Report *report) {
    Rgba *copy = memory_allocate(whole_bytes(image));
    if (!copy)
        return report_no_memory(report);
    image->pixels = memcpy(copy, image->pixels, whole_bytes(image));
    image->is_external = false;
    return true;
}

static void release_huge_pages(void *user, const wisp_file *block) {
    (void)user;
    huge_pages_free((void *)block->data, block->size);
}

// Returns room in the sprite's external buffer, or null if it has too little.
static Rgba *claim_huge_pages(ImageSink *sink, Sprite *sprite, size_t bytes) {
    ExternalBuffer *buffer = &sprite->external;
    if (sink->finished == 0) {
        const uint64_t most = sink->expected_pixels * sizeof(Rgba);
        size_t size = (size_t)(sink->keeping == KEEP_WHOLE ? most : MIN(most, MAX_HELD_BYTES));
        const void *memory = huge_pages_allocate(&size);
        if (memory)
            *buffer =
                (ExternalBuffer){{.data = memory, .size = size}, .release = release_huge_pages};
    }
    if (!buffer->release || bytes > buffer->file.size - sink->external_used)
        return NULL;
    sink->external_used += bytes;
    return (Rgba *)buffer->file.data + (sink->external_used - bytes) / sizeof(Rgba);
}

static bool copy_out_of_canvas(ImageSink *sink, Sprite *sprite, Image *image, Report *report) {
    const bool crops = sink->keeping != KEEP_WHOLE;
    const size_t bytes = crops ? trimmed_bytes(image) : whole_bytes(image);
    Rgba *external = claim_huge_pages(sink, sprite, bytes);
    Rgba *pixels = external ? external : memory_allocate(MAX(bytes, sizeof(Rgba)));
    if (!pixels)
        return report_no_memory(report);
    if (crops)
        copy_trimmed_pixels(image, pixels);
    else
        memcpy(pixels, image->pixels, bytes);
    image->pixels = pixels;
    image->is_external = external != NULL;
    image->is_cropped = crops;
    return true;
}

// An animation that goes on as it has begun, and would then be far past the limit, is given up
// early, so that it never takes the memory.
static bool is_too_large_to_hold(const ImageSink *sink) {
    const double projected =
        (double)sink->held_bytes * (double)sink->expected_pixels / (double)sink->finished_pixels;
    return sink->held_bytes > MAX_HELD_BYTES ||
           (sink->held_bytes > MAX_HELD_BYTES / 4 && projected > 4.0 * MAX_HELD_BYTES);
}

static bool keep_or_free(ImageSink *sink, Sprite *sprite, Image *image, Report *report) {
    sink->finished_pixels += whole_bytes(image) / sizeof(Rgba);
    sink->held_bytes += trimmed_bytes(image);
    if (sink->keeping == KEEP_IF_SMALL && !sprite->is_streamed && is_too_large_to_hold(sink)) {
        sprite->is_streamed = true;
        sprite_free_pixels(sprite, sink->finished);
    }
    if (sink->keeping == KEEP_NONE || sprite->is_streamed)
        image_free_pixels(image);
    else if (image->is_external)
        return copy_out_of_canvas(sink, sprite, image, report);
    else if (sink->keeping == KEEP_IF_SMALL)
        crop_image(image);
    return true;
}

static bool trim_and_visit(ImageSink *sink, Image *image, Report *report) {
    if (!check_not_cancelled(sink->cancel, report))
        return false;
    if (!image->pixels || !sink_wants(sink, sink->finished))
        return true;
    if (image->is_external && !pixel_steps_are_empty(&sink->steps) && !own_pixels(image, report))
        return false;
    if (!image->is_trimmed)
        apply_steps_and_trim(sink, image);
    const ImageVisitor *visitor = &sink->visitor;
    sink->is_stopped =
        visitor->visit && !visitor->visit(visitor->user, (uint32_t)sink->finished, image);
    return !sink->is_stopped || report_fail(report, WISP_ERROR_NOT_LOADED, "it was stopped");
}

bool sink_finish(ImageSink *sink, Sprite *sprite, size_t end, Report *report) {
    for (; sink->finished < end; sink->finished++) {
        Image *image = &sprite->images.items[sink->finished];
        if (!trim_and_visit(sink, image, report) || !keep_or_free(sink, sprite, image, report))
            return false;
    }
    return true;
}

bool sink_close(ImageSink *sink, Sprite *sprite, Report *report) {
    // A still is in memory already, and decoding it again would take no less, so it stays as it is.
    if (sprite->images.count == 1 && sink->finished == 0 && sink->keeping != KEEP_NONE)
        return trim_and_visit(sink, &sprite->images.items[0], report);
    return sink_finish(sink, sprite, sprite->images.count, report) &&
           check_not_cancelled(sink->cancel, report);
}
