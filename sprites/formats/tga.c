// TGA. stb_image decodes the pixels, and this file applies the header's flags that it ignores.
#include "sprites/formats/decoders.h"
#include "sprites/formats/still.h"

enum { HEADER_BYTES = 18 };
enum { DESCRIPTOR_ALPHA_BITS = 0x0f, DESCRIPTOR_RIGHT_TO_LEFT = 0x10 };

// A TGA file has no signature, so this checks that the fields of its header have possible values.
bool recognize_tga(const Reader *file) {
    if (file->size < HEADER_BYTES)
        return false;
    const int has_palette = file->data[1], kind = file->data[2] & ~8, depth = file->data[16];
    return has_palette <= 1 && kind >= 1 && kind <= 3 &&
           (depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32);
}

static void mirror_rows(Image *image) {
    for (int32_t y = 0; y < image->info.height; y++) {
        Rgba *left = image->pixels + (size_t)y * image->info.width;
        for (Rgba *right = left + image->info.width - 1; left < right; left++, right--) {
            const Rgba swapped = *left;
            *left = *right;
            *right = swapped;
        }
    }
}

// Many tools write real alpha and still declare no alpha bits, so the header is believed only if
// the channel is all zeros.
static void fill_unused_alpha(Image *image) {
    const size_t count = (size_t)image->info.width * image->info.height;
    for (size_t i = 0; i < count; i++)
        if (image->pixels[i].a != 0)
            return;
    for (size_t i = 0; i < count; i++)
        image->pixels[i].a = 255;
}

bool decode_tga(Decoding *decoding) {
    Image *image = still_add_image(decoding, decoding->file);
    if (!image)
        return false;
    const uint8_t descriptor = decoding->file.data[HEADER_BYTES - 1];
    if (descriptor & DESCRIPTOR_RIGHT_TO_LEFT)
        mirror_rows(image);
    if (!(descriptor & DESCRIPTOR_ALPHA_BITS))
        fill_unused_alpha(image);
    return true;
}
