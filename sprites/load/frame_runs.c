#include "sprites/load/frame_runs.h"

#include "common/allocator.h"
#include "sprites/formats/decoders.h"
#include "sprites/formats/table.h"
#include "sprites/load/frame_files.h"
#include "sprites/load/mod_files.h"
#include "sprites/load/pattern.h"

enum {
    MANY_FRAMES = 6,       // so many files are an animation whatever their sizes
    LONGEST_MEAN_STEP = 10 // between numbers; a render may skip frames, but only a few
};

// What a look at one file tells. It is zeroed for a file that is broken or half written.
typedef struct PictureFacts {
    uint32_t width, height;
    bool is_animated;
} PictureFacts;

bool find_frame_runs(const Listing *files, FrameNames *frames, Report *report) {
    for (size_t i = 0; i < files->count; i++)
        if (is_frame_file(files->items[i]) &&
            !ARRAY_PUSH(*frames, frame_name_split(files->items[i], (uint32_t)i)))
            return report_no_memory(report);
    if (frames->count > 0)
        frame_names_sort(frames);
    return true;
}

// An animated PNG counts its frames in a chunk that precedes the image data.
static PictureFacts read_png_facts(Reader file) {
    enum { SIGNATURE_BYTES = 8, TYPE_BYTES = 4, CHECKSUM_BYTES = 4 };
    PictureFacts facts = {0};
    read_bytes(&file, SIGNATURE_BYTES);
    while (!file.failed && !reader_has(&file, file.position + sizeof(uint32_t), "IDAT")) {
        const size_t length = read_u32_be(&file);
        Reader chunk = read_part(&file, TYPE_BYTES + length + CHECKSUM_BYTES);
        read_bytes(&chunk, TYPE_BYTES);
        const uint32_t first = read_u32_be(&chunk), second = read_u32_be(&chunk);
        if (reader_has(&chunk, 0, "IHDR"))
            facts = (PictureFacts){.width = first, .height = second};
        facts.is_animated |= reader_has(&chunk, 0, "acTL") && first > 1;
    }
    return facts;
}

static PictureFacts decode_facts(Reader file, const char *name, Report *trial) {
    const Format *format = format_recognize(&file, name, trial);
    Sprite *sprite = sprite_create();
    PictureFacts facts = {0};
    if (!sprite)
        report_no_memory(trial);
    else if (format && format_can_be_sheet(format) &&
             format_decode(format, &(Decoding){.file = file, .sprite = sprite, .report = trial}))
        facts =
            (PictureFacts){(uint32_t)sprite->images.items[0].info.width,
                           (uint32_t)sprite->images.items[0].info.height, sprite->images.count > 1};
    sprite_release(sprite);
    return facts;
}

static PictureFacts read_facts(const Fetcher *fetcher, const char *folder, const char *name,
                               Report *report) {
    Report trial = {.file = name};
    PictureFacts facts = {0};
    wisp_file file;
    if (fetch_in_folder(fetcher, folder, name, "frame", &file, &trial)) {
        const Reader bytes = file_reader(&file);
        facts = recognize_png(&bytes) ? read_png_facts(bytes) : decode_facts(bytes, name, &trial);
        fetch_release(fetcher, &file);
    }
    warnings_free(&trial.warnings);
    if (trial.status == WISP_ERROR_MEMORY)
        report_no_memory(report);
    return facts;
}

// The digits of a frame's number, within its name.
typedef struct DigitSpan {
    const char *start;
    size_t length;
} DigitSpan;

static DigitSpan find_digits(const FrameName *frame) {
    const char *start = frame->text + frame->stem_length;
    start += strcspn(start, "0123456789");
    return (DigitSpan){start, strspn(start, "0123456789")};
}

// Programs pad numbers, and only frames are named by their number alone.
static bool is_named_like_frames(FrameRun run) {
    const DigitSpan digits = find_digits(&run.frames[0]);
    return run.count >= MANY_FRAMES || (digits.length > 1 && *digits.start == '0') ||
           digits.start == text_base_name(run.frames[0].text);
}

