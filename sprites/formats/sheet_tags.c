#include "sprites/formats/sheet_tags.h"

#include "common/allocator.h"
#include "sprites/formats/sheet_json.h"
#include "sprites/formats/tags.h"

#include <math.h>
#include <stdlib.h>

// How the frame numbers in tags and slices lead to images.
typedef struct SourceFrames {
    const FrameName *names;
    // This many images, from the first, have their source frame's number in their name. If it is 0,
    // a frame's number is its image's.
    size_t numbered;
    // An export that is split by tags, or holds only one, numbers each tag's frames from 0 and
    // names them as in "hero #walk 0.aseprite". These are the images of each such tag.
    ARRAY(ImageRange) splits;
    Index split_index; // by the tag's name
} SourceFrames;

// Aseprite's default names end in the source file's extension, and count from 0.
static bool is_default_name(const FrameName *name) {
    return text_equal_nocase(name->extension, ".aseprite") ||
           text_equal_nocase(name->extension, ".ase");
}

// Until 1.2.34, Aseprite mostly renumbered the tags when it left frames out. Other packers never
// write tags, so any in their sheets were added afterwards, and count images.
static bool tags_may_count_images(const cJSON *meta) {
    enum { FIRST_TO_COUNT_SOURCE_FRAMES = 34 };
    const char *app = sheet_text(meta, "app"), *version = sheet_text(meta, "version");
    if (*app && !text_contains_nocase(app, "aseprite") && !text_contains_nocase(app, "libresprite"))
        return true;
    return text_starts_with_nocase(version, "1.2.") &&
           strtol(version + strlen("1.2."), NULL, 10) < FIRST_TO_COUNT_SOURCE_FRAMES;
}

// Returns the value of SourceFrames.numbered. In an export that is split by layers, only the first
// layer's images count.
static size_t count_numbered_images(const cJSON *meta, const FrameNames *names) {
    const FrameName *items = names->items;
    const size_t count = frame_names_count_stem(names, 0);
    for (size_t i = 0; i < count; i++)
        if (!items[i].has_number || (i > 0 && items[i].number <= items[i - 1].number))
            return 0;
    const uint64_t first = items[0].number, last = items[count - 1].number;
    if (last == count - 1 || (count < names->count && !is_default_name(items)))
        return 0;
    double last_tagged = -1;
    const cJSON *tag;
    cJSON_ArrayForEach (tag, cJSON_GetObjectItem(meta, "frameTags"))
        last_tagged = fmax(last_tagged, sheet_number(tag, "to", -1));
    if (last_tagged >= 0 && last_tagged < (double)first && !is_default_name(items))
        return 0;
    if (last_tagged >= (double)names->count)
        return count;
    // Names of the artist's own pattern that have no gap may simply count from 1.
    const bool has_gap = last - first >= count;
    return !tags_may_count_images(meta) && (has_gap || is_default_name(items)) ? count : 0;
}

static bool find_splits(SourceFrames *frames, const FrameNames *names) {
    for (size_t start = 0, count; start < names->count; start += count) {
        const FrameName *name = &names->items[start];
        // The name of a tag's only frame has no number, but the tag's own name may end in one.
        const bool is_numbered = name->has_number && name->text[name->stem_length] == ' ';
        const char *end = is_numbered ? name->text + name->stem_length : name->extension;
        const char *mark = strstr(name->text, " #");
        if (!mark || mark + 2 > end) {
            frames->splits.count = 0;
            return true;
        }
        count = is_numbered ? frame_names_count_stem(names, start) : 1;
        const Hash key = hash_bytes_nocase((Hash){0}, mark + 2, (size_t)(end - mark - 2));
        if (index_find(&frames->split_index, key) == INDEX_NONE &&
            !(index_push(&frames->split_index, key) &&
              ARRAY_PUSH(frames->splits, (ImageRange){(uint32_t)start, (uint32_t)count})))
            return false;
    }
    return true;
}

