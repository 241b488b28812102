#include "sprites/settings/sequences.h"

#include "sprites/data/names.h"
#include "sprites/settings/known_names.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ROTATIONS = 360, MAX_VIEWS = MAX_ROTATIONS / 2 };

// The file's own sequences, which the setting refers to by name.
typedef struct FileTags {
    const Sequences *sequences;
    KnownNames names;
} FileTags;

typedef struct SequenceDraft {
    Sequence sequence;
    uint32_t last_image;
    FileTags *tags;
    ImageRange views[MAX_VIEWS]; // the range of each tag in `views`
    uint32_t view_count;
    const char *letters; // borrowed from the JSON; each letter is the name of a tag
    const cJSON *images; // borrowed; a list of valid image numbers, or null
} SequenceDraft;

static wisp_sequence_info *info_of(void *draft) {
    return &((SequenceDraft *)draft)->sequence.info;
}

static void read_name(const Value *value, void *draft) {
    if (cJSON_IsString(value->json))
        info_of(draft)->name = value->json->valuestring;
    else
        value_reject(value, "a string");
}

static void read_from(const Value *value, void *draft) {
    value_whole(value, 0, ((SequenceDraft *)draft)->last_image, &info_of(draft)->from);
}

static void read_to(const Value *value, void *draft) {
    value_whole(value, 0, ((SequenceDraft *)draft)->last_image, &info_of(draft)->to);
}

static void read_images(const Value *value, void *target) {
    SequenceDraft *draft = target;
    const int count = cJSON_IsArray(value->json) ? cJSON_GetArraySize(value->json) : 0;
    if (count < 1 || count > MAX_IMAGES) {
        value_reject(value, "a list of 1 to %d image numbers", MAX_IMAGES);
        return;
    }
    size_t index = 0;
    for (const cJSON *json = value->json->child; json; json = json->next) {
        const Value item = value_item(value, json, index++);
        uint32_t number;
        if (!value_whole(&item, 0, draft->last_image, &number))
            return;
    }
    draft->images = value->json;
}

static void read_direction(const Value *value, void *draft) {
    const int choice = value_choice(value, DIRECTION_NAMES);
    if (choice >= 0)
        info_of(draft)->direction = (wisp_direction)choice;
}

static void read_repeat(const Value *value, void *draft) {
    Sequence *sequence = &((SequenceDraft *)draft)->sequence;
    sequence->has_own_repeat |= value_whole(value, 0, INT32_MAX, &sequence->info.repeat);
}

static void read_fps(const Value *value, void *draft) {
    value_positive(value, &info_of(draft)->fps);
}

static void read_rotations(const Value *value, void *draft) {
    value_whole(value, 1, MAX_ROTATIONS, &info_of(draft)->rotations);
}

static void read_mirror(const Value *value, void *draft) {
    value_bool(value, &info_of(draft)->mirror);
}

static const Sequence *tag_named(const FileTags *tags, const char *name) {
    const size_t position = name && *name ? known_names_find(&tags->names, name) : INDEX_NONE;
    return position == INDEX_NONE ? NULL : &tags->sequences->items[position];
}

// Returns the tag that the value names. If there is none, it warns and returns null.
static const Sequence *expect_tag(const Value *value, FileTags *tags) {
    const char *name = cJSON_GetStringValue(value->json);
    const Sequence *tag = tag_named(tags, name);
    const char *nearest = !tag && name ? known_names_suggest(&tags->names, name) : NULL;
    if (nearest)
        value_reject(value, "one of the file's tags, not \"%.50s\" (did you mean \"%s\"?)", name,
                     nearest);
    else if (!tag)
        value_reject(value, "one of the file's tags, not \"%.50s\"", name ? name : "");
    return tag;
}

static void read_tag(const Value *value, void *draft) {
    const Sequence *tag = expect_tag(value, ((SequenceDraft *)draft)->tags);
    if (tag)
        *info_of(draft) = tag->info;
}

