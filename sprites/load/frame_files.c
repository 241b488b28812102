#include "sprites/load/frame_files.h"

#include "common/allocator.h"
#include "sprites/formats/frame_names.h"
#include "sprites/formats/frames.h"
#include "sprites/formats/table.h"
#include "sprites/formats/unsupported.h"
#include "sprites/load/mod_files.h"
#include "sprites/load/pattern.h"

static bool has_number(const char *name) {
    return frame_name_split(text_base_name(name), 0).has_number;
}

bool is_frame_file(const char *name) {
    return frame_extension_rank(name) > 0 && has_number(name);
}

static bool is_picture_or_folder(const char *entry, const char *argument) {
    (void)argument;
    return is_folder_entry(entry) || frame_extension_rank(entry) > 0 ||
           *sprite_lump_name(entry).text;
}

bool list_pictures(const Fetcher *fetcher, const char *folder, Listing *pictures, Report *report) {
    return fetch_tree(fetcher, folder, (EntryFilter){.accepts = is_picture_or_folder}, pictures,
                      report);
}

// Of several files with one number, the first in sorted order is kept. FrameName.image breaks such
// ties, so it holds the rank of the extension above the file's place in the listing.
static uint32_t tie_breaker(const char *file, size_t position) {
    enum { POSITION_BITS = 24 };
    return frame_extension_rank(file) << POSITION_BITS | (uint32_t)position;
}

static size_t folder_length(const FrameName *frame) {
    return (size_t)(text_base_name(frame->text) - frame->text);
}

static Hash folder_key(const FrameName *frame) {
    return hash_bytes_nocase((Hash){0}, frame->text, folder_length(frame));
}

// A subfolder whose frames all have one stem gives its own name to their sequence, so
// walk/hero_1.png is in "walk". The frames must be sorted, and need sorting again afterwards.
static bool name_after_subfolders(FrameNames *frames, Report *report) {
    Index stems = {0}; // has a folder's key once for each stem in it
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < frames->count; i += frame_names_count_stem(frames, i))
        has_memory = index_push(&stems, folder_key(&frames->items[i]));
    for (size_t i = 0; has_memory && i < frames->count; i++) {
        FrameName *frame = &frames->items[i];
        const size_t stem = index_find(&stems, folder_key(frame));
        if (folder_length(frame) > 0 && stem != INDEX_NONE &&
            index_find_next(&stems, stem) == INDEX_NONE)
            frame->stem_length = folder_length(frame) - 1;
    }
    index_free(&stems);
    return has_memory || report_no_memory(report);
}

static void drop_repeated_numbers(FrameNames *frames, Report *report) {
    size_t kept = 0;
    for (size_t start = 0, end; start < frames->count; start = end) {
        end = start + frame_names_count_stem(frames, start);
        for (size_t i = start; i < end; i++) {
            if (i > start && frames->items[i].number == frames->items[kept - 1].number)
                report_warn(report, "%.200s is left out, because %.200s has the same number",
                            frames->items[i].text, frames->items[kept - 1].text);
            else
                frames->items[kept++] = frames->items[i];
        }
    }
    frames->count = kept;
}

static bool add_sequence_table(const FrameNames *frames, Members *members, Report *report) {
    Writer table = {0};
    for (size_t i = 0, count; i < frames->count; i += count) {
        count = frame_names_count_stem(frames, i);
        frames_write_sequence(&table, frames->items[i].text, frames->items[i].stem_length, count);
    }
    const bool is_added =
        table.failed ? report_no_memory(report)
                     : members_add(members, "", reader_over(table.data, table.size), report);
    writer_free(&table);
    return is_added;
}

// The frames are sorted, and there is at least one.
static bool read_frames(const Fetcher *fetcher, const char *folder, FrameNames *frames,
                        Members *members, Report *report) {
    drop_repeated_numbers(frames, report);
    if (frames->count > MAX_IMAGES)
        return report_fail(report, WISP_ERROR_LIMIT, "over the limit of %d images", MAX_IMAGES);
    members->are_numbered_frames = true;
    bool is_read = add_sequence_table(frames, members, report);
    for (size_t i = 0; is_read && i < frames->count; i++) {
        const char *file = frames->items[i].text;
        wisp_file bytes;
        is_read = fetch_in_folder(fetcher, folder, file, "frame", &bytes, report) &&
                  fetch_keep(fetcher, &bytes, file, members, report);
    }
    return is_read;
}

static bool is_numbered_file(const char *entry, const char *argument) {
    (void)argument;
    return !is_folder_entry(entry) && has_number(entry);
}

