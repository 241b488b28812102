// One try at reading and building a sprite. It shares only the backlog with the library, so any
// thread can run it.
#ifndef SPRITES_LOAD_ATTEMPT_H
#define SPRITES_LOAD_ATTEMPT_H

#include "sprites/library/library.h"

// What a new version is judged against: the one that is loaded. Zero if there is none. A part
// that is not there counts as whole.
typedef struct Standing {
    Hash content, settings;
    bool has_whole_file, has_whole_settings, has_sheet, has_whole_sheet, has_whole_palette;
} Standing;

typedef struct Attempt {
    char *name; // owned
    uint32_t flags;
    bool is_refresh; // which keeps the overrides, and does nothing if no file has changed
    Standing before;
    Backlog *backlog;
    cJSON *overrides; // owned; a copy
    // The outcome, all owned. With no failure and no sprite, nothing had changed.
    Report report;
    Source *source;
    Sprite *sprite;
    SpareSkins skins; // those that were in use
    FileNames files;
} Attempt;

// False if memory runs out. Free the attempt either way.
bool attempt_prepare(Attempt *attempt, wisp_library *library, const Asset *asset, bool is_refresh);
// The first step is short, and the second does nothing if it failed. Neither logs.
void attempt_read(Attempt *attempt, const wisp_host *host);
void attempt_build(Attempt *attempt, const wisp_host *host);
// Moves the outcome into the asset, and logs it: a failure at `level`.
wisp_status attempt_take_in(Attempt *attempt, wisp_library *library, Asset *asset,
                            wisp_log_level level);
void attempt_drop_outcome(Attempt *attempt);
void attempt_free(Attempt *attempt);

#endif
