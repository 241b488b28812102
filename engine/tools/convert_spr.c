#include "engine/tools/convert_spr.h"

#include "engine/tools/convert_pixels.h"
#include "engine/tools/frame_reader.h"
#include "engine/tools/spr_layout.h"

#include <math.h>

static bool is_opaque(void *user, Rgba pixel) {
    (void)user;
    return pixel.a == 255;
}

// `user` is the first visible pixel, and starts clear.
static bool has_first_color(void *user, Rgba pixel) {
    Rgba *first = user;
    *first = first->a > 0 ? *first : pixel;
    return pixel.a == 0 || (pixel.r == first->r && pixel.g == first->g && pixel.b == first->b);
}

static SprTextureFormat choose_texture_format(const FrameList *frames) {
    const wisp_blend blend = frames->job->info->blend;
    if (blend == WISP_BLEND_ADDITIVE)
        return SPR_TEXTURE_ADDITIVE;
    if (frame_list_all_pixels(frames, is_opaque, NULL))
        return SPR_TEXTURE_NORMAL;
    if (blend == WISP_BLEND_ALPHA && has_partial_alpha(frames) &&
        frame_list_all_pixels(frames, has_first_color, &(Rgba){0}))
        return SPR_TEXTURE_INDEX_ALPHA;
    return SPR_TEXTURE_ALPHA_TEST;
}

static Transparency transparency_of(const SprContents *contents) {
    if (contents->version != SPR_VERSION_HALF_LIFE)
        return contents->version == SPR_VERSION_RGBA ? TRANSPARENCY_PARTIAL : TRANSPARENCY_BINARY;
    if (contents->texture_format == SPR_TEXTURE_ADDITIVE)
        return TRANSPARENCY_ADDITIVE;
    return contents->texture_format == SPR_TEXTURE_INDEX_ALPHA ? TRANSPARENCY_PARTIAL
                                                               : TRANSPARENCY_BINARY;
}

// A .spr's origins are whole pixels. A half, as in the middle of an odd side, is rounded down.
static int32_t whole_origin(double origin) {
    return (int32_t)CLAMP(ceil(origin - 0.5), -1e9, 1e9);
}

typedef struct SprOutput {
    SprEncoder encoder;
    const ConvertedFile *file;
} SprOutput;

static bool sample_image(void *user, const wisp_image_info *image, const Rgba *pixels) {
    SprOutput *output = user;
    spr_sample_colors(&output->encoder, pixels, frame_pixel_count(image));
    return converted_file_fits(output->file);
}

static bool write_image(void *user, const wisp_image_info *image, const Rgba *pixels) {
    (void)image;
    SprOutput *output = user;
    spr_write_image(&output->encoder, pixels);
    return converted_file_fits(output->file);
}

static void encode_layout(ConvertedFile *file, SprContents contents, const FrameList *frames,
                          const SprLayout *layout) {
    SprImage *images = must(calloc(frames->images.count, sizeof *images));
    for (size_t i = 0; i < frames->images.count; i++) {
        const wisp_image_info *image = &frames->images.items[i].info;
        images[i] = (SprImage){image->width,
                               image->height,
                               {whole_origin(image->origin[0]), whole_origin(image->origin[1])},
                               layout->durations_ms.items[i]};
    }
    contents.images = images;
    contents.image_count = (uint32_t)frames->images.count;
    contents.frames = layout->frames.items;
    contents.frame_count = (uint32_t)layout->frames.count;
    SprOutput output = {{.out = &file->bytes, .contents = &contents}, file};
    if (contents.version == SPR_VERSION_HALF_LIFE)
        frame_list_read(frames, sample_image, &output);
    spr_write_header(&output.encoder);
    frame_list_read(frames, write_image, &output);
    file->color_change = output.encoder.palette.largest_change;
    free(images);
}

bool convert_to_spr(FrameList *frames, ConvertedFile *file) {
    const ToolJob *job = frames->job;
    uint8_t palette[768];
    wisp_read_palette(job->library, palette);
    SprContents contents = {.version = job->flags->rgba ? SPR_VERSION_RGBA : SPR_VERSION_QUAKE,
                            .palette = palette,
                            .orientation = job->info->orientation,
                            .has_random_phase = job->info->phase == WISP_PHASE_RANDOM};
    if (job->flags->half_life) {
        contents.version = SPR_VERSION_HALF_LIFE;
        contents.texture_format = choose_texture_format(frames);
    }
    SprLayout layout = {0};
    fit_transparency(frames, transparency_of(&contents));
    const bool fits = spr_layout_build(&layout, frames);
    if (fits)
        encode_layout(file, contents, frames, &layout);
    spr_layout_free(&layout);
    return fits;
}
