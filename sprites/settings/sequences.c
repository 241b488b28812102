// The `sequences` setting. A bad key falls back to its default and the sequence stays, so that
// the frame numbers of those after it hold.
#include "sprites/names.h"
#include "sprites/settings/settings.h"

enum {
    MAX_ROTATIONS = 360,
    MAX_CELLS = 1 << 22, // over all sequences: a short list could otherwise ask for gigabytes
};

typedef struct Draft {
    Sequence sequence;
    uint32_t last_image;
} Draft;

static wisp_sequence_info *info_of(void *draft) {
    return &((Draft *)draft)->sequence.info;
}

static void read_name(const Value *value, void *draft) {
    if (cJSON_IsString(value->json))
        info_of(draft)->name = value->json->valuestring;
    else
        value_reject(value, "a string");
}

static void read_from(const Value *value, void *draft) {
    value_whole(value, 0, ((Draft *)draft)->last_image, &info_of(draft)->from);
}

static void read_to(const Value *value, void *draft) {
    value_whole(value, 0, ((Draft *)draft)->last_image, &info_of(draft)->to);
}

static void read_direction(const Value *value, void *draft) {
    const int choice = value_choice(value, DIRECTION_NAMES);
    if (choice >= 0)
        info_of(draft)->direction = (wisp_direction)choice;
}

static void read_repeat(const Value *value, void *draft) {
    Sequence *sequence = &((Draft *)draft)->sequence;
    sequence->has_own_repeat |= value_whole(value, 0, INT32_MAX, &sequence->info.repeat);
}

static void read_fps(const Value *value, void *draft) {
    value_positive(value, &((Draft *)draft)->sequence.fps);
}

static void read_rotations(const Value *value, void *draft) {
    value_whole(value, 1, MAX_ROTATIONS, &info_of(draft)->rotations);
}

static void read_mirror(const Value *value, void *draft) {
    value_bool(value, &info_of(draft)->mirror);
}

static const Field FIELDS[] = {
    {"name", read_name, NULL},           {"from", read_from, NULL},     {"to", read_to, NULL},
    {"direction", read_direction, NULL}, {"repeat", read_repeat, NULL}, {"fps", read_fps, NULL},
    {"rotations", read_rotations, NULL}, {"mirror", read_mirror, NULL},
};

static void settle_conflicts(const Value *value, Draft *draft) {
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

static bool read_list(const Value *list, const Sprite *sprite, Sequences *sequences) {
    const uint32_t last_image = (uint32_t)sprite->images.count - 1;
    size_t cells = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, list->json) {
        const Value value = value_item(list, item, sequences->count);
        Draft draft = {
            .sequence.info = {.to = last_image, .repeat = sprite->repeat, .rotations = 1},
            .last_image = last_image,
        };
        if (!value_fields(&value, FIELDS, COUNT_OF(FIELDS), &draft))
            return false;
        settle_conflicts(&value, &draft);
        Sequence *sequence = sequences_add(sequences, &draft.sequence.info, list->report);
        if (!sequence)
            return false;
        sequence->fps = draft.sequence.fps;
        sequence->has_own_repeat = draft.sequence.has_own_repeat;
        cells += (size_t)sequence->steps * sequence->info.rotations;
        if (cells > MAX_CELLS || sequences->count > MAX_IMAGES)
            return value_reject(list, "within the limit of %d sequences and %d steps in all",
                                MAX_IMAGES, MAX_CELLS);
    }
    return true;
}

void settings_read_sequences(const Value *value, void *settings) {
    Sprite *sprite = ((Settings *)settings)->sprite;
    Sequences sequences = {0};
    if (!cJSON_IsArray(value->json) || !value->json->child) {
        value_reject(value, "a list of at least one sequence");
    } else if (read_list(value, sprite, &sequences)) {
        sequences_free(&sprite->sequences);
        sprite->sequences = sequences;
    } else {
        sequences_free(&sequences);
    }
}
