// Finds which step of a sequence shows at a given time.
#ifndef SPRITES_DATA_TIMELINE_H
#define SPRITES_DATA_TIMELINE_H

#include "sprites/data/sprite.h"

// A position in a sequence.
typedef struct TimelinePosition {
    uint32_t step;
    uint32_t next_step; // the step that a crossfade leads to; equal to `step` if none follows
    float progress;     // the fraction of the step's duration that has passed
} TimelinePosition;

// Fills the sequence's keyframes, range, cycle and duration.
bool timeline_build(Sequence *sequence, const Image *images, Report *report);

// Returns the game time from which an entity's place in the sequence is counted.
static inline double timeline_start(const Sequence *sequence, wisp_phase phase,
                                    const wisp_animation *animation) {
    // Multiples of the golden ratio keep consecutive seeds as far out of step as possible.
    const uint32_t turn = phase == WISP_PHASE_RANDOM ? animation->seed * 0x9e3779b9U : 0;
    return phase == WISP_PHASE_SPAWN ? animation->start
                                     : sequence->info.cycle * (turn / -4294967296.0);
}

// Returns how many seconds an entity is into the sequence at a game time.
static inline double timeline_elapsed(const Sequence *sequence, wisp_phase phase,
                                      const wisp_animation *animation, double time) {
    return time - timeline_start(sequence, phase, animation);
}

// `elapsed` is in seconds. `repeat` is the number of plays, and 0 means endless.
TimelinePosition timeline_at(const Sequence *sequence, uint32_t repeat, double elapsed);

#endif
