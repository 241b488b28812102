#include "engine/tools/convert.h"

#include "common/json.h"
#include "encoders/encoders.h"
#include "encoders/spr.h"
#include "engine/platform/disk.h"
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

// The files that the library sees while the new file is loaded back: the file itself, the palette
// that it was made with, and the JSON on disk that has the same stem, which may describe a sheet.
typedef struct ReadbackFiles {
    const char *name;
    Writer file;
    uint8_t palette[768];
    char *sheet_name; // owned
    wisp_file sheet;  // owned
} ReadbackFiles;

static wisp_status read_from_memory(void *user, const char *name, size_t max_size,
                                    wisp_file *file) {
    const ReadbackFiles *files = user;
    (void)max_size;
    if (strcmp(name, files->name) == 0)
        *file = (wisp_file){files->file.data, files->file.size, NULL};
    else if (files->sheet.data && strcmp(name, files->sheet_name) == 0)
        *file = files->sheet;
    else if (text_ends_with_nocase(name, ".json"))
        return WISP_ERROR_NOT_FOUND;
    else
        *file = (wisp_file){files->palette, sizeof files->palette, NULL};
    return WISP_OK;
}

static bool has_same_shape(const FrameList *frames, const wisp_library *library, wisp_sprite bare) {
    const wisp_image_info *first = wisp_get_image(library, bare, 0);
    return first && wisp_get_sprite(library, bare)->image_count == frames->images.count &&
           first->width == frames->images.items[0].width &&
           first->height == frames->images.items[0].height;
}

static void warn_of_changed_colors(const FrameList *frames, const ToolJob *job,
                                   const wisp_library *library, wisp_sprite bare) {
    int largest = 0;
    for (uint32_t i = 0; i < frames->images.count; i++) {
        const wisp_image_info *wanted = &frames->images.items[i];
        const uint8_t *got = wisp_get_image(library, bare, i)->pixels;
        for (size_t k = 0; k < (size_t)4 * wanted->width * wanted->height; k++)
            if (wanted->pixels[k | 3] > 0)
                largest = MAX(largest, abs(wanted->pixels[k] - got[k]));
    }
    if (largest > 0)
        log_warning(job->log, "%s: %s, so colours change by up to %d of 255", job->output,
                    text_ends_with_nocase(job->output, ".spr")
                        ? "it has only the Quake palette (--rgba keeps all)"
                        : "it has only 255 colours in each image",
                    largest);
}

// An older settings file would be applied to the new sprite, so it is replaced even when the new
// sprite needs no settings.
static bool save_with_settings(const ToolJob *job, const Writer *file, const char *settings) {
    char *path = string_format("%s.json", job->output);
    const bool has_settings = *settings || disk_exists(path);
    Writer text = {0};
    write_text(&text, *settings ? settings : "{}\n");
    const bool saved =
        tool_save(job, job->output, file) && (!has_settings || tool_save(job, path, &text));
    if (saved)
        log_print(job->log, "%s: wrote %s%s%s", job->info->name, job->output,
                  has_settings ? " and " : "", has_settings ? path : "");
    writer_free(&text);
    free(path);
    return saved;
}

static bool read_back_and_save(const FrameList *frames, const ToolJob *job, ReadbackFiles *files) {
    wisp_library *library = NULL;
    wisp_sprite bare = {0};
    if (wisp_create_library(&(wisp_host){.user = files, .read_file = read_from_memory}, &library) !=
        WISP_OK)
        out_of_memory();
    if (!files->file.failed)
        wisp_load_sprite(library, files->name, WISP_LOAD_KEEP_PIXELS, &bare);
    bool saved = has_same_shape(frames, library, bare);
    if (saved) {
        warn_of_changed_colors(frames, job, library, bare);
        char *settings = convert_settings_text(frames, job, library, bare);
        saved = save_with_settings(job, &files->file, settings);
        free(settings);
    } else if (!files->file.failed && files->sheet.data) {
        log_write(job->log, LOG_ERROR, "%s: %s would cut it as a sheet; choose another name",
                  job->output, files->sheet_name);
    } else {
        log_write(job->log, LOG_ERROR, "%s: the format cannot hold %s, which is too large",
                  job->output, job->info->name);
    }
    wisp_destroy_library(library);
    return saved;
}

bool tool_convert(const ToolJob *job) {
    const struct OutputFormat *format = output_format_of(job->output);
    const bool is_indexed = format->is_indexed && (format->encode || !job->flags->rgba);
    if (job->info->skin_count > 1 && !job->flags->skin)
        log_warning(job->log, "%s: only the first of %u skins is kept; --skin picks another",
                    job->output, job->info->skin_count);
    FrameList frames = frame_list_from_sprite(job);
    const int stem = (int)(strlen(job->output) - strlen(format->extension));
    ReadbackFiles files = {.name = job->output,
                           .sheet_name = string_format("%.*s.json", stem, job->output)};
    disk_read(files.sheet_name, MAX_JSON_BYTES, &files.sheet);
    wisp_read_palette(job->library, files.palette);
    bool converted = (!is_indexed || frame_list_threshold_alpha(&frames, job)) &&
                     (!format->encode || frame_list_pad_to_one_size(&frames, job));
    if (converted && format->encode)
        encode_animation(&files.file, &frames, format->encode);
    else if (converted)
        encode_sprite(&files.file, &frames, job, is_indexed ? files.palette : NULL);
    converted = converted && read_back_and_save(&frames, job, &files);
    writer_free(&files.file);
    free(files.sheet_name);
    free((void *)files.sheet.data);
    frame_list_free(&frames);
    return converted;
}
