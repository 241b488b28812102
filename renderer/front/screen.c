#include "renderer/front/screen.h"

// What a picture's two images have in common.
typedef struct PictureLayout {
    const ResidentSprite *resident;
    Sampling sampling;
    bool is_region, mirrored;
    wisp_rect region;
} PictureLayout;

typedef struct SampleRange {
    float from, to;
} SampleRange;

static const wisp_image_info *image_at(const Sprite *sprite, uint32_t *index) {
    *index = *index < sprite->images.count ? *index : 0;
    return &sprite->images.items[*index].info;
}

static wisp_rect part_of(const PictureLayout *layout, const wisp_image_info *image) {
    return layout->is_region ? layout->region : (wisp_rect){0, 0, image->width, image->height};
}

static float level_of(const PictureLayout *layout, const ImagePlacement *placement) {
    const float level = has_mips(layout->sampling.mode)
                            ? log2f(layout->sampling.minification / placement->texel)
                            : 0;
    return CLAMP(level, 0, MIP_LEVELS - 1);
}

// Returns the range from the first to the last centre of the texels that lie wholly inside `span`.
// Samples within it never blend in the pixels around a region. At the image's own edge there are no
// such pixels, so the range goes up to that edge.
static SampleRange whole_texels(SampleRange span, float image_size, float texel) {
    const float first = span.from > 0 ? (ceilf(span.from / texel) + 0.5F) * texel : 0;
    const float last = span.to < image_size ? (floorf(span.to / texel) - 0.5F) * texel : image_size;
    const float middle = (span.from + span.to) / 2;
    return first <= last ? (SampleRange){first, last} : (SampleRange){middle, middle};
}

// Returns the box that samples are clamped to, relative to the top left corner of `part` as it is
// drawn.
static Box2 samples_in(const ImageQuad *quad, const wisp_image_info *image, wisp_rect part,
                       float texel) {
    const float x =
        (float)(quad->placement->is_mirror ? (int64_t)image->width - part.x - part.width : part.x);
    const float y = (float)part.y, end = x + (float)part.width;
    const SampleRange across = whole_texels((SampleRange){x, end}, (float)image->width, texel);
    const SampleRange down =
        whole_texels((SampleRange){y, y + (float)part.height}, (float)image->height, texel);
    return (Box2){quad->flipped ? end - across.to : across.from - x, down.from - y,
                  quad->flipped ? end - across.from : across.to - x, down.to - y};
}

// Returns the image in a plane whose origin is the top left corner of the part that is drawn.
static ImageQuad picture_image_quad(const PictureLayout *layout, uint32_t index) {
    const wisp_image_info *image = image_at(layout->resident->sprite, &index);
    const wisp_rect part = part_of(layout, image);
    ImageQuad quad = make_image_quad(layout->resident, (Cell){(uint16_t)index, layout->mirrored},
                                     layout->sampling);
    if (!quad.placement)
        return quad;
    const float left = (float)(layout->mirrored ? image->origin[0] - part.x - part.width
                                                : part.x - image->origin[0]);
    const float top = (float)(part.y - image->origin[1]);
    quad.x -= quad.flipped ? -left : left;
    quad.y -= top;
    quad.bounds = box_intersection(box_translated(quad.bounds, -left, -top),
                                   (Box2){0, 0, (float)part.width, (float)part.height});
    quad.outline = (Outline){.box = quad.bounds};
    const float coarsest = quad.placement->texel * exp2f(ceilf(level_of(layout, quad.placement)));
    quad.samples = samples_in(&quad, image, part, coarsest);
    return box_is_empty(quad.bounds) ? (ImageQuad){0} : quad;
}

// Limits the minification of a region. A span of n pixels is certain to hold a whole texel only if
// texels are at most (n + 1) / 2 pixels wide.
static float max_minification(wisp_rect region) {
    return exp2f(floorf(log2f(((float)MIN(region.width, region.height) + 1) / 2)));
}

bool screen_add_picture(QuadList *list, const Atlas *atlas, const wisp_options *options,
                        const wisp_picture *picture) {
    const DrawState state = make_draw_state(picture->sprite.id ? atlas_find(atlas, picture->sprite)
                                                               : atlas_resident(atlas, WHITE_SLOT),
                                            options);
    if (!state.resident || !state.sprite || !(picture->color[3] > 0))
        return true;
    PictureLayout layout = {.resident = state.resident,
                            .is_region = picture->source.width > 0 && picture->source.height > 0 &&
                                         state.resident != atlas_resident(atlas, PLACEHOLDER_SLOT),
                            .mirrored = picture->mirrored,
                            .region = picture->source};
    const wisp_rect part = part_of(&layout, image_at(state.sprite, &(uint32_t){picture->image}));
    const float scale_x = picture->width / (float)part.width;
    const float scale_y = picture->height / (float)part.height;
    const float minification = fminf(1 / fmaxf(fabsf(scale_x), fabsf(scale_y)),
                                     layout.is_region ? max_minification(part) : MAX_SIDE);
    layout.sampling = (Sampling){state.mode, minification, minification};

    const bool fades = picture->fade > 0 && state.fades;
    const ImageQuad quad = picture_image_quad(&layout, picture->image);
    const ImageQuad next = fades ? picture_image_quad(&layout, picture->next_image) : quad;
    if (!quad.placement && !next.placement)
        return true;
    const Quad base = {
        .color = premultiplied_tint(float4_of(picture->color, 1), picture->color[3],
                                    state.sprite->info.blend == WISP_BLEND_ADDITIVE),
        .to_screen = {scale_x, scale_y, picture->x, picture->y},
        .shading = state.shading,
        .fade = fades ? MIN(picture->fade, 1) : 0,
        .level = fminf(level_of(&layout, (quad.placement ? quad : next).placement),
                       level_of(&layout, (next.placement ? next : quad).placement)),
    };
    list->needs |= state.needs & ~(BatchNeeds)(FEATURES_SHADING | (fades ? 0 : FEATURE_FADE));
    return quad_list_add(list, &atlas->store, &base, &quad, fades ? &next : NULL);
}
