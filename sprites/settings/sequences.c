#include "sprites/settings/sequences.h"

#include "common/allocator.h"
#include "sprites/settings/sequence_keys.h"

// Makes one step of each letter. A letter that has fewer rotations than the others repeats them.
static Sequence *add_letters(Sequences *sequences, SequenceDraft *draft, Report *report) {
    wisp_sequence_info *info = &draft->info;
    info->steps = (uint32_t)strlen(draft->letters);
    info->rotations = 1;
    info->mirror = false;
    for (uint32_t step = 0; step < info->steps; step++)
        info->rotations =
            MAX(info->rotations, letter_tag(draft->names, draft->letters[step])->info.rotations);
    Sequence *sequence = sequences_add_blank(sequences, info, report);
    for (uint32_t step = 0; sequence && step < info->steps; step++) {
        const Sequence *tag = letter_tag(draft->names, draft->letters[step]);
        for (uint32_t view = 0; view < info->rotations; view++)
            sequence->cells[view * info->steps + step] =
                tag->cells[view * tag->info.rotations / info->rotations * tag->info.steps];
    }
    return sequence;
}

static ViewImages chosen_images(const Value *value, SequenceDraft *draft) {
    wisp_sequence_info *info = &draft->info;
    if (draft->images.count > 0)
        return (ViewImages){.count = (uint32_t)draft->images.count, .list = draft->images.items};
    if (draft->tag)
        return tag_images(draft->tag);
    if (info->from > info->to) {
        report_warn(value->report, "%s: \"from\" is after \"to\"; playing to the last image",
                    value->key);
        info->to = draft->last_image;
    }
    return (ViewImages){info->from, .count = info->to - info->from + 1};
}

// Divides the images into equal blocks, which become the draft's views.
static void divide_into_views(const Value *value, SequenceDraft *draft) {
    wisp_sequence_info *info = &draft->info;
    const ViewImages images = chosen_images(value, draft);
    if (info->mirror && info->rotations % 2 != 0) {
        report_warn(value->report, "%s: \"mirror\" needs an even number of \"rotations\"",
                    value->key);
        info->mirror = false;
    }
    draft->view_count = stored_views(info->rotations, info->mirror);
    if (images.count % draft->view_count != 0) {
        report_warn(value->report,
                    "%s: %u images do not divide into %u views; playing without \"rotations\"",
                    value->key, images.count, draft->view_count);
        draft->view_count = info->rotations = 1;
        info->mirror = false;
    }
    const uint32_t steps = images.count / draft->view_count;
    for (uint32_t i = 0; i < draft->view_count; i++)
        draft->views[i] = (ViewImages){images.first + i * steps, steps, images.list};
}

// Sets the number of rotations from the tags that `views` lists.
static void count_rotations(const Value *value, SequenceDraft *draft) {
    wisp_sequence_info *info = &draft->info;
    info->mirror &= draft->view_count > 1;
    const uint32_t rotations = info->mirror ? 2 * (draft->view_count - 1) : draft->view_count;
    if (info->rotations > 1 && info->rotations != rotations)
        report_warn(value->report, "%s: its \"views\" make %u \"rotations\", not %u", value->key,
                    rotations, info->rotations);
    info->rotations = rotations;
}

// Returns which of the draft's views is the front.
static uint32_t read_front(const Value *sequence, const SequenceDraft *draft) {
    const cJSON *member = cJSON_GetObjectItem(sequence->json, "front");
    const uint32_t last = draft->view_count - 1;
    if (!member || last == 0)
        return 0;
    const Value value = value_member(sequence, member);
    const double number = cJSON_GetNumberValue(member);
    uint32_t front = 0;
    if (draft->info.mirror && number != 0 && number != last)
        value_reject(&value, "0 or %u, as mirrored views must run between the front and the back",
                     last);
    else
        value_whole(&value, 0, last, &front);
    return front;
}

// Puts the views in the order of a sequence, which is counterclockwise from the front. With
// `mirror` they only run from the front to the back, and may do so around either side.
static Sequence *add_views(Sequences *sequences, const Value *value, SequenceDraft *draft) {
    const uint32_t count = draft->view_count, front = read_front(value, draft);
    const bool runs_backward = draft->info.mirror ? front > 0 : draft->is_clockwise;
    draft->info.mirrors_first_half = draft->info.mirror && runs_backward != draft->is_clockwise;
    ViewImages ordered[MAX_ROTATIONS];
    for (uint32_t i = 0; i < count; i++)
        ordered[i] = draft->views[(front + (runs_backward ? count - i : i)) % count];
    return sequences_add_views(sequences, &draft->info, ordered, value->report);
}

