// Shows how far a long load has come.
#ifndef ENGINE_VIEW_PROGRESS_H
#define ENGINE_VIEW_PROGRESS_H

#include "engine/view/screen.h"

typedef struct LoadProgress {
    double began, shown;   // in real_seconds: when the blocking load began, and was last shown
    uint32_t most_sprites; // the peak of the current run of background loads
} LoadProgress;

// These two are for a load that blocks the engine. A quick load shows nothing. A slow one shows a
// bar in the window, or prints a line on standard error each second in a headless run. `done` runs
// from 0 to 1. progress_show returns false if the user has closed the window.
void progress_begin(LoadProgress *progress);
bool progress_show(LoadProgress *progress, Screen *screen, const Log *log, const char *step,
                   float done);

// Adds a bar of that width across the middle of the overlay, with a caption above it.
void progress_add_bar(Overlay *overlay, float y, float width, const char *caption, float done);
// Adds a small bar to the overlay while the background is busy. `baked` runs from 0 to 1 while
// light is being baked, and is negative otherwise.
void progress_add_background(LoadProgress *progress, Overlay *overlay, uint32_t pending_sprites,
                             float baked);

#endif
