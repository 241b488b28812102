#include "engine/tools/convert_pixels.h"

#include "engine/tools/frame_reader.h"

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

static bool is_opaque_or_clear(void *user, Rgba pixel) {
    (void)user;
    return pixel.a == 0 || pixel.a == 255;
}

bool has_partial_alpha(const FrameList *frames) {
    return !frame_list_all_pixels(frames, is_opaque_or_clear, NULL);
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
    frame_list_change_pixels(frames, cut_as_alpha_test);
    const bool fits = frame_list_resample(frames, across, down, smooth);
    frame_list_change_pixels(frames, cut_at_half);
    return fits;
}

static void remove_partial_alpha(FrameList *frames) {
    const ToolJob *job = frames->job;
    const wisp_blend blend = job->info->blend;
    if (has_partial_alpha(frames))
        log_warning(job->log, "%s: the format has no partial alpha, so %s", job->output,
                    blend == WISP_BLEND_ADDITIVE ? "faint pixels become dark ones"
                                                 : "each pixel becomes opaque or clear");
    frame_list_change_pixels(frames, blend == WISP_BLEND_ADDITIVE     ? darken_by_alpha
                                     : blend == WISP_BLEND_ALPHA_TEST ? cut_as_alpha_test
                                                                      : cut_at_half);
}

void fit_transparency(FrameList *frames, Transparency transparency) {
    const ToolJob *job = frames->job;
    if (transparency == TRANSPARENCY_ADDITIVE)
        frame_list_change_pixels(frames, clear_if_black);
    else if (job->info->blend == WISP_BLEND_ADDITIVE && job->flags->bake)
        frame_list_change_pixels(frames, transparency == TRANSPARENCY_BINARY ? clear_if_dark
                                                                             : darkness_to_alpha);
    else if (transparency == TRANSPARENCY_BINARY)
        remove_partial_alpha(frames);
}