// Returns the first image that shows this source frame or a later one.
static uint32_t first_image_from(const SourceFrames *frames, uint64_t frame) {
    size_t low = 0, high = frames->numbered;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (frames->names[middle].number < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return (uint32_t)(frames->numbered > 0 ? low : frame);
}

static ImageRange images_of_tag(const SourceFrames *frames, const Tag *tag) {
    if (frames->splits.count > 0) {
        const size_t split = index_find(&frames->split_index, name_key(tag->name));
        return split == INDEX_NONE ? (ImageRange){0} : frames->splits.items[split];
    }
    const uint32_t first = first_image_from(frames, tag->from);
    return (ImageRange){first, first_image_from(frames, tag->to + 1ULL) - first};
}

// A tag that has no image left stays, so that later tags keep their numbers.
static void renumber_tag(Decoding *decoding, const SourceFrames *frames, Tag *tag) {
    if ((frames->numbered == 0 && frames->splits.count == 0) || tag->from > tag->to ||
        tag->to == UINT32_MAX)
        return;
    const ImageRange images = images_of_tag(frames, tag);
    tag->from = MIN(images.first, (uint32_t)decoding->sprite->images.count - 1);
    tag->to = tag->from + MAX(images.count, 1) - 1;
    if (images.count == 0)
        report_warn(decoding->report,
                    "the export left out every frame of tag \"%s\", so it shows image %u",
                    tag->name, tag->from);
}

static bool add_tag(Decoding *decoding, const SourceFrames *frames, const cJSON *json) {
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    Tag tag = {.name = sheet_text(json, "name"),
               .from = (uint32_t)(int32_t)sheet_number(json, "from", -1),
               .to = (uint32_t)(int32_t)sheet_number(json, "to", -1),
               .repeat = (uint32_t)fmax(sheet_number(json, "repeat", 0), 0)};
    const char *direction = sheet_text(json, "direction");
    while (*direction && !text_equal_nocase(direction, directions[tag.direction])) {
        if (++tag.direction == COUNT_OF(directions)) {
            report_warn(decoding->report, "tag \"%s\" has the unknown direction \"%s\"", tag.name,
                        direction);
            tag.direction = WISP_PLAY_FORWARD;
            break;
        }
    }
    renumber_tag(decoding, frames, &tag);
    return decoding_add_tag(decoding, tag);
}

static bool add_slice(Decoding *decoding, const SourceFrames *frames, const cJSON *slice) {
    SliceKeys keys = {0};
    bool has_memory = true;
    const cJSON *json;
    cJSON_ArrayForEach (json, cJSON_GetObjectItem(slice, "keys")) {
        const cJSON *pivot = cJSON_GetObjectItem(json, "pivot");
        const SliceKey key = {
            first_image_from(frames, (uint64_t)fmax(sheet_number(json, "frame", 0), 0)),
            sheet_rect(json, "bounds", (wisp_rect){0}),
            pivot != NULL,
            {sheet_number(pivot, "x", 0), sheet_number(pivot, "y", 0)}};
        // A key whose frames were all left out applies to no image.
        if (frames->numbered > 0 && keys.count > 0 && keys.items[keys.count - 1].frame == key.frame)
            keys.count--;
        has_memory = has_memory && ARRAY_PUSH(keys, key);
    }
    const bool added = has_memory ? decoding_add_slice(decoding, sheet_text(slice, "name"), &keys)
                                  : report_no_memory(decoding->report);
    memory_free(keys.items);
    return added;
}

// A " #" may also be part of the source file's own name.
static bool has_split_tag(const SourceFrames *frames, const cJSON *tags) {
    const cJSON *tag;
    cJSON_ArrayForEach (tag, tags)
        if (index_find(&frames->split_index, name_key(sheet_text(tag, "name"))) != INDEX_NONE)
            return true;
    return false;
}

bool sheet_add_tags(Decoding *decoding, const cJSON *meta, const FrameNames *names) {
    const cJSON *tags = cJSON_GetObjectItem(meta, "frameTags"), *item;
    SourceFrames frames = {names->items, .numbered = count_numbered_images(meta, names)};
    bool is_added = find_splits(&frames, names) || report_no_memory(decoding->report);
    if (!has_split_tag(&frames, tags))
        frames.splits.count = 0;
    cJSON_ArrayForEach (item, tags)
        is_added = is_added && add_tag(decoding, &frames, item);
    cJSON_ArrayForEach (item, cJSON_GetObjectItem(meta, "slices"))
        is_added = is_added && add_slice(decoding, &frames, item);
    memory_free(frames.splits.items);
    index_free(&frames.split_index);
    return is_added;
}
