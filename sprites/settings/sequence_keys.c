#include "sprites/settings/sequence_keys.h"

#include "sprites/data/names.h"

enum { MAX_VIEWS = MAX_ROTATIONS / 2 };

static wisp_sequence_info *info_of(void *draft) {
    return &((SequenceDraft *)draft)->info;
}

static void read_name(const Value *value, void *draft) {
    if (cJSON_IsString(value->json))
        info_of(draft)->name = value->json->valuestring;
    else
        value_reject(value, "a string");
}

static void read_from(const Value *value, void *target) {
    SequenceDraft *draft = target;
    if (value_image(value, &draft->names->frames, &draft->info.from))
        draft->tag = NULL;
}

static void read_to(const Value *value, void *target) {
    SequenceDraft *draft = target;
    if (value_image(value, &draft->names->frames, &draft->info.to))
        draft->tag = NULL;
}

static void read_images(const Value *value, void *target) {
    SequenceDraft *draft = target;
    const int count = cJSON_IsArray(value->json) ? cJSON_GetArraySize(value->json) : 0;
    if (count < 1 || count > MAX_IMAGES) {
        value_reject(value, "a list of 1 to %d image numbers or frame names", MAX_IMAGES);
        return;
    }
    draft->images.count = 0;
    for (const cJSON *json = value->json->child; json; json = json->next) {
        const Value item = value_item(value, json, draft->images.count);
        uint32_t image = 0;
        const bool is_added = value_image(&item, &draft->names->frames, &image) &&
                              (ARRAY_PUSH(draft->images, (Cell){.image = (uint16_t)image}) ||
                               report_no_memory(value->report));
        if (!is_added) {
            draft->images.count = 0;
            return;
        }
    }
}

static void read_direction(const Value *value, void *draft) {
    const int choice = value_choice(value, DIRECTION_NAMES);
    if (choice >= 0)
        info_of(draft)->direction = (wisp_direction)choice;
}

static void read_repeat(const Value *value, void *target) {
    SequenceDraft *draft = target;
    draft->has_own_repeat |= value_whole(value, 0, INT32_MAX, &draft->info.repeat);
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

static void read_clockwise(const Value *value, void *draft) {
    value_bool(value, &((SequenceDraft *)draft)->is_clockwise);
}

static const Sequence *tag_named(const SequenceNames *names, const char *name) {
    const size_t position = name && *name ? known_names_find(&names->tag_names, name) : INDEX_NONE;
    return position == INDEX_NONE ? NULL : &names->tags->items[position];
}

// Returns the tag that the value names. If there is none, it warns and returns null.
static const Sequence *expect_tag(const Value *value, SequenceNames *names) {
    const char *name = cJSON_GetStringValue(value->json);
    const Sequence *tag = tag_named(names, name);
    const char *nearest = !tag && name ? known_names_suggest(&names->tag_names, name) : NULL;
    if (nearest)
        value_reject(value, "one of the file's tags, not \"%.50s\" (did you mean \"%s\"?)", name,
                     nearest);
    else if (!tag)
        value_reject(value, "one of the file's tags, not \"%.50s\"", name ? name : "");
    return tag;
}

static void read_tag(const Value *value, void *target) {
    SequenceDraft *draft = target;
    draft->tag = expect_tag(value, draft->names);
    if (draft->tag)
        draft->info = draft->tag->info;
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
        const Sequence *tag = expect_tag(&item, draft->names);
        if (!tag)
            return;
        first = first ? first : tag;
        draft->views[i] = tag_images(tag);
    }
    draft->view_count = (uint32_t)count;
    draft->info.direction = first->info.direction;
    draft->info.repeat = first->info.repeat;
}

const Sequence *letter_tag(const SequenceNames *names, char letter) {
    const char name[] = {(char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter),
                         '\0'};
    return tag_named(names, name);
}

static void read_letters(const Value *value, void *target) {
    SequenceDraft *draft = target;
    const char *letters = cJSON_GetStringValue(value->json), *unknown = letters;
    while (unknown && *unknown && letter_tag(draft->names, *unknown))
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
    {"clockwise", read_clockwise},
    {"front", NULL}, // read once the number of views is known
    {"tag", NULL},
    {"views", NULL},
    {"letters", NULL},
};

bool sequence_read_keys(const Value *value, SequenceDraft *draft) {
    value_known_fields(value, SOURCES, COUNT_OF(SOURCES), draft);
    return value_fields(value, FIELDS, COUNT_OF(FIELDS), draft);
}
