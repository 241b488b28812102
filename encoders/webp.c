// libwebp encodes each image. The container is written here, because libwebp's animation encoder
// and muxer keep the whole file in memory, and the first would merge equal frames.
#include "common/array.h"
#include "encoders/animation_state.h"

#include <string.h>
#include <webp/decode.h>
#include <webp/encode.h>

enum { LONGEST_DELAY_MS = (1 << 24) - 1 };
enum { RIFF_HEADER_BYTES = 12, VP8X_BYTES = 18, FRAME_HEADER_BYTES = 16 };
enum { HAS_ANIMATION = 0x02, HAS_ALPHA = 0x10 }; // flags of the VP8X chunk
enum { DOES_NOT_BLEND = 0x02 };                  // a flag of the ANMF chunk

static void write_u24(Writer *out, uint32_t value) {
    write_u16(out, value & UINT16_MAX);
    write_u8(out, value >> 16);
}

// A still is written whole by libwebp.
void webp_write_header(Writer *out, const AnimationEncoder *encoder) {
    const AnimationPlan *plan = &encoder->plan;
    if (plan->count == 1)
        return;
    out->failed |= encoder->size > UINT32_MAX - 2;
    write_text(out, "RIFF");
    write_u32(out, (uint32_t)(encoder->size - 8));
    write_text(out, "WEBPVP8X");
    write_u32(out, VP8X_BYTES - 8);
    write_u32(out, HAS_ANIMATION | (encoder->has_alpha ? HAS_ALPHA : 0));
    write_u24(out, (uint32_t)plan->width - 1);
    write_u24(out, (uint32_t)plan->height - 1);
    write_text(out, "ANIM");
    write_u32(out, 6);
    write_u32(out, 0); // the background colour
    write_u16(out, MIN(plan->plays, UINT16_MAX));
}

static bool encode_still(WebPMemoryWriter *still, const AnimationPlan *plan,
                         const EncodedImage *image) {
    WebPConfig config;
    WebPPicture picture;
    const bool is_lossy = plan->lossy_quality > 0;
    // For a lossless image the quality is the effort to spend.
    const float quality = is_lossy ? (float)plan->lossy_quality : plan->is_video ? 20 : 70;
    if (!WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, quality) || !WebPPictureInit(&picture))
        return false;
    config.lossless = picture.use_argb = !is_lossy;
    config.method = plan->is_video ? 2 : config.method;
    picture.width = image->width;
    picture.height = image->height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = still;
    const bool encoded = WebPPictureImportRGBA(&picture, (const uint8_t *)image->pixels,
                                               image->width * (int)sizeof(Rgba)) &&
                         WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return encoded;
}

// A frame holds the chunks of a still, without its two headers.
static void write_frame(AnimationEncoder *encoder, const EncodedImage *image,
                        const WebPMemoryWriter *still) {
    Writer *out = encoder->out;
    const bool is_extended = memcmp(still->mem + RIFF_HEADER_BYTES, "VP8X", 4) == 0;
    const size_t skipped = RIFF_HEADER_BYTES + (is_extended ? VP8X_BYTES : 0);
    write_text(out, "ANMF");
    write_u32(out, (uint32_t)(FRAME_HEADER_BYTES + still->size - skipped));
    write_u24(out, (uint32_t)image->x / 2);
    write_u24(out, (uint32_t)image->y / 2);
    write_u24(out, (uint32_t)image->width - 1);
    write_u24(out, (uint32_t)image->height - 1);
    write_u24(out, MIN(image->delay_ms, LONGEST_DELAY_MS));
    write_u8(out, image->is_change ? 0 : DOES_NOT_BLEND);
    write_bytes(out, still->mem + skipped, still->size - skipped);
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(still->mem, still->size, &features) == VP8_STATUS_OK)
        encoder->has_alpha |= features.has_alpha;
}

void webp_write_image(AnimationEncoder *encoder, const EncodedImage *image) {
    WebPMemoryWriter still;
    WebPMemoryWriterInit(&still);
    if (!encode_still(&still, &encoder->plan, image))
        encoder->out->failed = true;
    else if (encoder->plan.count == 1)
        write_bytes(encoder->out, still.mem, still.size);
    else
        write_frame(encoder, image, &still);
    WebPMemoryWriterClear(&still);
}
