#include "encoders/spr.h"

#include <math.h>
#include <stdlib.h>

enum { ORIENTATION_PARALLEL = 2, CLEAR_INDEX = 255 };
enum { COLOR_COUNT = 1 << 24, MAX_SAMPLES = 1 << 22 };

// An engine that does not know angled frames plays them as a group. With each view lasting this
// long it keeps showing the front view, where it would otherwise spin the sprite.
static const double VIEW_DURATION_MS = 1e9;

static size_t pixel_count(const SprImage *image) {
    return (size_t)image->width * image->height;
}

static bool has_texture_format(const SprContents *contents, SprTextureFormat format) {
    return contents->version == SPR_VERSION_HALF_LIFE && contents->texture_format == format;
}

// Returns false when memory runs out.
static bool begin_sampling(SprEncoder *encoder) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < encoder->contents->image_count; i++)
        total += pixel_count(&encoder->contents->images[i]);
    encoder->sampling_step = total / MAX_SAMPLES + 1;
    encoder->has_sample = calloc(COLOR_COUNT / 8, 1);
    return encoder->has_sample != NULL;
}

// Of a large animation it takes every so many pixels, and the first of each colour, so that a few
// colours are still kept exactly.
void spr_sample_colors(SprEncoder *encoder, const Rgba *pixels, size_t count) {
    const bool indexes_are_alpha = has_texture_format(encoder->contents, SPR_TEXTURE_INDEX_ALPHA);
    bool has_memory = encoder->has_sample || begin_sampling(encoder);
    for (const Rgba *pixel = pixels; has_memory && pixel < pixels + count; pixel++) {
        if (indexes_are_alpha ? pixel->a == 0 : counts_as_clear(*pixel))
            continue;
        const uint32_t color = (uint32_t)pixel->r << 16 | (uint32_t)pixel->g << 8 | pixel->b;
        if (encoder->visible_count++ % encoder->sampling_step == 0 ||
            !(encoder->has_sample[color / 8] >> color % 8 & 1))
            has_memory = ARRAY_PUSH(encoder->samples, (Rgba){pixel->r, pixel->g, pixel->b, 255});
        encoder->has_sample[color / 8] |= (uint8_t)(1 << color % 8);
    }
    encoder->out->failed |= !has_memory;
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
                        const Rgba *pixels, ColorMatcher *palette) {
    write_u32(out, 0 - (uint32_t)image->origin[0]);
    write_u32(out, (uint32_t)image->origin[1]);
    write_u32(out, (uint32_t)image->width);
    write_u32(out, (uint32_t)image->height);
    if (contents->version == SPR_VERSION_RGBA) {
        write_bytes(out, pixels, pixel_count(image) * sizeof(Rgba));
        return;
    }
    const bool indexes_are_alpha = has_texture_format(contents, SPR_TEXTURE_INDEX_ALPHA);
    for (const Rgba *pixel = pixels; pixel < pixels + pixel_count(image); pixel++)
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

void spr_write_header(SprEncoder *encoder) {
    const SprContents *contents = encoder->contents;
    ColorMatcher *palette = &encoder->palette;
    palette->count = contents->version == SPR_VERSION_QUAKE ? CLEAR_INDEX : 0;
    for (size_t i = 0; i < palette->count; i++) {
        const uint8_t *rgb = contents->palette + 3 * i;
        palette->colors[i] = (Rgba){rgb[0], rgb[1], rgb[2], 255};
    }
    write_header(encoder->out, contents);
    if (contents->version == SPR_VERSION_HALF_LIFE) {
        encoder->out->failed |= !color_matcher_choose_palette(
            palette, encoder->samples.items, encoder->samples.count,
            contents->texture_format == SPR_TEXTURE_NORMAL ? PALETTE_SIZE : CLEAR_INDEX);
        write_own_palette(encoder->out, palette, contents->texture_format);
    }
    free(encoder->samples.items);
    free(encoder->has_sample);
}

void spr_write_image(SprEncoder *encoder, const Rgba *pixels) {
    const SprContents *contents = encoder->contents;
    const SprImage *image = &contents->images[encoder->next_image];
    if (encoder->next_image++ == encoder->frame_end) {
        const SprFrame frame = contents->frames[encoder->next_frame++];
        write_frame_header(encoder->out, frame, image);
        encoder->frame_end += frame.image_count;
    }
    write_image(encoder->out, contents, image, pixels, &encoder->palette);
}

void encode_spr(Writer *out, const Animation *animation) {
    SprImage *images = calloc(animation->count, sizeof *images);
    out->failed |= !images;
    if (!images)
        return;
    for (uint32_t i = 0; i < animation->count; i++)
        images[i] = (SprImage){animation->width,
                               animation->height,
                               {animation->width / 2, animation->height / 2},
                               animation_delay(animation, i)};
    const SprFrame frame = {animation->count > 1 ? SPR_FRAME_GROUP : SPR_FRAME_SINGLE,
                            animation->count};
    const SprContents contents = {.version = SPR_VERSION_RGBA,
                                  .orientation = ORIENTATION_PARALLEL,
                                  .images = images,
                                  .image_count = animation->count,
                                  .frames = &frame,
                                  .frame_count = 1};
    SprEncoder encoder = {.out = out, .contents = &contents};
    spr_write_header(&encoder);
    for (uint32_t i = 0; i < animation->count; i++)
        spr_write_image(&encoder, animation_image(animation, i));
    free(images);
}
