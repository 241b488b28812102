#include "common/array.h"
#include "encoders/encoders.h"

#include <webp/encode.h>
#include <webp/mux.h>

enum { LONGEST_DELAY_MS = (1 << 24) - 1 };

// Each frame is encoded by itself, because libwebp's animation encoder would merge equal frames.
static bool push_frame(WebPMux *mux, const Animation *animation, uint32_t index) {
    uint8_t *bytes = NULL;
    const size_t size =
        WebPEncodeLosslessRGBA((const uint8_t *)animation_image(animation, index), animation->width,
                               animation->height, animation->width * (int)sizeof(Rgba), &bytes);
    const WebPMuxFrameInfo frame = {
        .bitstream = {bytes, size},
        .duration = (int)MIN(animation_delay(animation, index), LONGEST_DELAY_MS),
        .id = WEBP_CHUNK_ANMF,
        .blend_method = WEBP_MUX_NO_BLEND};
    const bool pushed = size > 0 && WebPMuxPushFrame(mux, &frame, true) == WEBP_MUX_OK;
    WebPFree(bytes);
    return pushed;
}

void encode_webp(Writer *out, const Animation *animation) {
    WebPMux *mux = WebPMuxNew();
    const WebPMuxAnimParams parameters = {.loop_count = (int)MIN(animation->plays, UINT16_MAX)};
    bool written = mux && WebPMuxSetAnimationParams(mux, &parameters) == WEBP_MUX_OK;
    for (uint32_t i = 0; written && i < animation->count; i++)
        written = push_frame(mux, animation, i);
    WebPData file = {0};
    written = written && WebPMuxAssemble(mux, &file) == WEBP_MUX_OK;
    write_bytes(out, file.bytes, file.size);
    out->failed |= !written;
    WebPDataClear(&file);
    WebPMuxDelete(mux);
}
