#include "encoders/encoders.h"

#include <gif_lib.h>
#include <stdlib.h>

enum { CLEAR_INDEX = 0, MOST_COLORS = 256 };

typedef struct Palette {
    GifColorType colors[MOST_COLORS];
    int count;
} Palette;

static int write_for_giflib(GifFileType *gif, const GifByteType *bytes, int count) {
    write_bytes(gif->UserData, bytes, (size_t)count);
    return count;
}

// Adds the colour if it is new; -1 if the palette is full.
static int index_of(Palette *palette, Rgba pixel) {
    if (pixel.a < 128)
        return CLEAR_INDEX;
    for (int i = CLEAR_INDEX + 1; i < palette->count; i++) {
        const GifColorType color = palette->colors[i];
        if (color.Red == pixel.r && color.Green == pixel.g && color.Blue == pixel.b)
            return i;
    }
    if (palette->count == MOST_COLORS)
        return -1;
    palette->colors[palette->count] = (GifColorType){pixel.r, pixel.g, pixel.b};
    return palette->count++;
}

static bool put_image(GifFileType *gif, const Animation *animation, uint32_t index,
                      GifPixelType *indexes) {
    const int count = animation->width * animation->height;
    Palette palette = {.count = CLEAR_INDEX + 1};
    for (int i = 0; i < count; i++) {
        const int color = index_of(&palette, animation_image(animation, index)[i]);
        if (color < 0)
            return false;
        indexes[i] = (GifPixelType)color;
    }
    const GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_BACKGROUND,
        .DelayTime = (int)(animation_delay(animation, index) + 5) / 10,
        .TransparentColor = CLEAR_INDEX,
    };
    GifByteType extension[4];
    EGifGCBToExtension(&control, extension);
    const int bits = GifBitSize(palette.count);
    const ColorMapObject map = {1 << bits, bits, false, palette.colors};
    return EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension) &&
           EGifPutImageDesc(gif, 0, 0, animation->width, animation->height, false, &map) &&
           EGifPutLine(gif, indexes, count);
}

// The file counts the plays after the first, and has no count for a single play.
static bool put_plays(GifFileType *gif, uint32_t plays) {
    const uint32_t repeats = plays ? plays - 1 : 0;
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
    bool written = gif && indexes;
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
