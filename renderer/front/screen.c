#include "renderer/front/screen.h"

// How a picture's images are drawn.
typedef struct Framing {
    Drawable drawable;
    wisp_texture_mode mode;
    bool is_region, mirrored;
    wisp_rect region;
    float shrink; // the image's pixels to one on the screen
} Framing;

typedef struct Interval {
    float from, to;
} Interval;

bool screen_begin(QuadList *list) {
    quad_list_clear(list);
    return quad_list_begin_batch(list, FEATURE_SCREEN, WISP_FILTER_NEAREST);
}

static Box intersection(Box a, Box b) {
    return (Box){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                 MIN(a.bottom, b.bottom)};
}

static const wisp_image_info *image_at(const Sprite *sprite, uint32_t *index) {
    *index = *index < sprite->images.count ? *index : 0;
    return &sprite->images.items[*index].info;
}

static wisp_rect part_of(const Framing *framing, const wisp_image_info *image) {
    return framing->is_region ? framing->region : (wisp_rect){0, 0, image->width, image->height};
}

static float level_of(const Framing *framing, const Placement *placement) {
    const float level = has_mips(framing->mode) ? log2f(framing->shrink / placement->texel) : 0;
    return CLAMP(level, 0, MIP_LEVELS - 1);
}

// From the first to the last centre of the texels that lie wholly in a span of a stored image, so
// that no filter shows what is around it. At the image's edge there is nothing to keep out.
static Interval whole_texels(Interval span, float image_size, float texel) {
    const float first = span.from > 0 ? (ceilf(span.from / texel) + 0.5F) * texel : 0;
    const float last = span.to < image_size ? (floorf(span.to / texel) - 0.5F) * texel : image_size;
    const float middle = (span.from + span.to) / 2;
    return first <= last ? (Interval){first, last} : (Interval){middle, middle};
}

static Box samples_in(const Patch *patch, const wisp_image_info *image, Box part, float texel) {
    const float x = patch->origin_x, y = patch->origin_y;
    const Interval across = whole_texels(patch->flipped ? (Interval){x - part.right, x - part.left}
                                                        : (Interval){x + part.left, x + part.right},
                                         (float)image->width, texel);
    const Interval down =
        whole_texels((Interval){y + part.top, y + part.bottom}, (float)image->height, texel);
    return (Box){patch->flipped ? x - across.to : across.from - x, down.from - y,
                 patch->flipped ? x - across.from : across.to - x, down.to - y};
}

// In a plane whose origin is the top left corner of the part that is drawn.
static Patch framed_patch(const Framing *framing, uint32_t index) {
    const wisp_image_info *image = image_at(framing->drawable.sprite, &index);
    const wisp_rect part = part_of(framing, image);
    Patch patch = patch_of(framing->drawable, (Cell){(uint16_t)index, framing->mirrored},
                           framing->mode, framing->shrink);
    if (!patch.placement)
        return patch;
    const float left = (float)(framing->mirrored ? image->origin[0] - part.x - part.width
                                                 : part.x - image->origin[0]);
    const float top = (float)(part.y - image->origin[1]);
    const Box frame = {0, 0, (float)part.width, (float)part.height};
    patch.origin_x += patch.flipped ? -left : left;
    patch.origin_y += top;
    patch.bounds = patch.box =
        intersection(frame, (Box){patch.box.left - left, patch.box.top - top,
                                  patch.box.right - left, patch.box.bottom - top});
    const float coarsest =
        patch.placement->texel * exp2f(ceilf(level_of(framing, patch.placement)));
    patch.samples = samples_in(&patch, image, frame, coarsest);
    return patch.box.left < patch.box.right && patch.box.top < patch.box.bottom ? patch
                                                                                : (Patch){0};
}

// A region of n pixels is sure to hold a whole texel only of up to (n + 1) / 2.
static float most_shrink(wisp_rect region) {
    return exp2f(floorf(log2f(((float)MIN(region.width, region.height) + 1) / 2)));
}

bool screen_add_picture(QuadList *list, const Atlas *atlas, const wisp_options *options,
                        const wisp_picture *picture) {
    const Drawable drawable =
        picture->sprite.id ? atlas_find(atlas, picture->sprite) : atlas_slot(atlas, WHITE_SLOT);
    if (!drawable.sprite || !(picture->color[3] > 0))
        return true;
    const wisp_sprite_info *info = &drawable.sprite->info;
    const wisp_filter filter = filter_in_effect(info->filter, options->texture_mode);
    Framing framing = {.drawable = drawable,
                       .mode = texture_mode_of(filter, options->texture_mode),
                       .is_region = picture->source.width > 0 && picture->source.height > 0 &&
                                    drawable.sprite != atlas_slot(atlas, PLACEHOLDER_SLOT).sprite,
                       .mirrored = picture->mirrored,
                       .region = picture->source};
    const wisp_rect part =
        part_of(&framing, image_at(drawable.sprite, &(uint32_t){picture->image}));
    const float scale_x = picture->width / (float)part.width;
    const float scale_y = picture->height / (float)part.height;
    framing.shrink = fminf(1 / fmaxf(fabsf(scale_x), fabsf(scale_y)),
                           framing.is_region ? most_shrink(part) : MAX_SIDE);

    const bool fades = picture->fade > 0 && is_fading(options, info);
    const Patch patch = framed_patch(&framing, picture->image);
    const Patch next = fades ? framed_patch(&framing, picture->next_image) : patch;
    if (!patch.placement && !next.placement)
        return true;
    const bool is_cut = info->blend == WISP_BLEND_ALPHA_TEST;
    Shape shape = {
        .quad.plane = {{{picture->x, picture->y, 0}}, {{scale_x, 0, 0}}, {{0, scale_y, 0}}},
        .quad.flags = (uint32_t)filter << QUAD_FILTER_SHIFT | (is_cut ? QUAD_CUT : 0),
        .level = fminf(level_of(&framing, (patch.placement ? patch : next).placement),
                       level_of(&framing, (next.placement ? next : patch).placement)),
    };
    premultiply_tint(shape.quad.color, picture->color, picture->color[3], info->blend);

    Batch *batch = &list->batches.items[0];
    if (batch->count == 0)
        batch->filter = filter;
    batch->features |= (filter != batch->filter ? FEATURE_FILTERS : 0) |
                       (is_cut ? FEATURE_CUT : 0) | (fades ? FEATURE_FADE : 0);
    return quad_list_add(list, &atlas->store, &shape, &patch, fades ? &next : NULL,
                         MIN(picture->fade, 1));
}
