#include "common/array.h"
#include "encoders/encoders.h"
#include "encoders/palette.h"

#include <gif_lib.h>
#include <stdlib.h>

enum { CLEAR_INDEX = 0 }; // the palette's colours follow it
enum { LONGEST_DELAY_MS = 10 * UINT16_MAX };

static int write_for_giflib(GifFileType *gif, const GifByteType *bytes, int count) {
    write_bytes(gif->UserData, bytes, (size_t)count);
    return count;
}

static bool put_image(GifFileType *gif, const Animation *animation, uint32_t index,
                      GifPixelType *indexes) {
    const int count = animation->width * animation->height;
    const Rgba *pixels = animation_image(animation, index);
    ColorMatcher matcher;
    if (!color_matcher_choose_palette(&matcher, pixels, (size_t)count, PALETTE_SIZE - 1))
        return false;
    for (int i = 0; i < count; i++)
        indexes[i] = counts_as_clear(pixels[i]) ? CLEAR_INDEX
                                                : 1 + color_matcher_nearest(&matcher, pixels[i]);
    GifColorType colors[PALETTE_SIZE] = {{0}};
    for (uint32_t i = 0; i < matcher.count; i++)
        colors[1 + i] =
            (GifColorType){matcher.colors[i].r, matcher.colors[i].g, matcher.colors[i].b};
    const GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_BACKGROUND,
        .DelayTime = (int)(MIN(animation_delay(animation, index), LONGEST_DELAY_MS) + 5) / 10,
        .TransparentColor = CLEAR_INDEX,
    };
    GifByteType extension[4];
    EGifGCBToExtension(&control, extension);
    const int bits = GifBitSize(1 + (int)matcher.count);
    const ColorMapObject map = {1 << bits, bits, false, colors};
    return EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension) &&
           EGifPutImageDesc(gif, 0, 0, animation->width, animation->height, false, &map) &&
           EGifPutLine(gif, indexes, count);
}

// A GIF counts the plays after the first. A file that plays once leaves the count out.
static bool put_plays(GifFileType *gif, uint32_t plays) {
    const uint32_t repeats = plays ? MIN(plays - 1, UINT16_MAX) : 0;
    const GifByteType block[] = {1, (GifByteType)repeats, (GifByteType)(repeats >> 8)};
    return plays == 1 ||
           (EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
            EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") &&
            EGifPutExtensionBlock(gif, sizeof block, block) && EGifPutExtensionTrailer(gif));
}

void encode_gif(Writer *out, const Animation *animation) {
    int error = 0;
    GifFileType *gif = EGifOpen(out, write_for_giflib, &error);
    GifPixelType *indexes = malloc((size_t)animation->width * animation->height);
    bool written = gif && indexes && MAX(animation->width, animation->height) <= UINT16_MAX;
    if (written) {
        EGifSetGifVersion(gif, true);
        written = EGifPutScreenDesc(gif, animation->width, animation->height, 8, 0, NULL) &&
                  put_plays(gif, animation->plays);
    }
    for (uint32_t i = 0; written && i < animation->count; i++)
        written = put_image(gif, animation, i, indexes);
    if (gif)
        EGifCloseFile(gif, &error);
    free(indexes);
    out->failed |= !written;
}