// The folder may hold frames in a format that wisp does not read, such as a render in OpenEXR.
static bool fail_for_lack_of_frames(const Fetcher *fetcher, const char *folder, Report *report) {
    Listing others = {0};
    if (!fetch_listing(fetcher, folder, (EntryFilter){.accepts = is_numbered_file}, &others,
                       report))
        return false;
    Report why = {.cause = "wisp reads no frames of that kind; save them as PNG"};
    if (others.count > 0) {
        explain_unsupported(&(Reader){0}, others.items[0], &why);
        report_fail(report, WISP_ERROR_FORMAT, "frame %.100s: %.400s", others.items[0], why.cause);
    } else {
        report_fail(report, WISP_ERROR_FORMAT,
                    "the folder holds no numbered frames, such as walk_1.png");
    }
    listing_free(&others);
    return false;
}

static bool pick_numbered(const Listing *pictures, FrameNames *frames, Report *report) {
    for (size_t i = 0; i < pictures->count; i++) {
        const char *file = pictures->items[i];
        if (frame_extension_rank(file) == 0)
            continue;
        if (!has_number(file))
            report_warn(report, "%.200s is left out, because its name does not end in a number",
                        file);
        else if (!ARRAY_PUSH(*frames, frame_name_split(file, tie_breaker(file, i))))
            return report_no_memory(report);
    }
    return true;
}

static bool order_folder(FrameNames *frames, Report *report) {
    frame_names_sort(frames);
    const bool is_named = name_after_subfolders(frames, report);
    frame_names_sort(frames);
    return is_named;
}

static bool gather_folder(const Fetcher *fetcher, const char *folder, Members *members,
                          Report *report) {
    Listing pictures = {0};
    FrameNames frames = {0};
    bool is_read = list_pictures(fetcher, folder, &pictures, report) &&
                   pick_numbered(&pictures, &frames, report);
    if (is_read && are_doom_lumps(folder, &pictures))
        is_read = report_fail(report, WISP_ERROR_FORMAT,
                              "the folder holds Doom sprites; name one, as in %.*s:TROO",
                              (int)MIN(strlen(folder) - 1, 200), folder);
    else if (is_read && frames.count == 0)
        is_read = fail_for_lack_of_frames(fetcher, folder, report);
    is_read = is_read && order_folder(&frames, report) &&
              read_frames(fetcher, folder, &frames, members, report);
    memory_free(frames.items);
    listing_free(&pictures);
    return is_read;
}

// A pattern's frames have no stem, and so form one sequence without a name.
static bool order_pattern(const char *pattern, const Listing *files, FrameNames *frames,
                          Report *report) {
    for (size_t i = 0; i < files->count; i++) {
        const char *file = files->items[i];
        FrameName frame = {.text = file, .has_number = true, .image = tie_breaker(file, i)};
        pattern_match(text_base_name(pattern), file, &frame.number);
        if (!ARRAY_PUSH(*frames, frame))
            return report_no_memory(report);
    }
    if (frames->count == 0)
        return report_fail(report, WISP_ERROR_NOT_FOUND,
                           "file not found, and no numbered file fits it as a pattern");
    frame_names_sort(frames);
    return true;
}

static bool gather_pattern(const Fetcher *fetcher, const char *pattern, Members *members,
                           Report *report) {
    char *folder = folder_of(pattern);
    if (!folder)
        return report_no_memory(report);
    Listing files = {0};
    FrameNames frames = {0};
    const bool is_read = pattern_find_files(fetcher, pattern, &files, report) &&
                         order_pattern(pattern, &files, &frames, report) &&
                         read_frames(fetcher, folder, &frames, members, report);
    memory_free(frames.items);
    listing_free(&files);
    memory_free(folder);
    return is_read;
}

// A folder may have # in its name, so that is tried first.
bool frames_gather(const Fetcher *fetcher, const char *name, const Report *as_file,
                   Members *members, Report *report) {
    report_fail(report, as_file->status, "%s", as_file->cause);
    if (may_be_folder(name, as_file->status)) {
        char *folder = as_folder(name);
        *report = (Report){.file = report->file};
        const bool is_read =
            folder ? gather_folder(fetcher, folder, members, report) : report_no_memory(report);
        memory_free(folder);
        if (is_read || members->list.count > 0)
            return is_read;
        fail_as_file_or_folder(fetcher, as_file, report);
    }
    if (report->status != WISP_ERROR_NOT_FOUND || !is_pattern(name))
        return false;
    report->status = WISP_OK;
    return gather_pattern(fetcher, name, members, report);
}
