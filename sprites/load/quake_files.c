#include "sprites/load/quake_files.h"

#include "common/allocator.h"
#include "sprites/formats/sp2.h"
#include "sprites/formats/spr.h"
#include "sprites/formats/spr_replacements.h"
#include "sprites/load/listing.h"

#include <stdio.h>

// Without a listing, the search for replacements ends after this many images in a row have none.
enum { MAX_IMAGES_WITHOUT_REPLACEMENT = 256 };

typedef struct PictureName {
    char text[SP2_NAME_BYTES + sizeof ".png"];
} PictureName;

// Tries the picture's name with each extension, and leaves the last one tried in *found. As in
// source ports, a picture in full colour outranks the PCX that a frame names.
static bool fetch_any_extension(const Fetcher *fetcher, const char *sprite, const char *picture,
                                PictureName *found, wisp_file *file, Report *report) {
    const char *dot = strrchr(text_base_name(picture), '.');
    const int stem = (int)(dot ? (size_t)(dot - picture) : strlen(picture));
    const char *own = picture + stem;
    const bool is_pcx = text_equal_nocase(own, ".pcx");
    const char *const extensions[] = {is_pcx ? NULL : own, ".png", ".tga", ".jpg",
                                      is_pcx ? own : ".pcx"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (!extensions[i] || !*extensions[i])
            continue;
        snprintf(found->text, sizeof found->text, "%.*s%s", stem, picture, extensions[i]);
        *report = (Report){0};
        if (fetch_referenced(fetcher, sprite, found->text, file, report))
            return true;
        if (report->status != WISP_ERROR_NOT_FOUND)
            return false;
    }
    return false;
}

// The sprite may have been taken out of its game with its pictures, so these are also looked for
// without their folders.
static bool read_sp2_picture(const Fetcher *fetcher, uint32_t frame, const char *picture,
                             Members *members, Report *report) {
    const char *base_name = text_base_name(picture);
    PictureName found;
    wisp_file file;
    Report in_game = {0}, beside = {.status = WISP_ERROR_NOT_FOUND};
    if (fetch_any_extension(fetcher, report->file, picture, &found, &file, &in_game) ||
        (in_game.status == WISP_ERROR_NOT_FOUND && base_name != picture &&
         fetch_any_extension(fetcher, report->file, base_name, &found, &file, &beside)))
        return fetch_keep(fetcher, &file, found.text, members, report);
    const Report *fault = beside.status == WISP_ERROR_NOT_FOUND ? &in_game : &beside;
    return report_fail(report, fault->status, "the picture of frame %u, \"%s\": %.200s", frame,
                       fault->status == WISP_ERROR_NOT_FOUND ? picture : found.text, fault->cause);
}

bool read_sp2_pictures(const Fetcher *fetcher, Members *members, Report *report) {
    uint32_t count = 0;
    bool is_read = sp2_check(members_get(members, 0).data, &count, report);
    for (uint32_t i = 0; is_read && i < count; i++) {
        const Sp2Frame frame = sp2_frame(members_get(members, 0).data, i);
        is_read = read_sp2_picture(fetcher, i, frame.picture, members, report);
    }
    return is_read;
}

typedef struct ReplacementSearch {
    const Fetcher *fetcher;
    Members *members;
    Report *skipped, *report;
} ReplacementSearch;

// Takes ownership of the name, which may be the null of a failed allocation. A missing file is
// passed over.
static bool read_replacement(const ReplacementSearch *search, char *name) {
    if (!name)
        return report_no_memory(search->report);
    wisp_file file;
    Report trial = {0};
    bool is_read = true;
    if (fetch(search->fetcher, name, MAX_FILE_BYTES, &file, &trial))
        is_read = fetch_keep(search->fetcher, &file, text_base_name(name), search->members,
                             search->report);
    else if (trial.status == WISP_ERROR_MEMORY)
        is_read = report_no_memory(search->report);
    else if (trial.status != WISP_ERROR_NOT_FOUND)
        report_warn(search->skipped, "in %.120s: %.200s", text_base_name(name), trial.cause);
    memory_free(name);
    return is_read;
}

static bool is_replacement_for(const char *entry, const char *sprite) {
    ReplacementName name;
    return text_starts_with_nocase(entry, sprite) && replacement_name_parse(entry, &name) &&
           name.sprite_length == strlen(sprite);
}

// The listing is sorted, which puts a PNG before a TGA. *is_listed tells whether the host gave one.
static bool read_listed_replacements(const ReplacementSearch *search, bool *is_listed) {
    const char *sprite = search->report->file, *base_name = text_base_name(sprite);
    char *folder = text_format("%.*s", (int)(base_name - sprite), sprite);
    Listing listing = {0};
    Report trial = {0};
    *is_listed =
        folder && fetch_listing(search->fetcher, folder,
                                (EntryFilter){is_replacement_for, base_name}, &listing, &trial);
    bool is_read =
        (folder && trial.status != WISP_ERROR_MEMORY) || report_no_memory(search->report);
    for (size_t i = 0; is_read && i < listing.count; i++)
        is_read = read_replacement(search, text_format("%s%s", folder, listing.items[i]));
    listing_free(&listing);
    memory_free(folder);
    return is_read;
}

static bool try_names_of_image(const ReplacementSearch *search, size_t frame, uint32_t image,
                               bool is_in_group) {
    const char *sprite = search->report->file;
    const size_t earlier = search->members->list.count;
    for (const char *const *extension = REPLACEMENT_EXTENSIONS;
         *extension && search->members->list.count == earlier; extension++) {
        char *name = is_in_group ? text_format("%s_%zu_%u%s", sprite, frame, image, *extension)
                                 : text_format("%s_%zu%s", sprite, frame, *extension);
        if (!read_replacement(search, name))
            return false;
    }
    return true;
}

static bool try_replacement_names(const ReplacementSearch *search) {
    SprFrameSizes sizes = {0};
    bool is_read = spr_list_frames(members_get(search->members, 0).data, &sizes, search->report);
    uint32_t misses = 0;
    for (size_t frame = 0; frame < sizes.count; frame++) {
        const uint32_t size = sizes.items[frame];
        for (uint32_t i = 0; is_read && i < size && misses < MAX_IMAGES_WITHOUT_REPLACEMENT; i++) {
            const size_t earlier = search->members->list.count;
            is_read = try_names_of_image(search, frame, i, size > 1);
            misses = search->members->list.count > earlier ? 0 : misses + 1;
        }
    }
    memory_free(sizes.items);
    return is_read;
}

bool read_spr_replacements(const Fetcher *fetcher, Members *members, Report *skipped,
                           Report *report) {
    // Without the extension, fire_1.png would be taken for a replacement for a file named fire.
    if (!text_contains_nocase(text_base_name(report->file), ".spr"))
        return true;
    const ReplacementSearch search = {fetcher, members, skipped, report};
    bool is_listed = false;
    return (!fetch_can_list(fetcher) || read_listed_replacements(&search, &is_listed)) &&
           (is_listed || try_replacement_names(&search));
}
