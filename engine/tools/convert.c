#include "engine/tools/convert.h"

#include "encoders/encoders.h"
#include "encoders/spr.h"
#include "engine/platform/disk.h"
#include "engine/tools/convert_readback.h"
#include "engine/tools/convert_settings.h"

#include <math.h>

enum { SHORTEST_DELAY_MS = 20 };

static const struct OutputFormat {
    const char *extension;
    Encoder *encode; // null for .spr, whose images keep their sizes
    bool is_indexed;
} OUTPUT_FORMATS[] = {{".apng", encode_png, false},
                      {".png", encode_png, false},
                      {".webp", encode_webp, false},
                      {".gif", encode_gif, true},
                      {".spr", NULL, true}};

static const struct OutputFormat *output_format_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(OUTPUT_FORMATS); i++)
        if (text_ends_with_nocase(path, OUTPUT_FORMATS[i].extension))
            return &OUTPUT_FORMATS[i];
    return NULL;
}

bool tool_convert_accepts(const Flags *flags) {
    const char *output = flags->files.items[2];
    if (!output_format_of(output))
        return usage_error("%s: convert writes .apng, .png, .webp, .gif or .spr", output);
    return !flags->rgba || !output_format_of(output)->encode ||
           usage_error("%s: --rgba is for a .spr", output);
}

// Browsers show a delay of 10 ms or less as 100 ms, so short delays are raised in the file. The
// settings file has the exact ones.
static void encode_animation(Writer *file, const FrameList *frames, Encoder *encode) {
    uint32_t *delays = must(calloc(frames->images.count, sizeof *delays));
    for (size_t i = 0; i < frames->images.count; i++) {
        const double delay_ms = round(frames->images.items[i].duration_ms);
        const bool is_too_short =
            delay_ms <= 10 || (encode == encode_gif && delay_ms < SHORTEST_DELAY_MS);
        delays[i] = is_too_short ? SHORTEST_DELAY_MS : (uint32_t)fmin(delay_ms, UINT32_MAX);
    }
    const uint32_t plays = frames->sequences.count == 1 ? frames->sequences.items[0].repeat : 0;
    encode(file, &(Animation){frames->images.items[0].width, frames->images.items[0].height,
                              (uint32_t)frames->images.count, frames->pixels, delays, plays});
    free(delays);
}

// Each sequence becomes a frame, if the sequences run through all images in order. Otherwise the
// file has one group of all images, and its settings file has the sequences.
static void encode_sprite(Writer *file, const FrameList *frames, const ToolJob *job,
                          const uint8_t *palette) {
    const uint32_t count = (uint32_t)frames->images.count;
    SprImage *images = must(calloc(count, sizeof *images));
    uint32_t *sizes = must(calloc(frames->sequences.count, sizeof *sizes));
    for (uint32_t i = 0; i < count; i++) {
        const wisp_image_info *image = &frames->images.items[i];
        images[i] = (SprImage){image->width,
                               image->height,
                               {(int32_t)CLAMP(image->origin[0], -1e9, 1e9),
                                (int32_t)CLAMP(image->origin[1], -1e9, 1e9)},
                               image->duration_ms,
                               (const Rgba *)image->pixels};
    }
    uint32_t next = 0;
    bool in_order = true;
    for (size_t i = 0; i < frames->sequences.count; i++) {
        in_order &= frames->sequences.items[i].from == next;
        next = frames->sequences.items[i].to + 1;
        sizes[i] = next - frames->sequences.items[i].from;
    }
    in_order &= next == count;
    encode_spr_contents(file, &(SprContents){job->info->orientation,
                                             job->info->phase == WISP_PHASE_RANDOM, palette, images,
                                             count, in_order ? sizes : &count,
                                             in_order ? (uint32_t)frames->sequences.count : 1});
    free(images);
    free(sizes);
}

// An older settings file would be applied to the new sprite, so it is replaced even when the new
// sprite needs no settings.
static bool save_with_settings(const ToolJob *job, const Writer *file, const char *settings) {
    char *path = string_format("%s.json", job->output);
    const bool has_settings = *settings || disk_exists(path);
    Writer text = {0};
    write_text(&text, *settings ? settings : "{}\n");
    bool saved = tool_save(job, job->output, file);
    if (saved && has_settings && !tool_save(job, path, &text))
        saved = log_error(job->log, "%s: it was written, but will look wrong without its settings",
                          job->output);
    if (saved)
        log_print(job->log, "%s: wrote %s%s%s", job->info->name, job->output,
                  has_settings ? " and " : "", has_settings ? path : "");
    writer_free(&text);
    free(path);
    return saved;
}

static bool read_back_and_save(const FrameList *frames, const ToolJob *job, const Writer *file) {
    Readback readback;
    bool saved = readback_load(&readback, job, file, frames);
    if (saved) {
        const int change = readback_color_change(&readback, frames);
        if (change > 0)
            log_warning(job->log, "%s: %s, so colours change by up to %d of 255", job->output,
                        text_ends_with_nocase(job->output, ".spr")
                            ? "it has only the Quake palette (--rgba keeps all)"
                            : "it has only 255 colours in each image",
                        change);
        char *settings = convert_settings_text(frames, job, readback.library, readback.sprite);
        if (*settings)
            readback_check_settings(&readback, settings);
        saved = save_with_settings(job, file, settings);
        free(settings);
    }
    readback_free(&readback);
    return saved;
}

// True if the output is a file that the input needs, such as the picture that a sheet's JSON cuts.
// Converting a file onto itself is allowed, as nothing is then left that depends on the old one.
static bool output_is_part_of_input(const ToolJob *job) {
    char *name = services_sprite_name(job->services, job->output, DISK_FIRST);
    bool is_part = false;
    const char *file;
    for (uint32_t i = 0; (file = wisp_get_file(job->library, job->sprite, i)); i++)
        is_part |= strcmp(file, name) == 0 && strcmp(file, job->input) != 0;
    free(name);
    return is_part && disk_is_file(job->output);
}

bool tool_convert(const ToolJob *job) {
    if (output_is_part_of_input(job))
        return log_error(job->log, "%s: %s is made from this file; choose another name",
                         job->output, job->input);
    const struct OutputFormat *format = output_format_of(job->output);
    const bool is_indexed = format->is_indexed && (format->encode || !job->flags->rgba);
    if (job->info->skin_count > 1 && !job->flags->skin)
        log_warning(job->log, "%s: only the first of %u skins is kept; --skin picks another",
                    job->output, job->info->skin_count);
    FrameList frames = frame_list_from_sprite(job);
    Writer file = {0};
    uint8_t palette[768];
    wisp_read_palette(job->library, palette);
    bool converted = (!is_indexed || frame_list_threshold_alpha(&frames, job)) &&
                     (!format->encode || frame_list_pad_to_one_size(&frames, job));
    if (converted && format->encode)
        encode_animation(&file, &frames, format->encode);
    else if (converted)
        encode_sprite(&file, &frames, job, is_indexed ? palette : NULL);
    converted = converted && read_back_and_save(&frames, job, &file);
    writer_free(&file);
    frame_list_free(&frames);
    return converted;
}