static void read_views(const Value *value, void *target) {
    SequenceDraft *draft = target;
    const int count = cJSON_IsArray(value->json) ? cJSON_GetArraySize(value->json) : 0;
    if (count < 1 || count > MAX_VIEWS) {
        value_reject(value, "a list of tags, one for each rotation, and at most %d", MAX_VIEWS);
        return;
    }
    const Sequence *first = NULL;
    for (int i = 0; i < count; i++) {
        const Value item = value_item(value, cJSON_GetArrayItem(value->json, i), (size_t)i);
        const Sequence *tag = expect_tag(&item, draft->tags);
        if (!tag)
            return;
        first = first ? first : tag;
        draft->views[i] = (ImageRange){tag->info.from, tag->info.to - tag->info.from + 1};
    }
    draft->view_count = (uint32_t)count;
    draft->sequence.info.direction = first->info.direction;
    draft->sequence.info.repeat = first->info.repeat;
}

static const Sequence *letter_tag(const SequenceDraft *draft, char letter) {
    const char name[] = {(char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter),
                         '\0'};
    return tag_named(draft->tags, name);
}

static void read_letters(const Value *value, void *target) {
    SequenceDraft *draft = target;
    const char *letters = cJSON_GetStringValue(value->json), *unknown = letters;
    while (unknown && *unknown && letter_tag(draft, *unknown))
        unknown++;
    if (!letters || !*letters)
        value_reject(value, "frame letters, such as \"ABCD\"");
    else if (*unknown)
        value_reject(value, "frame letters that the sprite has, and it has no \"%.1s\"", unknown);
    else
        draft->letters = letters;
}

// These three keys are read first, wherever they stand, so that the others can amend what they set.
static const Field SOURCES[] = {
    {"tag", read_tag}, {"views", read_views}, {"letters", read_letters}};

static const Field FIELDS[] = {
    {"name", read_name},
    {"from", read_from},
    {"to", read_to},
    {"images", read_images},
    {"direction", read_direction},
    {"repeat", read_repeat},
    {"fps", read_fps},
    {"rotations", read_rotations},
    {"mirror", read_mirror},
    {"tag", NULL},
    {"views", NULL},
    {"letters", NULL},
};

static void resolve_conflicts(const Value *value, SequenceDraft *draft) {
    wisp_sequence_info *info = &draft->sequence.info;
    if (info->from > info->to) {
        report_warn(value->report, "%s: \"from\" is after \"to\"; playing to the last image",
                    value->key);
        info->to = draft->last_image;
    }
    if (info->mirror && info->rotations % 2 != 0) {
        report_warn(value->report, "%s: \"mirror\" needs an even number of \"rotations\"",
                    value->key);
        info->mirror = false;
    }
    const uint32_t images = info->to - info->from + 1;
    const uint32_t views = stored_views(info->rotations, info->mirror);
    if (images % views != 0) {
        report_warn(value->report,
                    "%s: %u images do not divide into %u views; playing without \"rotations\"",
                    value->key, images, views);
        info->rotations = 1;
        info->mirror = false;
    }
}

// Makes one step of each letter. A letter that has fewer rotations than the others repeats them.
static Sequence *add_letters(Sequences *sequences, SequenceDraft *draft, Report *report) {
    wisp_sequence_info *info = &draft->sequence.info;
    info->steps = (uint32_t)strlen(draft->letters);
    info->rotations = 1;
    info->mirror = false;
    for (uint32_t step = 0; step < info->steps; step++)
        info->rotations =
            MAX(info->rotations, letter_tag(draft, draft->letters[step])->info.rotations);
    Sequence *sequence = sequences_add_blank(sequences, info, report);
    for (uint32_t step = 0; sequence && step < info->steps; step++) {
        const Sequence *tag = letter_tag(draft, draft->letters[step]);
        for (uint32_t view = 0; view < info->rotations; view++)
            sequence->cells[view * info->steps + step] =
                tag->cells[view * tag->info.rotations / info->rotations * tag->info.steps];
    }
    return sequence;
}

// The sequence is made over the positions in the list, which are then replaced by their images.
static Sequence *add_images(Sequences *sequences, const Value *value, SequenceDraft *draft) {
    wisp_sequence_info *info = &draft->sequence.info;
    info->from = 0;
    info->to = (uint32_t)cJSON_GetArraySize(draft->images) - 1;
    resolve_conflicts(value, draft);
    uint16_t *images = calloc(info->to + 1, sizeof *images), *next = images;
    if (!images) {
        report_no_memory(value->report);
        return NULL;
    }
    for (const cJSON *json = draft->images->child; json; json = json->next)
        *next++ = (uint16_t)json->valueint;
    Sequence *sequence = sequences_add(sequences, info, value->report);
    for (size_t i = 0; sequence && i < (size_t)info->rotations * sequence->info.steps; i++)
        sequence->cells[i].image = images[sequence->cells[i].image];
    free(images);
    return sequence;
}

