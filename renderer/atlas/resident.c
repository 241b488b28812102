#include "renderer/atlas/resident.h"

#include "renderer/atlas/gl_errors.h"

#include <stdlib.h>

void resident_destroy(ResidentSprite *resident, ImageStore *store) {
    for (uint32_t i = 0; i < resident->placement_count; i++)
        store_release(store, resident->placements[i].atlas_image, resident->budgeted);
    sprite_release(resident->sprite);
    free(resident->placements);
    free(resident->first);
    *resident = (ResidentSprite){0};
}

void pending_upload_destroy(PendingUpload *upload, ImageStore *store) {
    resident_destroy(&upload->resident, store);
    mip_free(&upload->level);
    *upload = (PendingUpload){0};
}

static bool is_cutout(const Sprite *sprite) {
    return sprite->info.blend == WISP_BLEND_ALPHA_TEST;
}

// Returns the image that supplies this one's texels, which differs from it for a mirror image.
static const Image *stored_image(const Sprite *sprite, size_t index) {
    const Image *image = &sprite->images.items[index];
    return image->mirror_of ? &sprite->images.items[image->mirror_of - 1] : image;
}

static uint32_t layouts_of(const ResidentSprite *resident, size_t index,
                           AtlasImageLayout layouts[MAX_LODS]) {
    return layout_lods(stored_image(resident->sprite, index), is_cutout(resident->sprite),
                       resident->halvings, layouts);
}

static bool acquire_atlas_images(ResidentSprite *resident, ImageStore *store) {
    AtlasImageLayout layouts[MAX_LODS];
    const size_t image_count = resident->sprite->images.count;
    size_t total = 0;
    for (size_t i = 0; i < image_count; i++)
        total += layouts_of(resident, i, layouts);
    resident->placements = calloc(total + 1, sizeof(ImagePlacement));
    resident->first = calloc(image_count + 1, sizeof(uint32_t));
    if (!resident->placements || !resident->first)
        return false;

    for (size_t i = 0; i < image_count; i++) {
        const uint32_t count = layouts_of(resident, i, layouts);
        for (uint32_t k = 0; k < count; k++) {
            AtlasImage *atlas_image = store_acquire(store, &layouts[k], resident->budgeted);
            if (!atlas_image)
                return false;
            resident->placements[resident->placement_count++].atlas_image = atlas_image;
        }
        resident->first[i + 1] = resident->placement_count;
    }
    return true;
}

bool pending_upload_begin(PendingUpload *upload, ImageStore *store, const LibrarySlot *asset,
                          uint32_t halvings) {
    *upload = (PendingUpload){.resident = {.sprite = sprite_retain(asset->sprite),
                                           .halvings = halvings,
                                           .budgeted = !asset->is_full_size}};
    const bool acquired = acquire_atlas_images(&upload->resident, store);
    if (!acquired)
        pending_upload_destroy(upload, store);
    return acquired;
}

// Works out the texture coordinates and outlines. The atlas image must already be written, because
// the outlines come from its texels.
static void fill_placement(ImagePlacement *placement, const ImageStore *store, const Image *image,
                           const AtlasImageLayout *layout) {
    const AtlasImage *atlas_image = placement->atlas_image;
    const float texel = (float)(1 << layout->reduction), per_texel = 1 / (float)store->pages.side;
    const float left = (float)layout->rect.x * texel, top = (float)layout->rect.y * texel;
    const float x = left - (float)(image->mirror_of ? image->info.width - image->info.origin[0]
                                                    : image->info.origin[0]);
    const float y = top - (float)image->info.origin[1];
    const AtlasSlot slot = atlas_image->tiles[0];
    *placement =
        (ImagePlacement){placement->atlas_image,
                         texel,
                         x,
                         y,
                         image->mirror_of > 0,
                         atlas_image->columns * atlas_image->rows > 1,
                         slot.page,
                         .to_page = {per_texel / texel, per_texel / texel,
                                     ((float)(slot.x + ATLAS_GRID) - x / texel) * per_texel,
                                     ((float)(slot.y + ATLAS_GRID) - y / texel) * per_texel}};
    // Nothing is ever drawn outside the untrimmed image.
    const Box2 canvas = box_translated(
        (Box2){0, 0, (float)image->info.width, (float)image->info.height}, -left, -top);
    for (int smooth = 0; smooth < 2; smooth++) {
        for (int level = 0; level < MIP_LEVELS; level++) {
            Outline *outline = &placement->outlines[smooth][level];
            *outline = outline_of(&atlas_image->texel_bounds[level], (float)(smooth << level) / 2,
                                  texel, canvas);
            outline->box = box_translated(outline->box, x, y);
        }
    }
}

// The pixels may have to be decoded again, so they are requested only for a LOD that the atlas does
// not have yet.
static UploadStatus write_image(PendingUpload *upload, ImageStore *store, wisp_library *library,
                                uint32_t slot, UploadBudget *upload_budget) {
    const ResidentSprite *resident = &upload->resident;
    const Image *image = stored_image(resident->sprite, upload->image);
    const uint32_t first = resident->first[upload->image];
    AtlasImageLayout layouts[MAX_LODS];
    const uint32_t count = layouts_of(resident, upload->image, layouts);
    if (!upload->level.image)
        upload->level = mip_first(image, is_cutout(resident->sprite));
    for (; upload->placement < first + count; upload->placement++) {
        ImagePlacement *placement = &resident->placements[upload->placement];
        const AtlasImageLayout *layout = &layouts[upload->placement - first];
        if (!placement->atlas_image->is_written) {
            const UploadStatus status =
                image->pixels || library_acquire_pixels(library, slot)
                    ? store_write(store, placement->atlas_image, layout, &upload->level,
                                  &upload->cursor, upload_budget)
                    : UPLOAD_FAILED;
            if (status != UPLOAD_DONE)
                return status;
        }
        fill_placement(placement, store, &resident->sprite->images.items[upload->image], layout);
        upload->cursor = (WriteCursor){0};
    }
    mip_free(&upload->level);
    return UPLOAD_DONE;
}

UploadStatus pending_upload_continue(PendingUpload *upload, ImageStore *store,
                                     wisp_library *library, uint32_t slot,
                                     UploadBudget *upload_budget) {
    UploadStatus status = store_grow(store, upload_budget);
    gl_take_errors(store->pages.gl);
    while (status == UPLOAD_DONE && upload->image < upload->resident.sprite->images.count) {
        status = write_image(upload, store, library, slot, upload_budget);
        upload->image += status == UPLOAD_DONE;
    }
    // A driver may defer an allocation, and report that it has no memory only at the first write.
    return gl_take_errors(store->pages.gl) ? UPLOAD_FAILED : status;
}
