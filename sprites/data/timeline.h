// Which step of a sequence shows at a time.
#ifndef SPRITES_DATA_TIMELINE_H
#define SPRITES_DATA_TIMELINE_H

#include "sprites/data/sprite.h"

typedef struct Moment {
    uint32_t step;
    uint32_t next_step; // what a crossfade leads to; `step` again where nothing follows
    float progress;     // the part of the step's duration that has passed
} Moment;

// Fills the sequence's keyframes, range, cycle and duration.
bool timeline_build(Sequence *sequence, const Image *images, Report *report);

// Seconds into the sequence for an entity, at a game time.
double timeline_elapsed(const Sequence *sequence, wisp_phase phase, const wisp_animation *animation,
                        double time);

// `repeat` is the number of plays, 0 being endless.
Moment timeline_at(const Sequence *sequence, uint32_t repeat, double elapsed);

#endif
