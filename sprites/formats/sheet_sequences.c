#include "sprites/formats/sheet_sequences.h"

#include "common/allocator.h"

#include <stdio.h>

static Sequence *add_blank(Decoding *decoding, const char *name, size_t steps) {
    const wisp_sequence_info info = {
        .name = name, .repeat = decoding->sprite->repeat, .rotations = 1, .steps = (uint32_t)steps};
    return sequences_add_blank(&decoding->sprite->sequences, &info, decoding->report);
}

static bool add_frames(Decoding *decoding, const char *name, const FrameName *frames,
                       size_t count) {
    Sequence *sequence = add_blank(decoding, name, count);
    for (size_t step = 0; sequence && step < count; step++)
        sequence_set_image(sequence, step, frames[step].image);
    return sequence != NULL;
}

// A sheet whose names hold no numbers says nothing about order, and keeps that of its file.
static bool add_whole_sheet(Decoding *decoding, FrameNames *names) {
    size_t with_digits = 0;
    for (size_t i = 0; i < names->count; i++)
        with_digits += strpbrk(names->items[i].text, "0123456789") != NULL;
    if (with_digits > 1)
        frame_names_sort(names);
    return add_frames(decoding, "", names->items, names->count);
}

// The names are sorted, so a stem's frames stand together, with those that have a number last.
static bool add_stems(Decoding *decoding, const FrameNames *names) {
    ARRAY(ImageRange) stems = {0}; // ranges of the names
    bool is_added = true;
    for (size_t start = 0, end; is_added && start < names->count; start = end) {
        end = start + frame_names_count_stem(names, start);
        while (start < end && !names->items[start].has_number)
            start++;
        is_added = start == end ||
                   ARRAY_PUSH(stems, (ImageRange){(uint32_t)start, (uint32_t)(end - start)}) ||
                   report_no_memory(decoding->report);
    }
    for (size_t i = 0; is_added && stems.count > 1 && i < stems.count; i++) {
        const FrameName *first = &names->items[stems.items[i].first];
        char *stem = text_format("%.*s", (int)first->stem_length, first->text);
        is_added = stem ? add_frames(decoding, stem, first, stems.items[i].count)
                        : report_no_memory(decoding->report);
        memory_free(stem);
    }
    memory_free(stems.items);
    return is_added;
}

// `images` finds an image by its exact name. A frame that is called "3" may be listed as 3.
static size_t find_listed_frame(const Index *images, const cJSON *item) {
    char digits[16];
    if (cJSON_IsNumber(item))
        snprintf(digits, sizeof digits, "%d", item->valueint);
    const char *name = cJSON_IsNumber(item) ? digits : cJSON_GetStringValue(item);
    return name ? index_find(images, exact_name_key(name)) : INDEX_NONE;
}

// Returns how many of the animation's frames the sheet has, and warns if that is not all of them.
static size_t count_steps(const cJSON *animation, const Index *images, Report *report) {
    size_t found = 0, listed = 0;
    const cJSON *item, *missing = NULL;
    cJSON_ArrayForEach (item, animation) {
        const bool is_found = find_listed_frame(images, item) != INDEX_NONE;
        missing = missing || is_found ? missing : item;
        found += is_found;
        listed++;
    }
    if (!cJSON_IsArray(animation) || listed == 0 || (missing && !cJSON_IsString(missing)))
        report_warn(report, "animation \"%.60s\" must be a list of the names of frames",
                    animation->string);
    else if (missing)
        report_warn(report,
                    "animation \"%.60s\" lacks %zu of its %zu frames: the sheet has no \"%.80s\"",
                    animation->string, listed - found, listed, missing->valuestring);
    return cJSON_IsArray(animation) ? found : 0;
}

static bool add_animation(Decoding *decoding, const cJSON *animation, const Index *images) {
    const size_t steps = count_steps(animation, images, decoding->report);
    if (steps == 0)
        return true;
    Sequence *sequence = add_blank(decoding, animation->string, steps);
    size_t step = 0;
    for (const cJSON *item = animation->child; sequence && item; item = item->next) {
        const size_t image = find_listed_frame(images, item);
        if (image != INDEX_NONE)
            sequence_set_image(sequence, step++, (uint32_t)image);
    }
    return sequence != NULL;
}

// `seen` holds the names so far, because some packers repeat all animations in every related pack.
static bool add_page_animations(Decoding *decoding, const cJSON *animations, const Index *images,
                                Index *seen) {
    if (!cJSON_IsObject(animations)) {
        if (animations->child || !(cJSON_IsArray(animations) || cJSON_IsNull(animations)))
            report_warn(decoding->report,
                        "\"animations\" must give each animation's name a list of frames");
        return true;
    }
    for (const cJSON *animation = animations->child; animation; animation = animation->next) {
        const Hash key = exact_name_key(animation->string);
        if (index_find(seen, key) != INDEX_NONE)
            continue;
        if (!index_push(seen, key))
            return report_no_memory(decoding->report);
        if (!add_animation(decoding, animation, images))
            return false;
    }
    return true;
}

static bool index_images(const Sprite *sprite, Index *images, Report *report) {
    for (size_t i = images->links.count; i < sprite->images.count; i++) {
        const char *name = sprite->images.items[i].name;
        if (!index_push(images, exact_name_key(name ? name : "")))
            return report_no_memory(report);
    }
    return true;
}

static bool add_animations(Decoding *decoding, const SheetPages *pages) {
    Index images = {0}, seen = {0};
    bool is_added = true;
    for (size_t i = 0; is_added && i < pages->count; i++)
        is_added = !pages->items[i].animations ||
                   (index_images(decoding->sprite, &images, decoding->report) &&
                    add_page_animations(decoding, pages->items[i].animations, &images, &seen));
    index_free(&images);
    index_free(&seen);
    return is_added;
}

bool sheet_add_sequences(Decoding *decoding, const SheetPages *pages, FrameNames *names) {
    const Sequences *sequences = &decoding->sprite->sequences;
    if (sequences->count > 0)
        return add_animations(decoding, pages);
    return add_whole_sheet(decoding, names) && add_animations(decoding, pages) &&
           (sequences->count > 1 || add_stems(decoding, names));
}
