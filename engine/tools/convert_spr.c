#include "engine/tools/convert_spr.h"

#include "engine/tools/convert_pixels.h"
#include "engine/tools/spr_layout.h"

#include <math.h>

static bool is_opaque(const FrameList *frames) {
    for (size_t i = 0; i < frames->images.count; i++) {
        const wisp_image_info *image = &frames->images.items[i];
        for (size_t k = 0; k < frame_pixel_count(image); k++)
            if (frame_pixels(image)[k].a < 255)
                return false;
    }
    return true;
}

// True if the visible pixels differ only in their alpha.
static bool has_one_color(const FrameList *frames) {
    const Rgba *first = NULL;
    for (size_t i = 0; i < frames->images.count; i++) {
        const wisp_image_info *image = &frames->images.items[i];
        for (size_t k = 0; k < frame_pixel_count(image); k++) {
            const Rgba *pixel = &frame_pixels(image)[k];
            if (pixel->a == 0)
                continue;
            first = first ? first : pixel;
            if (pixel->r != first->r || pixel->g != first->g || pixel->b != first->b)
                return false;
        }
    }
    return true;
}

static SprTextureFormat choose_texture_format(const FrameList *frames) {
    const wisp_blend blend = frames->job->info->blend;
    if (blend == WISP_BLEND_ADDITIVE)
        return SPR_TEXTURE_ADDITIVE;
    if (is_opaque(frames))
        return SPR_TEXTURE_NORMAL;
    if (blend == WISP_BLEND_ALPHA && has_partial_alpha(frames) && has_one_color(frames))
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

static void encode_layout(Writer *file, SprContents contents, const FrameList *frames,
                          const SprLayout *layout) {
    SprImage *images = must(calloc(frames->images.count, sizeof *images));
    for (size_t i = 0; i < frames->images.count; i++) {
        const wisp_image_info *image = &frames->images.items[i];
        images[i] = (SprImage){image->width,
                               image->height,
                               {whole_origin(image->origin[0]), whole_origin(image->origin[1])},
                               layout->durations_ms.items[i],
                               frame_pixels(image)};
    }
    contents.images = images;
    contents.image_count = (uint32_t)frames->images.count;
    contents.frames = layout->frames.items;
    contents.frame_count = (uint32_t)layout->frames.count;
    encode_spr_contents(file, &contents);
    free(images);
}

bool convert_to_spr(FrameList *frames, Writer *file) {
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
    const bool fits =
        fit_transparency(frames, transparency_of(&contents)) && spr_layout_build(&layout, frames);
    if (fits)
        encode_layout(file, contents, frames, &layout);
    spr_layout_free(&layout);
    return fits;
}
