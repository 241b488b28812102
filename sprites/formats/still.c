#include "sprites/formats/still.h"

#include "common/allocator.h"
#include "sprites/formats/stb_build.h"

#include <errno.h>
#include <stdlib.h>

// stb_image reads zeros past the end of a file, and reports no error. Giving it the file through
// callbacks shows when that happens.
typedef struct StillStream {
    Reader file;
    // The destination of the first read, which is stb_image's read-ahead buffer. It may be filled
    // only in part. A read to any other place needs every byte that it asks for.
    char *buffer;
    bool ran_out;
    const CancelFlag *cancel; // once it is set, the file seems to end
} StillStream;

static int stream_read(void *user, char *out, int wanted) {
    StillStream *stream = user;
    if (is_cancelled(stream->cancel))
        stream->file.position = stream->file.size;
    stream->buffer = stream->buffer ? stream->buffer : out;
    const size_t count = MIN((size_t)wanted, reader_left(&stream->file));
    stream->ran_out |= count < (size_t)wanted && (count == 0 || out != stream->buffer);
    const uint8_t *bytes = read_bytes(&stream->file, count);
    if (bytes)
        memcpy(out, bytes, count);
    return (int)count;
}

static void stream_skip(void *user, int count) {
    StillStream *stream = user;
    read_bytes(&stream->file, MIN((size_t)count, reader_left(&stream->file)));
}

static int stream_ended(void *user) {
    return reader_left(&((StillStream *)user)->file) == 0;
}

static bool check_header(Decoding *decoding, Reader file) {
    int width, height;
    // A BMP stored from the top down has a negative height.
    if (stbi_info_from_memory(file.data, (int)file.size, &width, &height, NULL))
        return count_images(&(ImageTotals){0}, 1, width, llabs(height), decoding->report);
    if (errno == ENOMEM)
        return report_no_memory(decoding->report);
    return report_fail(decoding->report, WISP_ERROR_DAMAGED,
                       "the %s header is broken, or of a kind that is not supported",
                       decoding->sprite->info.format);
}

Image *still_add_image(Decoding *decoding, Reader file) {
    errno = 0;
    if (!check_header(decoding, file))
        return NULL;
    StillStream stream = {.file = file, .cancel = decoding->cancel};
    const stbi_io_callbacks callbacks = {stream_read, stream_skip, stream_ended};
    int width, height;
    stbi_uc *pixels = stbi_load_from_callbacks(&callbacks, &stream, &width, &height, NULL, 4);
    if (pixels && !stream.ran_out)
        return sprite_take_image(decoding->sprite, width, height, (Rgba *)pixels, decoding->report);
    if (!pixels && errno == ENOMEM)
        report_no_memory(decoding->report);
    else if (stream.ran_out)
        report_fail(decoding->report, WISP_ERROR_DAMAGED, "the file is cut short");
    else
        report_fail(decoding->report, WISP_ERROR_DAMAGED, "cannot decode: %s",
                    stbi_failure_reason());
    memory_free(pixels);
    return NULL;
}
