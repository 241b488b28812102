// WebP, still and animated. libwebp composes the frames.
#include "sprites/formats/format.h"

#include <errno.h>
#include <webp/demux.h>

static bool recognize_webp(const Reader *file) {
    return reader_has(file, 0, "RIFF") && reader_has(file, 8, "WEBP");
}

static bool copy_frames(Decoding *decoding, const WebPDemuxer *demuxer, WebPAnimDecoder *decoder) {
    const int32_t width = (int32_t)WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH);
    const int32_t height = (int32_t)WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT);
    uint32_t start_ms = 0;
    while (WebPAnimDecoderHasMoreFrames(decoder)) {
        uint8_t *pixels;
        int end_ms;
        if (!WebPAnimDecoderGetNext(decoder, &pixels, &end_ms))
            return errno != ENOMEM &&
                   decoding_break_off(decoding, "an image's compressed data is broken");
        Image *image =
            sprite_add_frame(decoding->sprite, width, height,
                             WebPDemuxGetI(demuxer, WEBP_FF_FRAME_COUNT), decoding->report);
        if (!image)
            return false;
        memcpy(image->pixels, pixels, (size_t)width * height * sizeof(Rgba));
        image->info.duration_ms = browser_delay((uint32_t)end_ms - start_ms);
        start_ms = (uint32_t)end_ms;
    }
    return true;
}

static bool decode_frames(Decoding *decoding, const WebPDemuxer *demuxer, const WebPData *data) {
    if (!tally_images(&(Tally){0}, WebPDemuxGetI(demuxer, WEBP_FF_FRAME_COUNT),
                      WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH),
                      WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT), decoding->report))
        return false;
    if (WebPDemuxGetI(demuxer, WEBP_FF_FORMAT_FLAGS) & ANIMATION_FLAG)
        decoding->sprite->repeat = WebPDemuxGetI(demuxer, WEBP_FF_LOOP_COUNT);

    WebPAnimDecoder *decoder = WebPAnimDecoderNew(data, NULL); // straight RGBA by default
    if (!decoder)
        return report_fail(decoding->report, WISP_ERROR_DAMAGED, "the WebP header is not valid");
    const bool copied = copy_frames(decoding, demuxer, decoder);
    WebPAnimDecoderDelete(decoder);
    return copied;
}

static bool decode_webp(Decoding *decoding) {
    const WebPData data = {decoding->file.data, decoding->file.size};
    errno = 0; // these calls of libwebp do not tell a lack of memory from a fault in the file
    WebPDemuxer *demuxer = WebPDemux(&data);
    const bool decoded = demuxer ? decode_frames(decoding, demuxer, &data)
                                 : report_fail(decoding->report, WISP_ERROR_DAMAGED,
                                               "the WebP chunks are broken or cut short");
    WebPDemuxDelete(demuxer);
    return decoded || (errno == ENOMEM && report_no_memory(decoding->report));
}

const Format FORMAT_WEBP = {
    .name = "webp", .recognize = recognize_webp, .decode = decode_webp, .can_be_sheet = true};
