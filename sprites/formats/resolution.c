#include "sprites/formats/resolution.h"

#include "common/allocator.h"
#include "sprites/formats/member_image.h"

#include <math.h>

static void keep_soft_edges(Sprite *sprite, const Image *picture) {
    const size_t count = (size_t)picture->info.width * picture->info.height;
    for (size_t i = 0; i < count && sprite->info.blend == WISP_BLEND_ALPHA_TEST; i++)
        if (picture->pixels[i].a > 0 && picture->pixels[i].a < 255)
            sprite->info.blend = WISP_BLEND_ALPHA;
}

// The old pixels that one new pixel covers along one axis. Lengths are in units of which an old
// pixel has `new_size`, and a new pixel the old size, so that all are whole.
typedef struct Coverage {
    uint32_t start, end, new_size;
    uint32_t first, last; // old pixels
} Coverage;

static Coverage coverage_of(int32_t pixel, int32_t old_size, int32_t new_size) {
    const uint32_t start = (uint32_t)(pixel * old_size), end = start + (uint32_t)old_size;
    const uint32_t size = (uint32_t)new_size;
    return (Coverage){start, end, size, start / size, (end - 1) / size};
}

static uint64_t covered_length(Coverage coverage, uint32_t old_pixel) {
    return MIN(coverage.end, (old_pixel + 1) * coverage.new_size) -
           MAX(coverage.start, old_pixel * coverage.new_size);
}

// Colours are weighted by their alpha, so that clear pixels lend none.
static Rgba mean_of_covered(const Image *image, Coverage across, Coverage down) {
    if (across.first == across.last && down.first == down.last)
        return image->pixels[(size_t)down.first * image->info.width + across.first];
    uint64_t red = 0, green = 0, blue = 0, alpha = 0;
    for (uint32_t y = down.first; y <= down.last; y++) {
        for (uint32_t x = across.first; x <= across.last; x++) {
            const Rgba pixel = image->pixels[(size_t)y * image->info.width + x];
            const uint64_t weight = covered_length(across, x) * covered_length(down, y) * pixel.a;
            red += weight * pixel.r;
            green += weight * pixel.g;
            blue += weight * pixel.b;
            alpha += weight;
        }
    }
    if (alpha == 0)
        return (Rgba){0};
    const uint64_t area = (uint64_t)image->info.width * (uint64_t)image->info.height;
    return (Rgba){(uint8_t)((red + alpha / 2) / alpha), (uint8_t)((green + alpha / 2) / alpha),
                  (uint8_t)((blue + alpha / 2) / alpha), (uint8_t)((alpha + area / 2) / area)};
}

// Each new pixel is the mean of the area that it covers, which keeps enlarged pixels square.
static bool resize(Image *image, int32_t width, int32_t height, Report *report) {
    if (width == image->info.width && height == image->info.height)
        return true;
    Rgba *pixels = memory_allocate(sizeof(Rgba) * width * height);
    if (!pixels)
        return report_no_memory(report);
    for (int32_t y = 0; y < height; y++) {
        const Coverage down = coverage_of(y, image->info.height, height);
        for (int32_t x = 0; x < width; x++)
            pixels[(size_t)y * width + x] =
                mean_of_covered(image, coverage_of(x, image->info.width, width), down);
    }
    memory_free(image->pixels);
    image->pixels = pixels;
    image->info.width = width;
    image->info.height = height;
    return true;
}

// Both factors are at most MAX_SIDE, so the result fits.
static int32_t scaled_side(int32_t side, double resolution) {
    return (int32_t)fmax(round(side * resolution), 1);
}

bool supplied_pictures_add(SuppliedPictures *pictures, size_t index, size_t member) {
    Decoding *decoding = pictures->decoding;
    if (!pictures->items)
        pictures->items = memory_zeroed(decoding->sprite->images.count, sizeof *pictures->items);
    if (!pictures->items)
        return report_no_memory(decoding->report);
    Image *image = &pictures->items[index].image;
    if (!check_not_cancelled(decoding->cancel, decoding->report) ||
        !decode_member_image(decoding, member, image, decoding->report))
        return false;
    pictures->items[index].member = member;
    keep_soft_edges(decoding->sprite, image);
    const bool is_counted =
        count_images(&pictures->totals, 1, image->info.width, image->info.height, decoding->report);
    if (pictures->totals.pixels > MAX_HELD_BYTES / sizeof(Rgba))
        image_free_pixels(image);
    return is_counted;
}

