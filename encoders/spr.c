#include "encoders/spr.h"

#include "common/array.h"
#include "encoders/palette.h"

#include <math.h>
#include <stdlib.h>

enum { VERSION_QUAKE = 1, VERSION_RGBA = 32, TYPE_PARALLEL = 2, FRAME_SINGLE = 0, FRAME_GROUP = 1 };
enum { CLEAR_INDEX = 255 };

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
    write_u32(out, contents->palette ? VERSION_QUAKE : VERSION_RGBA);
    write_u32(out, contents->type);
    write_f32(out, radius);
    write_u32(out, (uint32_t)width);
    write_u32(out, (uint32_t)height);
    write_u32(out, contents->frame_count);
    write_f32(out, 0); // beam length
    write_u32(out, contents->has_random_phase);
}

static void write_image(Writer *out, const SprImage *image, ColorMatcher *colors) {
    write_u32(out, 0 - (uint32_t)image->origin[0]);
    write_u32(out, (uint32_t)image->origin[1]);
    write_u32(out, (uint32_t)image->width);
    write_u32(out, (uint32_t)image->height);
    const size_t count = (size_t)image->width * image->height;
    if (colors->count == 0)
        write_bytes(out, image->pixels, count * sizeof(Rgba));
    for (size_t i = 0; colors->count > 0 && i < count; i++)
        write_u8(out, counts_as_clear(image->pixels[i])
                          ? CLEAR_INDEX
                          : color_matcher_nearest(colors, image->pixels[i]));
}

void encode_spr_contents(Writer *out, const SprContents *contents) {
    ColorMatcher colors = {.count = contents->palette ? CLEAR_INDEX : 0};
    for (size_t i = 0; i < colors.count; i++) {
        const uint8_t *rgb = contents->palette + 3 * i;
        colors.colors[i] = (Rgba){rgb[0], rgb[1], rgb[2], 255};
    }
    write_header(out, contents);
    const SprImage *images = contents->images;
    for (uint32_t frame = 0; frame < contents->frame_count; frame++) {
        const uint32_t count = contents->frame_sizes[frame];
        write_u32(out, count > 1 ? FRAME_GROUP : FRAME_SINGLE);
        if (count > 1)
            write_u32(out, count);
        double end_ms = 0;
        for (uint32_t i = 0; count > 1 && i < count; i++) {
            end_ms += images[i].duration_ms;
            write_f32(out, (float)(end_ms / 1000));
        }
        for (uint32_t i = 0; i < count; i++)
            write_image(out, images++, &colors);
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
    if (images)
        encode_spr_contents(out, &(SprContents){.type = TYPE_PARALLEL,
                                                .images = images,
                                                .image_count = animation->count,
                                                .frame_sizes = &animation->count,
                                                .frame_count = 1});
    out->failed |= !images;
    free(images);
}