static Sequence *add_draft(Sequences *sequences, const Value *value, SequenceDraft *draft) {
    if (draft->letters)
        return add_letters(sequences, draft, value->report);
    if (draft->view_count > 0)
        count_rotations(value, draft);
    else
        divide_into_views(value, draft);
    return add_views(sequences, value, draft);
}

typedef enum KeyPurpose { KEY_RANGE, KEY_IMAGES, KEY_VIEWS, KEY_MIRROR, KEY_VIEW_ORDER } KeyPurpose;

static const char *why_key_unused(const SequenceDraft *draft, KeyPurpose purpose) {
    const bool has_views = draft->view_count > 0;
    if (draft->letters)
        return "\"letters\" outranks it";
    if (has_views && (purpose == KEY_RANGE || purpose == KEY_IMAGES))
        return "\"views\" outranks it";
    if (draft->images.count > 0 && purpose == KEY_RANGE)
        return "\"images\" outranks it";
    if (draft->view_count == 1 && (purpose == KEY_MIRROR || purpose == KEY_VIEW_ORDER))
        return "there is only one view";
    if (!has_views && draft->info.rotations == 1 && purpose == KEY_VIEW_ORDER)
        return "the sequence has no \"rotations\"";
    return NULL;
}

static void warn_of_unused_keys(const Value *value, const SequenceDraft *draft, Report *notes) {
    static const struct {
        const char *key;
        KeyPurpose purpose;
    } keys[] = {{"from", KEY_RANGE},           {"to", KEY_RANGE},        {"images", KEY_IMAGES},
                {"views", KEY_VIEWS},          {"rotations", KEY_VIEWS}, {"mirror", KEY_MIRROR},
                {"clockwise", KEY_VIEW_ORDER}, {"front", KEY_VIEW_ORDER}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const cJSON *member = cJSON_GetObjectItem(value->json, keys[i].key);
        const char *reason = why_key_unused(draft, keys[i].purpose);
        if (member && !cJSON_IsFalse(member) && reason) {
            const Value unused = value_member(value, member);
            value_warn_unused(&unused, notes, reason);
        }
    }
}

static bool read_sequence(const Value *value, const Settings *settings, SequenceNames *names,
                          Sequences *sequences) {
    const uint32_t last_image = (uint32_t)settings->sprite->images.count - 1;
    SequenceDraft draft = {
        .names = names,
        .last_image = last_image,
        .info = {.to = last_image, .repeat = settings->sprite->repeat, .rotations = 1},
    };
    if (!sequence_read_keys(value, &draft))
        return false;
    warn_of_unused_keys(value, &draft, settings->notes);
    Sequence *sequence = add_draft(sequences, value, &draft);
    memory_free(draft.images.items);
    if (sequence)
        sequence->has_own_repeat = draft.has_own_repeat;
    return sequence != NULL;
}

static bool read_list(const Value *list, const Settings *settings, Sequences *sequences) {
    SequenceNames names = {.tags = settings->tags.count > 0 ? &settings->tags
                                                            : &settings->sprite->sequences,
                           .frames.sprite = settings->sprite};
    bool is_read = true;
    for (size_t i = 0; is_read && i < names.tags->count; i++)
        is_read = known_names_add(&names.tag_names, names.tags->items[i].info.name) ||
                  report_no_memory(list->report);
    for (const cJSON *item = list->json->child; is_read && item; item = item->next) {
        const Value value = value_item(list, item, sequences->count);
        is_read = read_sequence(&value, settings, &names, sequences);
    }
    known_names_free(&names.tag_names);
    image_names_free(&names.frames);
    if (list->report->status == WISP_ERROR_LIMIT) {
        list->report->status = WISP_OK;
        report_warn(list->report, "\"%s\" are %s", list->key, list->report->cause);
    }
    return is_read;
}

void settings_read_sequences(const Value *value, Settings *settings) {
    Sequences *current = &settings->sprite->sequences, read = {0};
    Sequences *tags = &settings->tags;
    if (!cJSON_IsArray(value->json) || !value->json->child) {
        value_reject(value, "a list of at least one sequence");
    } else if (read_list(value, settings, &read)) {
        if (tags->count == 0)
            *tags = *current;
        else
            sequences_free(current);
        *current = read;
    } else {
        sequences_free(&read);
    }
}