static Sequence *add_draft(Sequences *sequences, const Value *value, SequenceDraft *draft) {
    wisp_sequence_info *info = &draft->sequence.info;
    if (draft->letters)
        return add_letters(sequences, draft, value->report);
    if (draft->view_count == 0 && draft->images)
        return add_images(sequences, value, draft);
    if (draft->view_count == 0) {
        resolve_conflicts(value, draft);
        return sequences_add(sequences, info, value->report);
    }
    info->mirror &= draft->view_count > 1;
    const uint32_t rotations = info->mirror ? 2 * (draft->view_count - 1) : draft->view_count;
    if (info->rotations > 1 && info->rotations != rotations)
        report_warn(value->report, "%s: its \"views\" make %u \"rotations\", not %u", value->key,
                    rotations, info->rotations);
    info->rotations = rotations;
    return sequences_add_views(sequences, info, draft->views, value->report);
}

// `letters`, `views` and `images` each choose the images, so some other keys do nothing beside
// them.
static void warn_of_unused_keys(const Value *value, const SequenceDraft *draft, Report *notes) {
    static const struct {
        const char *key;
        bool is_used_by_views, is_used_by_images;
    } keys[] = {{"from", false, false}, {"to", false, false},      {"images", false, true},
                {"views", true, true},  {"rotations", true, true}, {"mirror", true, true}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const cJSON *member = cJSON_GetObjectItem(value->json, keys[i].key);
        if (!member || cJSON_IsFalse(member))
            continue;
        const Value unused = value_member(value, member);
        if (draft->letters)
            value_warn_unused(&unused, notes, "\"letters\" outranks it");
        else if (draft->view_count > 0 && !keys[i].is_used_by_views)
            value_warn_unused(&unused, notes, "\"views\" outranks it");
        else if (draft->images && !keys[i].is_used_by_images)
            value_warn_unused(&unused, notes, "\"images\" outranks it");
        else if (draft->view_count == 1 && cJSON_IsTrue(member))
            value_warn_unused(&unused, notes, "there is only one view");
    }
}

static bool read_list(const Value *list, const Settings *settings, FileTags *tags,
                      Sequences *sequences) {
    const Sprite *sprite = settings->sprite;
    const uint32_t last_image = (uint32_t)sprite->images.count - 1;
    const cJSON *item;
    cJSON_ArrayForEach (item, list->json) {
        const Value value = value_item(list, item, sequences->count);
        SequenceDraft draft = {
            .sequence.info = {.to = last_image, .repeat = sprite->repeat, .rotations = 1},
            .last_image = last_image,
            .tags = tags,
        };
        value_known_fields(&value, SOURCES, COUNT_OF(SOURCES), &draft);
        if (!value_fields(&value, FIELDS, COUNT_OF(FIELDS), &draft))
            return false;
        warn_of_unused_keys(&value, &draft, settings->notes);
        Sequence *sequence = add_draft(sequences, &value, &draft);
        if (!sequence && list->report->status == WISP_ERROR_LIMIT) {
            list->report->status = WISP_OK;
            report_warn(list->report, "\"%s\" are %s", list->key, list->report->cause);
        }
        if (!sequence)
            return false;
        sequence->has_own_repeat = draft.sequence.has_own_repeat;
    }
    return true;
}

static bool read_with_tags(const Value *list, const Settings *settings, Sequences *sequences) {
    FileTags tags = {.sequences =
                         settings->tags.count > 0 ? &settings->tags : &settings->sprite->sequences};
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < tags.sequences->count; i++)
        has_memory = known_names_add(&tags.names, tags.sequences->items[i].info.name);
    const bool read =
        has_memory ? read_list(list, settings, &tags, sequences) : report_no_memory(list->report);
    known_names_free(&tags.names);
    return read;
}

void settings_read_sequences(const Value *value, Settings *settings) {
    Sequences *current = &settings->sprite->sequences, read = {0};
    Sequences *tags = &settings->tags;
    if (!cJSON_IsArray(value->json) || !value->json->child) {
        value_reject(value, "a list of at least one sequence");
    } else if (read_with_tags(value, settings, &read)) {
        if (tags->count == 0)
            *tags = *current;
        else
            sequences_free(current);
        *current = read;
    } else {
        sequences_free(&read);
    }
}
