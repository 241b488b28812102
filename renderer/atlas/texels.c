#include "renderer/atlas/texels.h"

#include "common/allocator.h"
#include "renderer/atlas/bc3.h"

#include <string.h>

uint64_t texel_making_cost(uint64_t bytes, bool is_compressed) {
    return is_compressed ? bytes * 32 : bytes / 4;
}

bool lod_data_is_valid(const AtlasImageLayout *layout, const uint8_t *data) {
    const int32_t width = layout->rect.width, height = layout->rect.height;
    const TexelBounds limits = {{0, 0, 0, -height}, {width, height, width + height, width}};
    LodBounds bounds;
    memcpy(&bounds, data, sizeof bounds);
    for (const TexelBounds *level = bounds.levels; level < bounds.levels + MIP_LEVELS; level++)
        for (size_t i = 0; i < COUNT_OF(limits.min); i++)
            if (level->min[i] < limits.min[i] || level->min[i] > level->max[i] ||
                level->max[i] > limits.max[i])
                return false;
    return true;
}

// `texels` is one level of the tile's slot. Its gutters and padding do not count.
static void add_to_bounds(TexelMaker *maker, const AtlasImageLayout *layout, wisp_rect slot,
                          const Rgba *texels) {
    const int32_t side = 1 << maker->level, gutter = ATLAS_GRID / side, stride = slot.width / side;
    const int32_t x = slot.x + ATLAS_GRID - layout->rect.x;
    const int32_t y = slot.y + ATLAS_GRID - layout->rect.y;
    const int32_t width = MIN(layout->tile_side, layout->rect.width - x) / side;
    const int32_t height = MIN(layout->tile_side, layout->rect.height - y) / side;
    for (int32_t row = 0; row < height; row++)
        texel_bounds_add_row(&maker->bounds.levels[maker->level],
                             texels + (size_t)(gutter + row) * stride + gutter, width, x,
                             y + row * side, side);
}

// Returns false if memory runs out.
static bool make_tile(TexelMaker *maker, const AtlasImageLayout *layout, uint8_t *out,
                      UploadBudget *upload_budget) {
    const wisp_rect slot = layout_tile(layout, maker->tile);
    const int32_t side = 1 << maker->level;
    const wisp_rect rect = {slot.x / side, slot.y / side, slot.width / side, slot.height / side};
    const size_t count = (size_t)rect.width * rect.height;
    if (layout->is_compressed && !ARRAY_RESERVE(maker->uncompressed, count))
        return false;
    uint8_t *data = out + maker->position;
    Rgba *texels = layout->is_compressed ? maker->uncompressed.items : (Rgba *)data;
    mip_read(&maker->mips, rect, texels);
    add_to_bounds(maker, layout, slot, texels);
    if (layout->is_compressed)
        bc3_compress(texels, rect.width, rect.height, maker->mips.is_cutout, data);
    const uint64_t bytes = texel_bytes(count, layout->is_compressed);
    maker->position += bytes;
    *upload_budget -= (UploadBudget)texel_making_cost(bytes, layout->is_compressed);
    return true;
}

static UploadStatus make_lod(TexelMaker *maker, const AtlasImageLayout *layout, uint8_t *out,
                             UploadBudget *upload_budget) {
    for (; maker->level < MIP_LEVELS; maker->level++, maker->tile = 0) {
        const UploadStatus status =
            mip_reduce_to(&maker->mips, layout->reduction + (uint32_t)maker->level, upload_budget);
        if (status != UPLOAD_DONE)
            return status;
        for (; maker->tile < layout->columns * layout->rows; maker->tile++) {
            if (*upload_budget <= 0)
                return UPLOAD_PAUSED;
            if (!make_tile(maker, layout, out + sizeof(LodBounds), upload_budget))
                return UPLOAD_FAILED;
        }
        if (maker->level + 1 < MIP_LEVELS)
            maker->bounds.levels[maker->level + 1] = maker->bounds.levels[maker->level];
    }
    memcpy(out + maker->position - layout_bytes(layout), &maker->bounds, sizeof(LodBounds));
    maker->position += sizeof(LodBounds);
    maker->bounds = (LodBounds){0};
    maker->level = 0;
    return UPLOAD_DONE;
}

UploadStatus texel_maker_continue(TexelMaker *maker, const Image *image, bool is_cutout,
                                  const SpriteLod *lods, size_t count, uint8_t *out,
                                  UploadBudget *upload_budget) {
    if (!maker->mips.image)
        maker->mips = mip_first(image, is_cutout);
    UploadStatus status = UPLOAD_DONE;
    while (status == UPLOAD_DONE && maker->lod < count) {
        status = make_lod(maker, &lods[maker->lod].layout, out, upload_budget);
        maker->lod += status == UPLOAD_DONE;
    }
    return status;
}

void texel_maker_reset(TexelMaker *maker) {
    mip_free(&maker->mips);
    memory_free(maker->uncompressed.items);
    *maker = (TexelMaker){0};
}
