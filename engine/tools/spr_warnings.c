#include "engine/tools/spr_warnings.h"

#include "engine/base/numbers.h"
#include "engine/tools/spr_layout.h"

#include <math.h>

static bool is_group(const FrameSequence *sequence) {
    return sequence->info.rotations == 1 && sequence->info.steps > 1;
}

static bool has_rotations(const FrameList *frames, const FrameSequence *sequence) {
    (void)frames;
    return sequence->info.rotations > 1;
}

static bool has_other_than_eight_views(const FrameList *frames, const FrameSequence *sequence) {
    return has_rotations(frames, sequence) && sequence->info.rotations != SPR_VIEWS;
}

static bool has_animated_rotations(const FrameList *frames, const FrameSequence *sequence) {
    return has_rotations(frames, sequence) && sequence->info.steps > 1;
}

static bool is_group_that_ends(const FrameList *frames, const FrameSequence *sequence) {
    (void)frames;
    return is_group(sequence) && sequence->info.repeat > 0;
}

static bool is_group_not_forward(const FrameList *frames, const FrameSequence *sequence) {
    (void)frames;
    return is_group(sequence) && sequence->info.direction != WISP_PLAY_FORWARD;
}

static bool is_group_too_fast(const FrameList *frames, const FrameSequence *sequence) {
    for (size_t i = 0; is_group(sequence) && i < sequence->cells.count; i++)
        if (frame_duration_ms(frames, sequence, sequence->cells.items[i]) <
            SPR_SHORTEST_DURATION_MS)
            return true;
    return false;
}

// Durations that differ by a millisecond, as rounding leaves them, count as equal.
static bool is_group_uneven(const FrameList *frames, const FrameSequence *sequence) {
    const double first = frame_duration_ms(frames, sequence, sequence->cells.items[0]);
    for (size_t i = 1; is_group(sequence) && i < sequence->cells.count; i++)
        if (fabs(frame_duration_ms(frames, sequence, sequence->cells.items[i]) - first) > 1)
            return true;
    return false;
}

typedef struct SequenceWarning {
    bool (*applies)(const FrameList *frames, const FrameSequence *sequence);
    const char *text;
} SequenceWarning;

static const SequenceWarning GROUPED_WARNINGS[] = {
    {has_rotations, "rotations are written as angled frames, of which QuakeSpasm 0.95 and "
                    "DarkPlaces show only the front view"},
    {has_other_than_eight_views,
     "an angled frame has eight views, so each gets the nearest of the sprite's"},
    {has_animated_rotations, "angled frames do not animate by themselves, so each step is a frame "
                             "for the game's code to pick"},
    {is_group_that_ends,
     "a stock engine loops a group for ever; with --frames the game's code can play it once"},
    {is_group_not_forward,
     "a stock engine plays a group forward; with --frames the game's code can choose the order"},
    {is_group_too_fast, "images are slowed to 10 ms, because DarkPlaces refuses a faster group"},
    {is_group_uneven, "DarkPlaces shows every image of a group for as long as the first"},
};

static const SequenceWarning SINGLE_FRAMES_WARNING = {
    has_rotations, "with --frames each view is a frame, which the game's code must pick"};

// Warns once, and names the first sequence concerned unless all are.
static void warn_of_sequences(const FrameList *frames, const SequenceWarning *warning) {
    size_t first = 0, count = 0;
    for (size_t i = 0; i < frames->sequences.count; i++)
        if (warning->applies(frames, &frames->sequences.items[i]) && count++ == 0)
            first = i;
    if (count == 0)
        return;
    Writer which = {0};
    const char *name = frames->sequences.items[first].info.name;
    if (count < frames->sequences.count) {
        write_format(&which, " (sequence %zu", first);
        if (*name)
            write_format(&which, " \"%s\"", name);
        if (count > 1)
            write_format(&which, " and %zu more", count - 1);
        write_text(&which, ")");
    }
    log_warning(frames->job->log, "%s: %s%s", frames->job->output, warning->text,
                writer_text(&which));
    writer_free(&which);
}

// Lists the frames of each sequence, if their numbers are not simply those of the sequences.
static void print_frame_numbers(const FrameList *frames) {
    size_t frame_count = 0;
    for (size_t i = 0; i < frames->sequences.count; i++)
        frame_count += spr_frames_of(&frames->sequences.items[i].info);
    uint32_t first = 0;
    for (size_t i = 0; frame_count > frames->sequences.count && i < frames->sequences.count; i++) {
        const wisp_sequence_info *info = &frames->sequences.items[i].info;
        const char *quote = *info->name ? "\"" : "";
        log_print(frames->job->log, "  frames %u to %u: sequence %zu%s%s%s%s", first,
                  first + spr_frames_of(info) - 1, i, *info->name ? " " : "", quote, info->name,
                  quote);
        first += spr_frames_of(info);
    }
}

// These settings have a warning of their own, or do not change the sprite in the world, or make up
// for a small difference: a rounded origin or duration, or the moment at which a loop starts.
static bool is_exempt_from_warning(const char *key) {
    static const char *const keys[] = {"scale",   "aspect", "blend",     "sequences", "origin",
                                       "origins", "fps",    "durations", "phase",     "regions"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(key, keys[i]) == 0)
            return true;
    return false;
}

static void warn_of_other_settings(const ToolJob *job, const cJSON *settings) {
    Writer keys = {0};
    size_t count = 0;
    for (const cJSON *setting = settings->child; setting; setting = setting->next)
        if (!is_exempt_from_warning(setting->string))
            write_format(&keys, "%s%s", count++ ? ", " : "", setting->string);
    if (count > 0)
        log_warning(job->log, "%s: a stock engine draws it without the setting%s %s", job->output,
                    plural(count), writer_text(&keys));
    writer_free(&keys);
}

void warn_of_stock_engines(const FrameList *frames, const cJSON *settings) {
    const ToolJob *job = frames->job;
    const Flags *flags = job->flags;
    if (job->info->scale != 1 && !flags->bake)
        log_warning(job->log,
                    "%s: a stock engine ignores the scale of %g, and draws it %.3g times as large; "
                    "--bake resamples it",
                    job->output, job->info->scale, 1 / job->info->scale);
    if (job->info->aspect != 1 && !flags->bake)
        log_warning(job->log,
                    "%s: a stock engine ignores the aspect of %g, and draws its pixels square; "
                    "--bake resamples it",
                    job->output, job->info->aspect);
    if (job->info->blend == WISP_BLEND_ADDITIVE && !flags->bake && !flags->half_life)
        log_warning(job->log,
                    "%s: this version of .spr has no additive blend, so a stock engine shows its "
                    "black; --bake turns that clear, and --half-life keeps the blend",
                    job->output);
    warn_of_other_settings(job, settings);
    if (flags->frames) {
        warn_of_sequences(frames, &SINGLE_FRAMES_WARNING);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(GROUPED_WARNINGS); i++)
        warn_of_sequences(frames, &GROUPED_WARNINGS[i]);
    print_frame_numbers(frames);
}
