#include "renderer/atlas/compare.h"

#include "renderer/atlas/bc3.h"
#include "renderer/atlas/mips.h"

#include <string.h>

enum {
    PICKED_IMAGES = 6,
    PATCH_SIDE = 16,
    PATCH_TEXELS = PATCH_SIDE * PATCH_SIDE,
    PATCHES_ACROSS = 12, // at most, so that a large image costs no more than a small one
    HALF_PATCH_SIDE = PATCH_SIDE / 2 + 2, // with a texel more on each side, for the filter
};

static bool is_stored(const Image *image) {
    return image->trim.width > 0 && !image->mirror_of;
}

void compare_pick_images(const Sprite *sprite, bool *is_picked) {
    size_t stored = 0, seen = 0;
    for (size_t i = 0; i < sprite->images.count; i++)
        stored += is_stored(&sprite->images.items[i]);
    const size_t stride = stored / (PICKED_IMAGES + 1) + 1;
    for (size_t i = 0; i < sprite->images.count; i++)
        is_picked[i] = is_stored(&sprite->images.items[i]) && seen++ % stride == stride / 2;
}

// Compares two premultiplied texels as they are drawn.
static double squared_error(Rgba a, Rgba b, bool is_cutout) {
    Rgba pair[] = {a, b};
    if (is_cutout)
        apply_alpha_test(pair, COUNT_OF(pair));
    const int r = pair[0].r - pair[1].r, g = pair[0].g - pair[1].g, blue = pair[0].b - pair[1].b;
    const int alpha = pair[0].a - pair[1].a;
    return r * r + g * g + blue * blue + alpha * alpha;
}

static double compression_error(const Rgba patch[PATCH_TEXELS], bool is_cutout) {
    enum { BLOCKS_ACROSS = PATCH_SIDE / BLOCK_SIDE, BLOCKS = BLOCKS_ACROSS * BLOCKS_ACROSS };
    Rgba copy[PATCH_TEXELS];
    uint8_t blocks[BLOCKS][BLOCK_BYTES];
    memcpy(copy, patch, sizeof copy);
    bc3_compress(copy, PATCH_SIDE, PATCH_SIDE, is_cutout, (uint8_t *)blocks);
    double error = 0;
    for (int block = 0; block < BLOCKS; block++) {
        Rgba texels[BLOCK_TEXELS];
        bc3_decompress_block(blocks[block], texels);
        const int x = block % BLOCKS_ACROSS * BLOCK_SIDE, y = block / BLOCKS_ACROSS * BLOCK_SIDE;
        for (int i = 0; i < BLOCK_TEXELS; i++)
            error += squared_error(texels[i],
                                   patch[(y + i / BLOCK_SIDE) * PATCH_SIDE + x + i % BLOCK_SIDE],
                                   is_cutout);
    }
    return error;
}

// A linear filter weighs the nearest texel by 9, the two beside it by 3, and the fourth by 1.
static uint8_t filtered(int nearest, int beside, int fourth) {
    return (uint8_t)((9 * nearest + 3 * beside + fourth + 8) / 16);
}

static double halving_error(const Rgba patch[PATCH_TEXELS], const MipLevel *halved,
                            wisp_rect place) {
    Rgba half[HALF_PATCH_SIDE][HALF_PATCH_SIDE];
    mip_read(halved,
             (wisp_rect){place.x / 2 - 1, place.y / 2 - 1, HALF_PATCH_SIDE, HALF_PATCH_SIDE},
             (Rgba *)half);
    double error = 0;
    for (int i = 0; i < PATCH_TEXELS; i++) {
        const int x = i % PATCH_SIDE / 2 + 1, y = i / PATCH_SIDE / 2 + 1;
        const int other_x = x + (i % 2 ? 1 : -1), other_y = y + (i / PATCH_SIDE % 2 ? 1 : -1);
        const Rgba a = half[y][x], b = half[y][other_x], c = half[other_y][x];
        const Rgba d = half[other_y][other_x];
        const Rgba texel = {filtered(a.r, b.r + c.r, d.r), filtered(a.g, b.g + c.g, d.g),
                            filtered(a.b, b.b + c.b, d.b), filtered(a.a, b.a + c.a, d.a)};
        error += squared_error(texel, patch[i], halved->is_cutout);
    }
    return error;
}

// Both ways share the error of the halvings before, so `finer` serves as the original.
static void compare_levels(QualityErrors *errors, const MipLevel *finer, const MipLevel *halved) {
    const wisp_rect all = reduce_rect(finer->rect, 4); // in patches
    const int32_t step_x = (all.width - 1) / PATCHES_ACROSS + 1;
    const int32_t step_y = (all.height - 1) / PATCHES_ACROSS + 1;
    for (int32_t y = step_y / 2; y < all.height; y += step_y) {
        for (int32_t x = step_x / 2; x < all.width; x += step_x) {
            const wisp_rect place = {(all.x + x) * PATCH_SIDE, (all.y + y) * PATCH_SIDE, PATCH_SIDE,
                                     PATCH_SIDE};
            Rgba patch[PATCH_TEXELS];
            mip_read(finer, place, patch);
            errors->compressed[halved->reduction] +=
                step_x * step_y * compression_error(patch, finer->is_cutout);
            errors->halved[halved->reduction] +=
                step_x * step_y * halving_error(patch, halved, place);
        }
    }
}

bool compare_add_image(QualityErrors *errors, const Image *image, bool is_cutout) {
    MipLevel finer = mip_first(image, is_cutout), halved = finer;
    bool has_memory = true;
    for (uint32_t n = 1; has_memory && MAX(finer.rect.width, finer.rect.height) > BLOCK_SIDE; n++) {
        has_memory =
            mip_reduce_to(&finer, n - 1, &(UploadBudget){UNLIMITED_UPLOAD}) == UPLOAD_DONE &&
            mip_reduce_to(&halved, n, &(UploadBudget){UNLIMITED_UPLOAD}) == UPLOAD_DONE;
        if (has_memory)
            compare_levels(errors, &finer, &halved);
    }
    mip_free(&finer);
    mip_free(&halved);
    return has_memory;
}

uint32_t compare_result(const QualityErrors *errors) {
    uint32_t halving_wins = 0;
    for (uint32_t n = 1; n <= MAX_HALVINGS; n++)
        halving_wins |= (uint32_t)(errors->halved[n] < errors->compressed[n]) << n;
    return halving_wins;
}
