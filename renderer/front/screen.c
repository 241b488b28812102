#include "renderer/front/screen.h"

static bool begin_screen_batch(QuadList *list, wisp_filter filter) {
    quad_list_clear(list);
    return quad_list_begin_batch(list, FEATURE_CLAMP, filter);
}

static Box intersection(Box a, Box b) {
    return (Box){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                 MIN(a.bottom, b.bottom)};
}

// Samples stay half a texel inside the part that is drawn, so no filter shows what is around it.
static void keep_to(Patch *patch, wisp_rect part, float left, float top) {
    const float width = (float)part.width, height = (float)part.height;
    const float inset = MIN(patch->placement->texel, MIN(width, height)) / 2;
    patch->box = intersection(patch->box, (Box){left, top, left + width, top + height});
    patch->bounds = (Box){left + inset, top + inset, left + width - inset, top + height - inset};
}

static bool add_picture(QuadList *list, const Atlas *atlas, wisp_texture_mode default_mode,
                        const wisp_picture *picture) {
    const Drawable drawable =
        picture->sprite.id ? atlas_find(atlas, picture->sprite) : atlas_slot(atlas, WHITE_SLOT);
    if (!drawable.sprite || !(picture->color[3] > 0))
        return true;
    const Sprite *sprite = drawable.sprite;
    const Cell cell = {picture->image < sprite->images.count ? (uint16_t)picture->image : 0, false};
    const wisp_image_info *image = &sprite->images.items[cell.image].info;
    const bool has_part = picture->source.width > 0 && picture->source.height > 0 &&
                          wisp_get_sprite(atlas->library, picture->sprite);
    const wisp_rect part =
        has_part ? picture->source : (wisp_rect){0, 0, image->width, image->height};
    const float scale_x = picture->width / (float)part.width;
    const float scale_y = picture->height / (float)part.height;

    const wisp_filter filter = filter_in_effect(sprite->info.filter, default_mode);
    Patch patch = patch_of(drawable, cell, texture_mode_of(filter, default_mode),
                           1 / fmaxf(fabsf(scale_x), fabsf(scale_y)));
    if (!patch.placement)
        return true;
    const float left = (float)(part.x - image->origin[0]), top = (float)(part.y - image->origin[1]);
    keep_to(&patch, part, left, top);

    const bool is_cut = sprite->info.blend == WISP_BLEND_ALPHA_TEST;
    Quad quad = {
        .origin = {{picture->x - left * scale_x, picture->y - top * scale_y, 0}},
        .right = {{scale_x, 0, 0}},
        .down = {{0, scale_y, 0}},
        .flags = (uint32_t)filter << QUAD_FILTER_SHIFT | (is_cut ? QUAD_CUT : 0),
    };
    premultiply_tint(quad.color, picture->color, picture->color[3], sprite->info.blend);

    Batch *batch = &list->batches.items[0];
    if (batch->count == 0)
        batch->filter = filter;
    batch->features |= (filter != batch->filter ? FEATURE_FILTERS : 0) | (is_cut ? FEATURE_CUT : 0);
    return quad_list_add(list, &atlas->store, &(Shape){.quad = quad}, &patch, NULL, 0);
}

bool screen_build_pictures(QuadList *list, const Atlas *atlas, wisp_texture_mode default_mode,
                           const wisp_picture *pictures, size_t count) {
    bool built = begin_screen_batch(list, WISP_FILTER_NEAREST);
    for (size_t i = 0; built && i < count; i++)
        built = add_picture(list, atlas, default_mode, &pictures[i]);
    return built;
}

// Where the pages go on the screen: a grid of squares.
typedef struct PageGrid {
    uint32_t columns;
    float pitch, side;
} PageGrid;

static PageGrid largest_grid(uint32_t pages, float width, float height) {
    PageGrid best = {.columns = 1};
    for (uint32_t columns = 1; columns <= pages; columns++) {
        const uint32_t rows = (pages + columns - 1) / columns;
        const float pitch = floorf(fminf(width / (float)columns, height / (float)rows));
        if (pitch > best.pitch)
            best = (PageGrid){columns, pitch, pitch * 0.98F};
    }
    return best;
}

static wisp_picture place_on_grid(PageGrid grid, const Store *store, Slot slot) {
    const uint32_t column = slot.page % grid.columns, row = slot.page / grid.columns;
    const float scale = grid.side / (float)store->pages.side;
    const float margin = (grid.pitch - grid.side) / 2;
    return (wisp_picture){.x = (float)column * grid.pitch + margin + (float)slot.x * scale,
                          .y = (float)row * grid.pitch + margin + (float)slot.y * scale,
                          .width = (float)slot.width * scale,
                          .height = (float)slot.height * scale};
}

static bool add_backing(QuadList *list, const Atlas *atlas, wisp_picture place, float gray) {
    place.color[0] = place.color[1] = place.color[2] = gray;
    place.color[3] = 1;
    return add_picture(list, atlas, WISP_TEXTURE_NEAREST, &place);
}

// Only slots in use are drawn: the rest of a page holds whatever was there before.
static bool add_slot(QuadList *list, const Atlas *atlas, PageGrid grid, Slot slot) {
    const wisp_picture place = place_on_grid(grid, &atlas->store, slot);
    const float side = (float)atlas->store.pages.side;
    const Quad quad = {
        .origin = {{place.x, place.y, 0}},
        .right = {{place.width, 0, 0}},
        .down = {{0, place.height, 0}},
        .flags = WISP_FILTER_LINEAR << QUAD_FILTER_SHIFT | slot.page,
        .rect = {0, 0, 1, 1},
        .to_page = {(float)slot.width / side, (float)slot.height / side, (float)slot.x / side,
                    (float)slot.y / side},
        .color = {1, 1, 1, 1},
    };
    const QuadExtra extra = {.bounds = {((float)slot.x + GRID) / side,
                                        ((float)slot.y + GRID) / side,
                                        (float)(slot.x + slot.width - GRID) / side,
                                        (float)(slot.y + slot.height - GRID) / side}};
    if (!add_backing(list, atlas, place, 0.3F) || !ARRAY_PUSH(list->extras, extra) ||
        !ARRAY_PUSH(list->quads, quad))
        return false;
    list->batches.items[0].features |= FEATURE_FILTERS;
    list->batches.items[0].count++;
    return true;
}

bool screen_build_atlas_view(QuadList *list, const Atlas *atlas, float width, float height) {
    const Store *store = &atlas->store;
    const PageGrid grid = largest_grid(store->pages.layers, width, height);
    const uint16_t side = (uint16_t)store->pages.side;
    bool built = begin_screen_batch(list, WISP_FILTER_NEAREST);
    for (uint32_t page = 0; built && page < store->pages.layers; page++)
        built = add_backing(list, atlas,
                            place_on_grid(grid, store, (Slot){(uint16_t)page, 0, 0, side, side}),
                            0.12F);
    for (size_t bucket = 0; bucket < store->bucket_count; bucket++)
        for (const Copy *copy = store->buckets[bucket]; copy; copy = copy->next)
            for (int32_t i = 0; built && i < copy->columns * copy->rows; i++)
                built = add_slot(list, atlas, grid, copy->tiles[i]);
    return built;
}
