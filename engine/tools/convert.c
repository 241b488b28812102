#include "engine/tools/convert.h"

#include "encoders/animation.h"
#include "engine/platform/disk.h"
#include "engine/tools/convert_pixels.h"
#include "engine/tools/convert_readback.h"
#include "engine/tools/convert_settings.h"
#include "engine/tools/convert_spr.h"
#include "engine/tools/frame_reader.h"
#include "engine/tools/spr_warnings.h"

#include <ctype.h>
#include <math.h>

enum { SHORTEST_DELAY_MS = 20 };

// The formats whose images all have one size. A .spr is written by convert_spr.c.
typedef struct AnimationFormat {
    const char *extension;
    EncodedFormat encoding;
    Transparency transparency;
} AnimationFormat;

static const AnimationFormat ANIMATION_FORMATS[] = {
    {".apng", ANIMATION_PNG, TRANSPARENCY_PARTIAL},
    {".png", ANIMATION_PNG, TRANSPARENCY_PARTIAL},
    {".webp", ANIMATION_WEBP, TRANSPARENCY_PARTIAL},
    {".gif", ANIMATION_GIF, TRANSPARENCY_BINARY},
};

static const AnimationFormat *animation_format_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(ANIMATION_FORMATS); i++)
        if (text_ends_with_nocase(path, ANIMATION_FORMATS[i].extension))
            return &ANIMATION_FORMATS[i];
    return NULL;
}

static bool is_spr(const char *path) {
    return text_ends_with_nocase(path, ".spr");
}

bool tool_convert_accepts(const Flags *flags) {
    const char *output = flags->files.items[2];
    if (is_spr(output))
        return !flags->rgba || !flags->half_life ||
               usage_error("--rgba and --half-life do not go together");
    if (!animation_format_of(output))
        return usage_error("%s: convert writes .apng, .png, .webp, .gif or .spr", output);
    const char *spr_flag = flags->rgba        ? "--rgba"
                           : flags->half_life ? "--half-life"
                           : flags->frames    ? "--frames"
                                              : NULL;
    return !spr_flag || usage_error("%s: %s is for a .spr", output, spr_flag);
}

typedef struct AnimationOutput {
    AnimationEncoder *encoder;
    EncodedFormat encoding;
    const ConvertedFile *file;
} AnimationOutput;

// Browsers show a delay of 10 ms or less as 100 ms, so short delays are raised in the file. The
// settings file has the exact ones.
static bool add_image(void *user, const wisp_image_info *image, const Rgba *pixels) {
    const AnimationOutput *output = user;
    const double delay_ms = round(image->duration_ms);
    const bool is_too_short =
        delay_ms <= 10 || (output->encoding == ANIMATION_GIF && delay_ms < SHORTEST_DELAY_MS);
    animation_add(output->encoder, pixels,
                  is_too_short ? SHORTEST_DELAY_MS : (uint32_t)fmin(delay_ms, UINT32_MAX));
    return converted_file_fits(output->file);
}

static void encode_animation(ConvertedFile *file, const FrameList *frames, EncodedFormat encoding) {
    const AnimationPlan plan = {
        .format = encoding,
        .width = frames->images.items[0].info.width,
        .height = frames->images.items[0].info.height,
        .count = (uint32_t)frames->images.count,
        .plays = frames->sequences.count == 1 ? frames->sequences.items[0].info.repeat : 0};
    AnimationOutput output = {animation_begin(&file->bytes, &plan), encoding, file};
    frame_list_read(frames, add_image, &output);
    file->color_change = animation_color_change(output.encoder);
    animation_end_in_place(output.encoder, 0);
}

static bool convert_to_animation(FrameList *frames, ConvertedFile *file) {
    const AnimationFormat *format = animation_format_of(frames->job->output);
    fit_transparency(frames, format->transparency);
    if (!frame_list_make_ranges(frames) || !frame_list_pad_to_one_size(frames))
        return false;
    encode_animation(file, frames, format->encoding);
    return true;
}

static void warn_of_changed_colors(const ToolJob *job, int change) {
    const char *cause = !is_spr(job->output) ? "it has only 255 colours in each image"
                        : job->flags->half_life
                            ? "it has one palette of 256 colours for all images"
                            : "it has only the Quake palette (--rgba keeps all)";
    if (change > 0)
        log_warning(job->log, "%s: %s, so colours change by up to %d of 255", job->output, cause,
                    change);
}

// An older settings file would be applied to the new sprite, so it is replaced even when the new
// sprite needs no settings.
static bool save_with_settings(const ToolJob *job, const Writer *file, const char *settings,
                               bool needs_settings) {
    char *path = string_format("%s.json", job->output);
    const bool has_settings = needs_settings || disk_exists(path);
    Writer text = {0};
    write_format(&text, "%s\n", needs_settings ? settings : "{}");
    bool saved =
        (!has_settings || tool_check_writable(job, path)) && tool_save(job, job->output, file);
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

static bool read_back_and_save(const FrameList *frames, const ConvertedFile *converted) {
    const ToolJob *job = frames->job;
    const Writer *file = &converted->bytes;
    if (!file->failed && !converted_file_fits(converted))
        return log_error(job->log,
                         "%s: %s is too large for it: the file would be over the limit of %d MiB; "
                         "choose another format, or use --bake with a smaller \"scale\"",
                         job->output, job->info->name, CONVERTED_MAX_MIB);
    Readback readback;
    bool saved = readback_load(&readback, file, frames);
    if (saved) {
        warn_of_changed_colors(job, converted->color_change);
        cJSON *settings = convert_settings(frames, readback.library, readback.sprite);
        char *text = must(cJSON_Print(settings));
        if (settings->child)
            readback_check_settings(&readback, text);
        saved = save_with_settings(job, file, text, settings->child != NULL);
        if (saved && is_spr(job->output))
            warn_of_stock_engines(frames, settings);
        cJSON_free(text);
        cJSON_Delete(settings);
    }
    readback_free(&readback);
    return saved;
}

// Logs an error and returns false if images such as OUT_0.png lie beside a .spr that is to be
// written, because wisp would show those in place of its own.
static bool check_no_replacements(const ToolJob *job) {
    const char *base = text_base_name(job->output);
    char *folder = string_format("%.*s.", (int)(base - job->output), job->output);
    char *start = string_format("%s_", base);
    Strings names = is_spr(job->output) ? disk_list(folder) : (Strings){0};
    bool has_none = true;
    for (size_t i = 0; has_none && i < names.count; i++) {
        const char *name = names.items[i];
        if (text_starts_with_nocase(name, start) && isdigit((unsigned char)name[strlen(start)]) &&
            (text_ends_with_nocase(name, ".png") || text_ends_with_nocase(name, ".tga")))
            has_none = log_error(job->log, "%s: %s would replace its image; choose another name",
                                 job->output, name);
    }
    strings_free(&names);
    free(start);
    free(folder);
    return has_none;
}

bool tool_convert(const ToolJob *job) {
    if (!tool_check_spares_input(job, &job->output, 1) || !check_no_replacements(job))
        return false;
    if (job->info->skin_count > 1 && !job->flags->skin)
        log_warning(job->log, "%s: only the first of %u skins is kept; --skin picks another",
                    job->output, job->info->skin_count);
    FrameList frames = frame_list_from_sprite(job);
    ConvertedFile file = {0};
    const bool converted = bake_scale(&frames) &&
                           (is_spr(job->output) ? convert_to_spr(&frames, &file)
                                                : convert_to_animation(&frames, &file)) &&
                           read_back_and_save(&frames, &file);
    writer_free(&file.bytes);
    frame_list_free(&frames);
    return converted;
}
