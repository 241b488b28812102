#include "renderer/front/atlas_view.h"

PageGrid page_grid_of(const ImageStore *store, const int32_t viewport[4]) {
    const uint32_t pages = store->pages.layers + store->compressed_pages.layers;
    PageGrid best = {.columns = 1};
    for (uint32_t columns = 1; columns <= pages; columns++) {
        const uint32_t rows = (pages + columns - 1) / columns;
        const float pitch =
            floorf(fminf((float)viewport[2] / (float)columns, (float)viewport[3] / (float)rows));
        if (pitch > best.pitch)
            best = (PageGrid){.columns = columns, .pitch = pitch, .side = pitch * 0.98F};
    }
    best.scale = best.side / (float)store->pages.side;
    best.first_compressed = store->pages.layers;
    return best;
}

wisp_picture place_on_grid(PageGrid grid, AtlasSlot slot) {
    const uint32_t square =
        (slot.page & PAGE_LAYER_MASK) + (slot.page & PAGE_COMPRESSED ? grid.first_compressed : 0);
    const uint32_t column = square % grid.columns, row = square / grid.columns;
    const float margin = (grid.pitch - grid.side) / 2;
    return (wisp_picture){.x = (float)column * grid.pitch + margin + (float)slot.x * grid.scale,
                          .y = (float)row * grid.pitch + margin + (float)slot.y * grid.scale,
                          .width = (float)slot.width * grid.scale,
                          .height = (float)slot.height * grid.scale};
}

static bool add_backing(QuadList *list, const Atlas *atlas, wisp_picture place, float gray) {
    place.color[0] = place.color[1] = place.color[2] = gray;
    place.color[3] = 1;
    return screen_add_picture(list, atlas, &(wisp_options){.texture_mode = WISP_TEXTURE_NEAREST},
                              &place);
}

// Pages are drawn slot by slot, because their unused parts hold the texels of freed images.
static bool add_slot(QuadList *list, const Atlas *atlas, PageGrid grid, AtlasSlot slot) {
    const wisp_picture place = place_on_grid(grid, slot);
    const float side = (float)atlas->store.pages.side;
    const bool is_compressed = slot.page & PAGE_COMPRESSED;
    const Quad quad = {
        .color = float4_all(1),
        .to_screen = {place.width, place.height, place.x, place.y},
        .box = {0, 0, 1, 1},
        .level = -log2f(grid.scale),
        .shading = WISP_FILTER_LINEAR | (is_compressed ? SHADING_COMPRESSED : 0),
        .current = {{(float)slot.width / side, (float)slot.height / side, (float)slot.x / side,
                     (float)slot.y / side},
                    .samples = {((float)slot.x + ATLAS_GRID) / side,
                                ((float)slot.y + ATLAS_GRID) / side,
                                (float)(slot.x + slot.width - ATLAS_GRID) / side,
                                (float)(slot.y + slot.height - ATLAS_GRID) / side},
                    .layer = (float)(slot.page & PAGE_LAYER_MASK)},
    };
    list->needs |= need_of_filter(WISP_FILTER_LINEAR) | (is_compressed ? FEATURE_COMPRESSED : 0);
    return add_backing(list, atlas, place, 0.3F) && ARRAY_PUSH(list->quads, quad);
}

bool atlas_view_build(QuadList *list, const Atlas *atlas, const int32_t viewport[4]) {
    const ImageStore *store = &atlas->store;
    const PageGrid grid = page_grid_of(store, viewport);
    const uint16_t side = (uint16_t)store->pages.side;
    screen_begin(list);
    bool built = true;
    for (uint32_t page = 0; built && page < store->pages.layers + store->compressed_pages.layers;
         page++)
        built = add_backing(
            list, atlas, place_on_grid(grid, (AtlasSlot){(uint16_t)page, 0, 0, side, side}), 0.12F);
    for (size_t i = 0; i < store->images.count; i++) {
        const AtlasImage *image = store->images.items[i];
        for (int32_t tile = 0; built && tile < image->columns * image->rows; tile++)
            built = add_slot(list, atlas, grid, image->tiles[tile]);
    }
    return built;
}
