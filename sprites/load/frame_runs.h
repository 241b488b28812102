// Judges whether numbered files that nobody has named as a sprite are the frames of one, or
// separate pictures such as icon16.png and icon32.png.
//
// A run is the files of one folder that share a stem. A failure other than a lack of memory only
// makes an answer false. A lack of memory is left in the report.
#ifndef SPRITES_LOAD_FRAME_RUNS_H
#define SPRITES_LOAD_FRAME_RUNS_H

#include "sprites/formats/frame_names.h"
#include "sprites/load/listing.h"

// The files of a run, sorted by number and named by their paths within `folder`.
typedef struct FrameRun {
    const char *folder;
    const FrameName *frames;
    size_t count;
} FrameRun;

// Appends the numbered pictures among the files, sorted so that each run lies together.
bool find_frame_runs(const Listing *files, FrameNames *frames, Report *report);

// It reads the run's first two files.
bool run_is_animation(const Fetcher *fetcher, FrameRun run, Report *report);

// Returns the name of the pattern that stands for the run, for the caller to free. If the folder's
// entries include settings for some spelling of it, that spelling is chosen.
char *run_pattern(FrameRun run, const Listing *entries);

// Whether the folder and its subfolders hold an animation, and no other art.
bool folder_is_animation(const Fetcher *fetcher, const char *folder, Report *report);

#endif
