#include "sprites/library/hit_masks.h"

#include "common/allocator.h"
#include "sprites/data/visible_rows.h"
#include "sprites/load/build.h"

// One decoding masks images of about this many pixels in all. That covers the whole of most
// sprites, and keeps the pause short for a very large one.
enum { PIXELS_AT_ONCE = 8 << 20 };

struct HitMasks {
    size_t image_count;
    // Indexed by blend * image_count + image. Each is owned, or null until it is made. It has the
    // rows of the image's trim with no gaps between them, and starts at the lowest bit of a byte.
    uint8_t *bits[];
};

void hit_masks_destroy(HitMasks *masks) {
    for (size_t i = 0; masks && i < masks->image_count * BLEND_COUNT; i++)
        memory_free(masks->bits[i]);
    memory_free(masks);
}

typedef struct MaskRun {
    const Sprite *sprite;
    wisp_blend blend;
    uint8_t **bits;      // those of that blend
    uint32_t first, end; // the images to mask
} MaskRun;

static size_t trim_pixels(const Image *image) {
    return (size_t)image->trim.width * (size_t)image->trim.height;
}

// It takes the images after the wanted one first, as an animation comes to them next.
static void choose_images(MaskRun *run, uint32_t wanted) {
    const Image *images = run->sprite->images.items;
    size_t pixels = 0;
    run->first = run->end = wanted;
    while (run->end < run->sprite->images.count && pixels < PIXELS_AT_ONCE)
        pixels += trim_pixels(&images[run->end++]);
    while (run->first > 0 && pixels < PIXELS_AT_ONCE)
        pixels += trim_pixels(&images[--run->first]);
}

static bool wants_image(void *user, uint32_t index) {
    const MaskRun *run = user;
    return index >= run->first && index < run->end;
}

static bool mask_image(void *user, uint32_t index, const Image *image) {
    MaskRun *run = user;
    const wisp_rect trim = image->trim;
    if (!wants_image(run, index) || run->bits[index] ||
        memcmp(&trim, &run->sprite->images.items[index].trim, sizeof trim) != 0)
        return index + 1 < run->end;
    uint8_t *bits = run->bits[index] = memory_zeroed(trim_pixels(image) / 8 + 1, 1);
    size_t bit = 0;
    for (int32_t y = 0; bits && y < trim.height; y++) {
        const Rgba *row = image_pixel(image, trim.x, trim.y + y);
        for (int32_t x = 0; x < trim.width; x++, bit++)
            bits[bit / 8] |= (uint8_t)(is_visible_pixel(row[x], run->blend) << bit % 8);
    }
    return bits && index + 1 < run->end;
}

// Returns null if memory runs out.
static const uint8_t *find_mask(const wisp_library *library, Asset *asset, MaskQuery query) {
    const size_t count = asset->sprite->images.count;
    if (!asset->hit_masks)
        asset->hit_masks =
            memory_zeroed(1, sizeof(HitMasks) + BLEND_COUNT * count * sizeof(uint8_t *));
    if (!asset->hit_masks)
        return NULL;
    asset->hit_masks->image_count = count;
    MaskRun run = {asset->sprite, query.blend,
                   .bits = asset->hit_masks->bits + query.blend * count};
    if (!run.bits[query.image]) {
        choose_images(&run, query.image);
        source_visit_images(asset->source, (BuildOptions){.skin = asset->skin}, &library->host,
                            (ImageVisitor){mask_image, &run, wants_image},
                            &(Report){.file = asset->name});
    }
    return run.bits[query.image];
}

wisp_status hit_masks_test(wisp_library *library, MaskQuery query, bool *is_visible) {
    Asset *asset = library_asset(library, query.sprite);
    const uint8_t *bits = find_mask(library, asset, query);
    const wisp_rect trim = asset->sprite->images.items[query.image].trim;
    const size_t bit = (size_t)(query.y - trim.y) * (size_t)trim.width + (size_t)(query.x - trim.x);
    *is_visible = !bits || bits[bit / 8] >> bit % 8 & 1;
    if (!bits)
        host_log(&library->host, WISP_LOG_ERROR, "%s: out of memory for picking", asset->name);
    return bits ? WISP_OK : WISP_ERROR_MEMORY;
}
