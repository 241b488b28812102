#include "engine/tools/convert_pixels.h"

// The renderer's alpha test cuts at a quarter.
enum { ALPHA_TEST_THRESHOLD = 64, HALF_ALPHA = 128 };
// Where an additive sprite's pixels must be opaque or clear, those darker than this become clear.
enum { DARKEST_OPAQUE_LIGHT = 48 };

static Rgba opaque_or_clear(Rgba color, bool is_opaque) {
    return is_opaque ? (Rgba){color.r, color.g, color.b, 255} : (Rgba){0};
}

static Rgba cut_as_alpha_test(Rgba pixel) {
    return opaque_or_clear(pixel, pixel.a >= ALPHA_TEST_THRESHOLD);
}

static Rgba cut_at_half(Rgba pixel) {
    return opaque_or_clear(pixel, pixel.a >= HALF_ALPHA);
}

// What a pixel of an additive sprite adds to the picture is its premultiplied colour, so a darker
// pixel looks the same as a fainter one. The functions for additive sprites rely on that.

static uint8_t brightest_channel(Rgba pixel) {
    const Rgba light = premultiplied(pixel);
    return MAX(light.r, MAX(light.g, light.b));
}

static Rgba darken_by_alpha(Rgba pixel) {
    return opaque_or_clear(premultiplied(pixel), pixel.a > 0);
}

static Rgba clear_if_black(Rgba pixel) {
    return opaque_or_clear(premultiplied(pixel), brightest_channel(pixel) > 0);
}

static Rgba clear_if_dark(Rgba pixel) {
    return opaque_or_clear(premultiplied(pixel), brightest_channel(pixel) >= DARKEST_OPAQUE_LIGHT);
}

// Gives the pixel the least alpha at which it still adds the same light.
static Rgba darkness_to_alpha(Rgba pixel) {
    const Rgba light = premultiplied(pixel);
    const uint8_t alpha = brightest_channel(pixel);
    if (alpha == 0)
        return (Rgba){0};
    return (Rgba){(uint8_t)((light.r * 255 + alpha / 2) / alpha),
                  (uint8_t)((light.g * 255 + alpha / 2) / alpha),
                  (uint8_t)((light.b * 255 + alpha / 2) / alpha), alpha};
}

bool has_partial_alpha(const FrameList *frames) {
    for (size_t i = 0; i < frames->images.count; i++) {
        const wisp_image_info *image = &frames->images.items[i];
        for (size_t k = 0; k < frame_pixel_count(image); k++)
            if (frame_pixels(image)[k].a > 0 && frame_pixels(image)[k].a < 255)
                return true;
    }
    return false;
}

bool bake_scale(FrameList *frames) {
    const wisp_sprite_info *info = frames->job->info;
    const double across = info->scale, down = info->scale * info->aspect;
    if (!frames->job->flags->bake || (across == 1 && down == 1))
        return true;
    const bool smooth = info->filter == WISP_FILTER_LINEAR;
    if (info->blend != WISP_BLEND_ALPHA_TEST)
        return frame_list_resample(frames, across, down, smooth);
    // A cut-out stays one. Keeping the pixels that are at least half covered keeps its area.
    return frame_list_change_pixels(frames, cut_as_alpha_test) &&
           frame_list_resample(frames, across, down, smooth) &&
           frame_list_change_pixels(frames, cut_at_half);
}

bool fit_transparency(FrameList *frames, Transparency transparency) {
    const ToolJob *job = frames->job;
    const bool is_additive = job->info->blend == WISP_BLEND_ADDITIVE;
    if (transparency == TRANSPARENCY_ADDITIVE)
        return frame_list_change_pixels(frames, clear_if_black);
    if (is_additive && job->flags->bake)
        return frame_list_change_pixels(
            frames, transparency == TRANSPARENCY_BINARY ? clear_if_dark : darkness_to_alpha);
    if (transparency == TRANSPARENCY_PARTIAL)
        return true;
    if (has_partial_alpha(frames))
        log_warning(job->log, "%s: the format has no partial alpha, so %s", job->output,
                    is_additive ? "faint pixels become dark ones"
                                : "each pixel becomes opaque or clear");
    if (is_additive)
        return frame_list_change_pixels(frames, darken_by_alpha);
    return frame_list_change_pixels(
        frames, job->info->blend == WISP_BLEND_ALPHA_TEST ? cut_as_alpha_test : cut_at_half);
}
