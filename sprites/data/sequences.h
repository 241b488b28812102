// A sprite's animations. Each sequence is a table that gives an image for each view and step.
#ifndef SPRITES_DATA_SEQUENCES_H
#define SPRITES_DATA_SEQUENCES_H

#include "sprites/data/limits.h"
#include "sprites/data/report.h"

#include <wisp/sprite.h>

// What a sequence shows for one view at one step.
typedef struct Cell {
    uint16_t image;
    bool flipped; // the image is mirrored left to right about its origin
} Cell;

// One step as it is played. A ping-pong plays most steps twice in a cycle.
typedef struct Keyframe {
    double end_ms; // from the start of the cycle
    uint32_t step;
} Keyframe;

// How a sequence's images stand on the ground. See stance.h.
typedef struct Stance {
    bool is_wide; // it is upright, and no one point holds its feet
    float foot;   // otherwise that point, in pixels to the right of the origin
} Stance;

typedef struct Sequence {
    wisp_sequence_info info; // its name is owned
    bool has_own_repeat;     // the top-level `repeat` setting does not apply to it
    Cell *cells;             // owned; indexed by view * steps + step
    Keyframe *keyframes;     // owned; one cycle, filled by timeline_build
    uint32_t keyframe_count;
    Stance stance; // set by sprite_finish
} Sequence;

// A growable array, as in common/array.h.
typedef struct Sequences {
    Sequence *items;
    size_t count, capacity;
    size_t cell_count; // in all of them, to hold to MAX_CELLS
} Sequences;

typedef struct ImageRange {
    uint32_t first, count;
} ImageRange;

// What one view shows: consecutive images, or consecutive items of a list.
typedef struct ViewImages {
    uint32_t first, count;
    const Cell *list; // borrowed; null if `first` is the number of an image
} ViewImages;

// These three append a sequence and copy its name. They return null, with the cause in the report,
// past a limit or when memory runs out. The pointer lasts until the next sequence is added.

// Divides the images from info->from to info->to into equal blocks, one for each stored view.
Sequence *sequences_add(Sequences *sequences, const wisp_sequence_info *info, Report *report);
// Takes one range for each stored view, starting with the front. A range that is shorter than the
// first one wraps around.
Sequence *sequences_add_views(Sequences *sequences, const wisp_sequence_info *info,
                              const ViewImages *views, Report *report);
// Makes room for info->steps steps in each view, and leaves the cells for the caller to fill.
Sequence *sequences_add_blank(Sequences *sequences, const wisp_sequence_info *info, Report *report);

// Leaves the list empty.
void sequences_free(Sequences *sequences);

// How many views have images of their own. With `mirror`, the rest are flipped copies of those.
static inline uint32_t stored_views(uint32_t rotations, bool mirror) {
    return mirror ? rotations / 2 + 1 : rotations;
}

#endif
