// The state behind <wisp/hud.h>: animations that play on the screen, each behind a handle.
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
    double anchor_position, anchor_time; // it was at this position when its clock read this time
    Hash last_bad_region; // the last unknown region, so that it is logged once and not every frame
} Playback;

struct wisp_hud {
    const wisp_library *library;
    double times[2]; // indexed by wisp_clock
    ARRAY(Playback) playbacks;
    size_t first_free;       // no slot before it is free
    wisp_playback_info info; // what wisp_get_playback last returned
};

// The host to tell of a refused argument, in a call that may have been given a null hud.
static inline const wisp_host *hud_host(const wisp_hud *hud) {
    return hud ? &hud->library->host : NULL;
}

// Returns null for a null or stale handle.
Playback *hud_playback(const wisp_hud *hud, wisp_playback playback);

// What a playback shows at this moment.
typedef struct PlaybackFrame {
    const Sprite *sprite; // null if it is not loaded
    const Sequence *sequence;
    uint32_t view;
    Cell cell, next_cell;
    float progress; // of the crossfade from `cell` to `next_cell`, from 0 to 1
} PlaybackFrame;

PlaybackFrame playback_frame(const wisp_hud *hud, const Playback *playback);

#endif
