// `wisp convert`. The new file is loaded back before it is saved, which shows both what its
// settings must say and what was lost.
#include "common/json.h"
#include "encoders/encoders.h"
#include "engine/platform/disk.h"
#include "engine/tools/reel.h"

#include <math.h>

enum { SHORTEST_DELAY_MS = 20 };

static const struct Target {
    const char *extension;
    Encoder *encode; // null for .spr, whose images keep their sizes
    bool is_indexed;
} TARGETS[] = {{".apng", encode_png, false},
               {".png", encode_png, false},
               {".webp", encode_webp, false},
               {".gif", encode_gif, true},
               {".spr", NULL, true}};

static const struct Target *target_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(TARGETS); i++)
        if (text_ends_with_nocase(path, TARGETS[i].extension))
            return &TARGETS[i];
    return NULL;
}

bool tool_convert_accepts(const Flags *flags) {
    const char *output = flags->files.items[2];
    if (!target_of(output))
        return usage_error("%s: convert writes .apng, .png, .webp, .gif or .spr", output);
    return !flags->rgba || !target_of(output)->encode ||
           usage_error("%s: --rgba is for a .spr", output);
}

// The delays are as near as a browser will play; the settings file has the exact ones.
static void encode_animation(Writer *file, const Reel *reel, Encoder *encode) {
    uint32_t *delays = must(calloc(reel->images.count, sizeof *delays));
    for (size_t i = 0; i < reel->images.count; i++) {
        const double delay_ms = round(reel->images.items[i].duration_ms);
        const bool is_too_short =
            delay_ms <= 10 || (encode == encode_gif && delay_ms < SHORTEST_DELAY_MS);
        delays[i] = is_too_short ? SHORTEST_DELAY_MS : (uint32_t)fmin(delay_ms, UINT32_MAX);
    }
    const uint32_t plays = reel->sequences.count == 1 ? reel->sequences.items[0].repeat : 0;
    encode(file,
           &(Animation){reel->images.items[0].width, reel->images.items[0].height,
                        (uint32_t)reel->images.count, (const Rgba *)reel->canvases, delays, plays});
    free(delays);
}

// Each sequence is a frame if together they run through the images in order; else all is one group.
static void encode_sprite(Writer *file, const Reel *reel, const ToolJob *job,
                          const uint8_t *palette) {
    const uint32_t count = (uint32_t)reel->images.count;
    SprImage *images = must(calloc(count, sizeof *images));
    uint32_t *sizes = must(calloc(reel->sequences.count, sizeof *sizes));
    for (uint32_t i = 0; i < count; i++) {
        const wisp_image_info *image = &reel->images.items[i];
        images[i] = (SprImage){image->width,
                               image->height,
                               {(int32_t)CLAMP(image->origin[0], -1e9, 1e9),
                                (int32_t)CLAMP(image->origin[1], -1e9, 1e9)},
                               image->duration_ms,
                               (const Rgba *)image->pixels};
    }
    uint32_t next = 0;
    bool in_order = true;
    for (size_t i = 0; i < reel->sequences.count; i++) {
        in_order &= reel->sequences.items[i].from == next;
        next = reel->sequences.items[i].to + 1;
        sizes[i] = next - reel->sequences.items[i].from;
    }
    in_order &= next == count;
    encode_spr_plan(file, &(SprPlan){job->info->orientation, job->info->phase == WISP_PHASE_RANDOM,
                                     palette, images, count, in_order ? sizes : &count,
                                     in_order ? (uint32_t)reel->sequences.count : 1});
    free(images);
    free(sizes);
}

// What the checking library can read: the new file, the palette that it was made with, and the
// JSON of the same stem that is on the disk, which may be a sheet's.
typedef struct Proof {
    const char *name;
    Writer file;
    uint8_t palette[768];
    char *sheet_name; // owned
    wisp_file sheet;  // owned
} Proof;