bool run_is_animation(const Fetcher *fetcher, FrameRun run, Report *report) {
    const uint64_t span = run.frames[run.count - 1].number - run.frames[0].number;
    if (span == 0 || span > LONGEST_MEAN_STEP * (run.count - 1))
        return false;
    const PictureFacts first = read_facts(fetcher, run.folder, run.frames[0].text, report);
    const PictureFacts second = read_facts(fetcher, run.folder, run.frames[1].text, report);
    const bool sizes_differ = first.width > 0 && second.width > 0 &&
                              (first.width != second.width || first.height != second.height);
    return !first.is_animated && !second.is_animated &&
           (!sizes_differ || is_named_like_frames(run));
}

// If the entry is the settings file of a pattern that the frame fits, returns that pattern.
static char *pattern_of_settings(const char *entry, const char *frame, bool *lacks_memory) {
    if (!text_ends_with_nocase(entry, ".json") || !is_pattern(entry))
        return NULL;
    char *pattern = text_format("%.*s", (int)(strlen(entry) - strlen(".json")), entry);
    *lacks_memory |= !pattern;
    if (pattern && pattern_match(pattern, frame, &(uint64_t){0}))
        return pattern;
    memory_free(pattern);
    return NULL;
}

// The pattern has four marks whatever the padding, so that its name lasts as frames are added.
char *run_pattern(FrameRun run, const Listing *entries) {
    const FrameName *first = &run.frames[0];
    bool lacks_memory = false;
    for (size_t i = 0; i < entries->count; i++) {
        char *spelling = pattern_of_settings(entries->items[i], first->text, &lacks_memory);
        char *name = spelling ? text_format("%s%s", run.folder, spelling) : NULL;
        const bool is_decided = spelling || lacks_memory;
        memory_free(spelling);
        if (is_decided)
            return name;
    }
    const DigitSpan digits = find_digits(first);
    const int before = (int)(digits.start - first->text);
    const bool follows_mark = before > 0 && digits.start[-1] == '#';
    return text_format("%s%.*s%s%s", run.folder, before, first->text, follows_mark ? "%d" : "####",
                       digits.start + digits.length);
}

// The frames may well lie beside the Aseprite file that they were exported from.
static bool is_art_or_folder(const char *entry, const char *argument) {
    (void)argument;
    const wisp_name_kind kind = wisp_classify_name(entry);
    const bool is_source =
        text_ends_with_nocase(entry, ".aseprite") || text_ends_with_nocase(entry, ".ase");
    return is_folder_entry(entry) ||
           ((kind == WISP_NAME_SPRITE || kind == WISP_NAME_COLLECTION) && !is_source);
}

// A run of one file may be a pose, such as hurt_1.png beside the frames of a walk.
static bool are_all_animations(const Fetcher *fetcher, const char *folder, const FrameNames *frames,
                               Report *report) {
    bool has_animation = false;
    for (size_t i = 0, count; i < frames->count; i += count) {
        count = frame_names_count_stem(frames, i);
        if (count > 1 &&
            !run_is_animation(fetcher, (FrameRun){folder, &frames->items[i], count}, report))
            return false;
        has_animation |= count > 1;
    }
    return has_animation;
}

bool folder_is_animation(const Fetcher *fetcher, const char *folder, Report *report) {
    Listing art = {0};
    FrameNames frames = {0};
    Report trial = {0};
    const bool is_animation =
        fetch_tree(fetcher, folder, (EntryFilter){.accepts = is_art_or_folder}, &art, &trial) &&
        find_frame_runs(&art, &frames, &trial) && frames.count == art.count &&
        !are_doom_lumps(folder, &art) && are_all_animations(fetcher, folder, &frames, &trial);
    if (trial.status == WISP_ERROR_MEMORY)
        report_no_memory(report);
    memory_free(frames.items);
    listing_free(&art);
    return is_animation;
}
