// The table of playbacks behind the handles.
#ifndef SPRITES_LIBRARY_PLAYBACK_H
#define SPRITES_LIBRARY_PLAYBACK_H

#include "sprites/data/timeline.h"
#include "sprites/library/library.h"

#include <wisp/hud.h>

typedef struct Playback {
    uint32_t id; // the handle that is, or last was, valid for this slot
    bool is_used, is_paused;
    wisp_sprite sprite;
    wisp_clock clock;
    int32_t frame, view;
    double speed;
    double mark_position, mark_time; // it was there when its clock read that
    Hash last_complaint;             // about a region, so that a frame loop does not repeat it
} Playback;

struct wisp_hud {
    const wisp_library *library;
    double times[2]; // by wisp_clock
    ARRAY(Playback) playbacks;
    size_t first_free; // no slot before it is free
    wisp_playback_info answer;
};

// Null for a null or stale handle.
Playback *hud_playback(const wisp_hud *hud, wisp_playback playback);

// What a playback shows at this moment.
typedef struct Showing {
    const Sprite *sprite; // null if it is not loaded
    const Sequence *sequence;
    uint32_t view;
    Cell cell, next_cell;
    float progress; // from the one to the other
} Showing;

Showing playback_showing(const wisp_hud *hud, const Playback *playback);

#endif