static wisp_status read_proof(void *user, const char *name, size_t max_size, wisp_file *file) {
    const Proof *proof = user;
    (void)max_size;
    if (strcmp(name, proof->name) == 0)
        *file = (wisp_file){proof->file.data, proof->file.size, NULL};
    else if (proof->sheet.data && strcmp(name, proof->sheet_name) == 0)
        *file = proof->sheet;
    else if (text_ends_with_nocase(name, ".json"))
        return WISP_ERROR_NOT_FOUND;
    else
        *file = (wisp_file){proof->palette, sizeof proof->palette, NULL};
    return WISP_OK;
}

static bool has_same_shape(const Reel *reel, const wisp_library *library, wisp_sprite plain) {
    const wisp_image_info *first = wisp_get_image(library, plain, 0);
    return first && wisp_get_sprite(library, plain)->image_count == reel->images.count &&
           first->width == reel->images.items[0].width &&
           first->height == reel->images.items[0].height;
}

static void warn_of_changed_colors(const Reel *reel, const ToolJob *job,
                                   const wisp_library *library, wisp_sprite plain) {
    int largest = 0;
    for (uint32_t i = 0; i < reel->images.count; i++) {
        const wisp_image_info *wanted = &reel->images.items[i];
        const uint8_t *got = wisp_get_image(library, plain, i)->pixels;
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

// A settings file that was there before would spoil the new sprite, so it is replaced regardless.
static bool save_both(const ToolJob *job, const Writer *file, const char *settings) {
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

static bool prove_and_save(const Reel *reel, const ToolJob *job, Proof *proof) {
    wisp_library *library = NULL;
    wisp_sprite plain = {0};
    if (wisp_create_library(&(wisp_host){.user = proof, .read_file = read_proof}, &library) !=
        WISP_OK)
        out_of_memory();
    if (!proof->file.failed)
        wisp_load_sprite(library, proof->name, WISP_LOAD_KEEP_PIXELS, &plain);
    bool saved = has_same_shape(reel, library, plain);
    if (saved) {
        warn_of_changed_colors(reel, job, library, plain);
        char *settings = reel_settings(reel, job, library, plain);
        saved = save_both(job, &proof->file, settings);
        free(settings);
    } else if (!proof->file.failed && proof->sheet.data) {
        log_write(job->log, LOG_ERROR, "%s: %s would cut it as a sheet; choose another name",
                  job->output, proof->sheet_name);
    } else {
        log_write(job->log, LOG_ERROR, "%s: the format cannot hold %s, which is too large",
                  job->output, job->info->name);
    }
    wisp_destroy_library(library);
    return saved;
}

bool tool_convert(const ToolJob *job) {
    const struct Target *target = target_of(job->output);
    const bool is_indexed = target->is_indexed && (target->encode || !job->flags->rgba);
    if (job->info->skin_count > 1 && !job->flags->skin)
        log_warning(job->log, "%s: only the first of %u skins is kept; --skin picks another",
                    job->output, job->info->skin_count);
    Reel reel = reel_of(job);
    const int stem = (int)(strlen(job->output) - strlen(target->extension));
    Proof proof = {.name = job->output,
                   .sheet_name = string_format("%.*s.json", stem, job->output)};
    disk_read(proof.sheet_name, MAX_JSON_BYTES, &proof.sheet);
    wisp_read_palette(job->library, proof.palette);
    bool converted =
        (!is_indexed || reel_cut_alpha(&reel, job)) && (!target->encode || reel_unify(&reel, job));
    if (converted && target->encode)
        encode_animation(&proof.file, &reel, target->encode);
    else if (converted)
        encode_sprite(&proof.file, &reel, job, is_indexed ? proof.palette : NULL);
    converted = converted && prove_and_save(&reel, job, &proof);
    writer_free(&proof.file);
    free(proof.sheet_name);
    free((void *)proof.sheet.data);
    reel_free(&reel);
    return converted;
}
