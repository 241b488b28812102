// Reads the keys of one item of the `sequences` setting. sequences.c makes a sequence of them.
#ifndef SPRITES_SETTINGS_SEQUENCE_KEYS_H
#define SPRITES_SETTINGS_SEQUENCE_KEYS_H

#include "sprites/settings/image_names.h"

enum { MAX_ROTATIONS = 360 };

// What a sequence's keys can refer to by name.
typedef struct SequenceNames {
    const Sequences *tags; // the file's own sequences
    KnownNames tag_names;
    ImageNames frames;
} SequenceNames;

// The valid keys of one sequence. The first of `letters`, `views`, `images` and `tag` that is set
// chooses the images, and otherwise the range from info.from to info.to does.
typedef struct SequenceDraft {
    SequenceNames *names;
    uint32_t last_image;
    wisp_sequence_info info;
    bool has_own_repeat;
    const char *letters; // borrowed from the JSON; each letter is the name of a tag
    ViewImages views[MAX_ROTATIONS];
    uint32_t view_count;
    ARRAY(Cell) images;  // owned
    const Sequence *tag; // null once `from` or `to` has changed its range
    bool is_clockwise;   // the listed views go clockwise, as seen from above
} SequenceDraft;

// Returns false, after a warning, if the value is not an object.
bool sequence_read_keys(const Value *value, SequenceDraft *draft);

// Returns the tag of a Doom frame's letter, in either case, or null.
const Sequence *letter_tag(const SequenceNames *names, char letter);

// All of a tag's images, with one view's after another's.
static inline ViewImages tag_images(const Sequence *tag) {
    return (ViewImages){.count = tag->info.rotations * tag->info.steps, .list = tag->cells};
}

#endif