void supplied_pictures_free(SuppliedPictures *pictures) {
    for (size_t i = 0; pictures->items && i < pictures->decoding->sprite->images.count; i++)
        image_free_pixels(&pictures->items[i].image);
    memory_free(pictures->items);
}

static SuppliedPicture *picture_for(const SuppliedPictures *pictures, size_t index) {
    return pictures->items && pictures->items[index].member > 0 ? &pictures->items[index] : NULL;
}

// A few bytes of header can ask for any enlargement, so the images may grow past the pixels that
// their files hold only as far as the limit on one image.
static bool count_scaled(const Sprite *sprite, uint64_t own_pixels, ImageTotals *totals) {
    *totals = (ImageTotals){0};
    Report ignored = {0};
    for (size_t i = 0; i < sprite->images.count; i++) {
        const wisp_image_info *stated = &sprite->images.items[i].info;
        if (!count_images(totals, 1, scaled_side(stated->width, sprite->resolution[0]),
                          scaled_side(stated->height, sprite->resolution[1]), &ignored))
            return false;
    }
    return totals->pixels <= MAX(own_pixels, MAX_IMAGE_PIXELS);
}

static bool choose_resolution(const SuppliedPictures *pictures) {
    Decoding *decoding = pictures->decoding;
    Sprite *sprite = decoding->sprite;
    double *resolution = sprite->resolution;
    resolution[0] = resolution[1] = 0;
    uint64_t own_pixels = 0;
    for (size_t i = 0; i < sprite->images.count; i++) {
        const SuppliedPicture *picture = picture_for(pictures, i);
        const wisp_image_info *stated = &sprite->images.items[i].info;
        const wisp_image_info *info = picture ? &picture->image.info : stated;
        resolution[0] = fmax(resolution[0], (double)info->width / stated->width);
        resolution[1] = fmax(resolution[1], (double)info->height / stated->height);
        own_pixels += (uint64_t)info->width * (uint64_t)info->height;
    }
    uint32_t divisor = 1;
    ImageTotals totals;
    for (; !count_scaled(sprite, own_pixels, &totals); divisor *= 2) {
        resolution[0] /= 2;
        resolution[1] /= 2;
    }
    if (divisor > 1)
        report_warn(decoding->report,
                    "its frames would pass the limit on pixels at the resolution of the finest; "
                    "using 1/%u of that",
                    divisor);
    return decoding_expect(decoding, &totals);
}

// Gives the image its pixels, at the size that they have in their file.
static bool supply_pixels(const SuppliedPictures *pictures, size_t index, Image *image) {
    const Decoding *decoding = pictures->decoding;
    SuppliedPicture *picture = picture_for(pictures, index);
    if (!picture) {
        image->pixels = memory_zeroed((size_t)image->info.width * image->info.height, sizeof(Rgba));
        if (image->pixels)
            pictures->paint(pictures->user, index, image);
        return image->pixels || report_no_memory(decoding->report);
    }
    if (!picture->image.pixels &&
        !decode_member_image(decoding, picture->member, &picture->image, decoding->report))
        return false;
    image->info.width = picture->image.info.width;
    image->info.height = picture->image.info.height;
    image->pixels = picture->image.pixels;
    picture->image.pixels = NULL;
    return true;
}

bool supplied_pictures_apply(SuppliedPictures *pictures) {
    Decoding *decoding = pictures->decoding;
    const double *resolution = decoding->sprite->resolution;
    if (decoding->sprite->images.count == 0)
        return true;
    bool is_applied = choose_resolution(pictures);
    for (size_t i = 0; is_applied && i < decoding->sprite->images.count; i++) {
        Image *image = &decoding->sprite->images.items[i];
        const int32_t width = scaled_side(image->info.width, resolution[0]);
        const int32_t height = scaled_side(image->info.height, resolution[1]);
        image->info.origin[0] *= resolution[0];
        image->info.origin[1] *= resolution[1];
        is_applied =
            decoding_finish_images(decoding, i) &&
            (!decoding_wants(decoding, i) ||
             (supply_pixels(pictures, i, image) && resize(image, width, height, decoding->report)));
    }
    return is_applied;
}
