#include "encoders/spr.h"

#include "common/array.h"
#include "encoders/palette.h"

#include <math.h>
#include <stdlib.h>

enum { ORIENTATION_PARALLEL = 2, CLEAR_INDEX = 255 };

// An engine that does not know angled frames plays them as a group. With each view lasting this
// long it keeps showing the front view, where it would otherwise spin the sprite.
static const double VIEW_DURATION_MS = 1e9;

static size_t pixel_count(const SprImage *image) {
    return (size_t)image->width * image->height;
}

static bool has_texture_format(const SprContents *contents, SprTextureFormat format) {
    return contents->version == SPR_VERSION_HALF_LIFE && contents->texture_format == format;
}

// Chooses one palette for all images. Returns false when memory runs out.
static bool choose_own_palette(ColorMatcher *palette, const SprContents *contents) {
    size_t total = 0;
    for (uint32_t i = 0; i < contents->image_count; i++)
        total += pixel_count(&contents->images[i]);
    Rgba *visible = calloc(total + 1, sizeof *visible);
    size_t count = 0;
    for (uint32_t i = 0; visible && i < contents->image_count; i++) {
        const SprImage *image = &contents->images[i];
        for (const Rgba *pixel = image->pixels; pixel < image->pixels + pixel_count(image); pixel++)
            if (contents->texture_format == SPR_TEXTURE_INDEX_ALPHA ? pixel->a > 0
                                                                    : !counts_as_clear(*pixel))
                visible[count++] = (Rgba){pixel->r, pixel->g, pixel->b, 255};
    }
    const uint32_t max_colors =
        contents->texture_format == SPR_TEXTURE_NORMAL ? PALETTE_SIZE : CLEAR_INDEX;
    const bool chosen =
        visible && color_matcher_choose_palette(palette, visible, count, max_colors);
    free(visible);
    return chosen;
}

// Unused entries are black, which is what clear pixels need in an additive sprite. The clear entry
// of an alpha-tested one is blue, as Half-Life's tools expect.
static void write_own_palette(Writer *out, const ColorMatcher *palette, SprTextureFormat format) {
    write_u16(out, PALETTE_SIZE);
    for (uint32_t i = 0; i < PALETTE_SIZE; i++) {
        Rgba color = palette->colors[format == SPR_TEXTURE_INDEX_ALPHA ? 0 : i];
        if (format == SPR_TEXTURE_ALPHA_TEST && i == CLEAR_INDEX)
            color = (Rgba){0, 0, 255, 255};
        write_bytes(out, (uint8_t[]){color.r, color.g, color.b}, 3);
    }
}

static void write_header(Writer *out, const SprContents *contents) {
    int32_t width = 0, height = 0;
    float radius = 0;
    for (uint32_t i = 0; i < contents->image_count; i++) {
        const SprImage *image = &contents->images[i];
        const float left = (float)image->origin[0], up = (float)image->origin[1];
        width = MAX(width, image->width);
        height = MAX(height, image->height);
        radius = fmaxf(radius, hypotf(fmaxf(left, (float)image->width - left),
                                      fmaxf(up, (float)image->height - up)));
    }
    write_text(out, "IDSP");
    write_u32(out, contents->version);
    write_u32(out, contents->orientation);
    if (contents->version == SPR_VERSION_HALF_LIFE)
        write_u32(out, contents->texture_format);
    write_f32(out, radius);
    write_u32(out, (uint32_t)width);
    write_u32(out, (uint32_t)height);
    write_u32(out, contents->frame_count);
    write_f32(out, 0); // beam length
    write_u32(out, contents->has_random_phase);
}

static void write_image(Writer *out, const SprContents *contents, const SprImage *image,
                        ColorMatcher *palette) {
    write_u32(out, 0 - (uint32_t)image->origin[0]);
    write_u32(out, (uint32_t)image->origin[1]);
    write_u32(out, (uint32_t)image->width);
    write_u32(out, (uint32_t)image->height);
    if (contents->version == SPR_VERSION_RGBA) {
        write_bytes(out, image->pixels, pixel_count(image) * sizeof(Rgba));
        return;
    }
    const bool indexes_are_alpha = has_texture_format(contents, SPR_TEXTURE_INDEX_ALPHA);
    for (const Rgba *pixel = image->pixels; pixel < image->pixels + pixel_count(image); pixel++)
        write_u8(out, indexes_are_alpha         ? pixel->a
                      : counts_as_clear(*pixel) ? CLEAR_INDEX
                                                : color_matcher_nearest(palette, *pixel));
}

// A group's intervals are the times at which its images end, in seconds.
static void write_frame_header(Writer *out, SprFrame frame, const SprImage *images) {
    write_u32(out, frame.type);
    if (frame.type == SPR_FRAME_SINGLE)
        return;
    write_u32(out, frame.image_count);
    double end_ms = 0;
    for (uint32_t i = 0; i < frame.image_count; i++) {
        end_ms += frame.type == SPR_FRAME_ANGLED
                      ? VIEW_DURATION_MS
                      : fmax(images[i].duration_ms, SPR_SHORTEST_DURATION_MS);
        write_f32(out, (float)(end_ms / 1000));
    }
}

void encode_spr_contents(Writer *out, const SprContents *contents) {
    ColorMatcher palette = {.count = contents->version == SPR_VERSION_QUAKE ? CLEAR_INDEX : 0};
    for (size_t i = 0; i < palette.count; i++) {
        const uint8_t *rgb = contents->palette + 3 * i;
        palette.colors[i] = (Rgba){rgb[0], rgb[1], rgb[2], 255};
    }
    write_header(out, contents);
    if (contents->version == SPR_VERSION_HALF_LIFE) {
        out->failed |= !choose_own_palette(&palette, contents);
        write_own_palette(out, &palette, contents->texture_format);
    }
    const SprImage *images = contents->images;
    for (uint32_t i = 0; !out->failed && i < contents->frame_count; i++) {
        write_frame_header(out, contents->frames[i], images);
        for (uint32_t k = 0; k < contents->frames[i].image_count; k++)
            write_image(out, contents, images++, &palette);
    }
}

void encode_spr(Writer *out, const Animation *animation) {
    SprImage *images = calloc(animation->count, sizeof *images);
    for (uint32_t i = 0; images && i < animation->count; i++)
        images[i] = (SprImage){animation->width,
                               animation->height,
                               {animation->width / 2, animation->height / 2},
                               animation_delay(animation, i),
                               animation_image(animation, i)};
    const SprFrame frame = {animation->count > 1 ? SPR_FRAME_GROUP : SPR_FRAME_SINGLE,
                            animation->count};
    if (images)
        encode_spr_contents(out, &(SprContents){.version = SPR_VERSION_RGBA,
                                                .orientation = ORIENTATION_PARALLEL,
                                                .images = images,
                                                .image_count = animation->count,
                                                .frames = &frame,
                                                .frame_count = 1});
    out->failed |= !images;
    free(images);
}
