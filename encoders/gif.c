#include "common/array.h"
#include "encoders/animation_state.h"
#include "encoders/dither.h"

#include <gif_lib.h>
#include <stdlib.h>

enum { CLEAR_INDEX = 0 }; // the palette's colours follow it
enum { LONGEST_DELAY_MS = 10 * UINT16_MAX };

void gif_write_header(Writer *out, const AnimationEncoder *encoder) {
    const AnimationPlan *plan = &encoder->plan;
    write_text(out, "GIF89a");
    write_u16(out, (uint32_t)plan->width);
    write_u16(out, (uint32_t)plan->height);
    write_bytes(out, (uint8_t[]){0x77, 0, 0}, 3); // 8 bits a channel, and no global palette
    // A GIF counts the plays after the first. A file that plays once leaves the count out.
    if (plan->plays == 1)
        return;
    write_text(out, "\x21\xff\x0bNETSCAPE2.0\x03\x01");
    write_u16(out, plan->plays ? MIN(plan->plays - 1, UINT16_MAX) : 0);
    write_u8(out, 0);
}

// Drops what giflib writes while it has no writer, which is the end of a file.
static int write_for_giflib(GifFileType *gif, const GifByteType *bytes, int count) {
    if (gif->UserData)
        write_bytes(gif->UserData, bytes, (size_t)count);
    return count;
}

static bool choose_indexes(ColorMatcher *matcher, const EncodedImage *image, bool is_video,
                           GifPixelType *indexes) {
    const size_t count = (size_t)image->width * image->height;
    const Rgba *pixels = image->pixels;
    if (is_video ? !dither_image(matcher, image, PALETTE_SIZE - 1, indexes)
                 : !color_matcher_choose_palette(matcher, pixels, count, PALETTE_SIZE - 1))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (counts_as_clear(pixels[i]))
            indexes[i] = CLEAR_INDEX;
        else
            indexes[i] = 1 + (is_video ? indexes[i] : color_matcher_nearest(matcher, pixels[i]));
    }
    return true;
}

static bool put_image(GifFileType *gif, AnimationEncoder *encoder, const EncodedImage *image,
                      GifPixelType *indexes) {
    const bool is_video = encoder->plan.is_video;
    ColorMatcher matcher;
    if (!choose_indexes(&matcher, image, is_video, indexes))
        return false;
    encoder->color_change = MAX(encoder->color_change, matcher.largest_change);
    GifColorType colors[PALETTE_SIZE] = {{0}};
    for (uint32_t i = 0; i < matcher.count; i++)
        colors[1 + i] =
            (GifColorType){matcher.colors[i].r, matcher.colors[i].g, matcher.colors[i].b};
    const GraphicsControlBlock control = {
        .DisposalMode = is_video ? DISPOSE_DO_NOT : DISPOSE_BACKGROUND,
        .DelayTime = (int)(MIN(image->delay_ms, LONGEST_DELAY_MS) + 5) / 10,
        .TransparentColor = CLEAR_INDEX,
    };
    GifByteType extension[4];
    EGifGCBToExtension(&control, extension);
    const int bits = GifBitSize(1 + (int)matcher.count);
    const ColorMapObject map = {1 << bits, bits, false, colors};
    return EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension) &&
           EGifPutImageDesc(gif, image->x, image->y, image->width, image->height, false, &map) &&
           EGifPutLine(gif, indexes, image->width * image->height);
}

void gif_write_image(AnimationEncoder *encoder, const EncodedImage *image) {
    int error = 0;
    GifFileType *gif = EGifOpen(encoder->out, write_for_giflib, &error);
    GifPixelType *indexes = malloc((size_t)image->width * image->height);
    if (!gif || !indexes || !put_image(gif, encoder, image, indexes))
        encoder->out->failed = true;
    if (gif) {
        gif->UserData = NULL;
        EGifCloseFile(gif, &error);
    }
    free(indexes);
}
