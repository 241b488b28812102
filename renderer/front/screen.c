#include "renderer/front/screen.h"

// How a picture's images are drawn.
typedef struct Framing {
    const Resident *resident;
    Detail detail;
    bool is_region, mirrored;
    wisp_rect region;
} Framing;

typedef struct Interval {
    float from, to;
} Interval;

bool screen_begin(QuadList *list) {
    quad_list_clear(list);
    return quad_list_begin_batch(list, FEATURE_SCREEN);
}

static const wisp_image_info *image_at(const Sprite *sprite, uint32_t *index) {
    *index = *index < sprite->images.count ? *index : 0;
    return &sprite->images.items[*index].info;
}

static wisp_rect part_of(const Framing *framing, const wisp_image_info *image) {
    return framing->is_region ? framing->region : (wisp_rect){0, 0, image->width, image->height};
}

static float level_of(const Framing *framing, const Placement *placement) {
    const float level =
        has_mips(framing->detail.mode) ? log2f(framing->detail.shrink / placement->texel) : 0;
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

// From the part's top left corner as it is drawn.
static Box samples_in(const Patch *patch, const wisp_image_info *image, wisp_rect part,
                      float texel) {
    const float x =
        (float)(patch->placement->is_mirror ? image->width - part.x - part.width : part.x);
    const float y = (float)part.y, end = x + (float)part.width;
    const Interval across = whole_texels((Interval){x, end}, (float)image->width, texel);
    const Interval down =
        whole_texels((Interval){y, y + (float)part.height}, (float)image->height, texel);
    return (Box){patch->flipped ? end - across.to : across.from - x, down.from - y,
                 patch->flipped ? end - across.from : across.to - x, down.to - y};
}

// In a plane whose origin is the top left corner of the part that is drawn.
static Patch framed_patch(const Framing *framing, uint32_t index) {
    const wisp_image_info *image = image_at(framing->resident->sprite, &index);
    const wisp_rect part = part_of(framing, image);
    Patch patch =
        patch_of(framing->resident, (Cell){(uint16_t)index, framing->mirrored}, framing->detail);
    if (!patch.placement)
        return patch;
    const float left = (float)(framing->mirrored ? image->origin[0] - part.x - part.width
                                                 : part.x - image->origin[0]);
    const float top = (float)(part.y - image->origin[1]);
    patch.x -= patch.flipped ? -left : left;
    patch.y -= top;
    patch.bounds = box_within(box_moved(patch.bounds, -left, -top),
                              (Box){0, 0, (float)part.width, (float)part.height});
    patch.outline = (Outline){.box = patch.bounds};
    const float coarsest =
        patch.placement->texel * exp2f(ceilf(level_of(framing, patch.placement)));
    patch.samples = samples_in(&patch, image, part, coarsest);
    return box_is_empty(patch.bounds) ? (Patch){0} : patch;
}

// A region of n pixels is sure to hold a whole texel only of up to (n + 1) / 2.
static float most_shrink(wisp_rect region) {
    return exp2f(floorf(log2f(((float)MIN(region.width, region.height) + 1) / 2)));
}

bool screen_add_picture(QuadList *list, const Atlas *atlas, const wisp_options *options,
                        const wisp_picture *picture) {
    const Look look = look_from_resident(picture->sprite.id ? atlas_find(atlas, picture->sprite)
                                                            : atlas_slot(atlas, WHITE_SLOT),
                                         options);
    if (!look.resident || !look.sprite || !(picture->color[3] > 0))
        return true;
    Framing framing = {.resident = look.resident,
                       .is_region = picture->source.width > 0 && picture->source.height > 0 &&
                                    look.resident != atlas_slot(atlas, PLACEHOLDER_SLOT),
                       .mirrored = picture->mirrored,
                       .region = picture->source};
    const wisp_rect part = part_of(&framing, image_at(look.sprite, &(uint32_t){picture->image}));
    const float scale_x = picture->width / (float)part.width;
    const float scale_y = picture->height / (float)part.height;
    const float shrink = fminf(1 / fmaxf(fabsf(scale_x), fabsf(scale_y)),
                               framing.is_region ? most_shrink(part) : MAX_SIDE);
    framing.detail = (Detail){look.mode, shrink, shrink};

    const bool fades = picture->fade > 0 && look.fades;
    const Patch patch = framed_patch(&framing, picture->image);
    const Patch next = fades ? framed_patch(&framing, picture->next_image) : patch;
    if (!patch.placement && !next.placement)
        return true;
    const Shape shape = {
        .quad.color = premultiplied_tint(lanes_of(picture->color, 1), picture->color[3],
                                         look.sprite->info.blend == WISP_BLEND_ADDITIVE),
        .quad.plane = {{{picture->x, picture->y, 0}}, {{scale_x, 0, 0}}, {{0, scale_y, 0}}},
        .quad.flags = look.quad_flags,
        .level = fminf(level_of(&framing, (patch.placement ? patch : next).placement),
                       level_of(&framing, (next.placement ? next : patch).placement)),
    };
    return quad_list_require(list, (look.is_cutout ? FEATURE_CUT : 0) | (fades ? FEATURE_FADE : 0),
                             look.filter) &&
           quad_list_add(list, &atlas->store, &shape, &patch, fades ? &next : NULL,
                         MIN(picture->fade, 1));
}
