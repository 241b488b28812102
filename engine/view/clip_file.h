// Writes what the screen shows to an animated file, a frame at a time.
#ifndef ENGINE_VIEW_CLIP_FILE_H
#define ENGINE_VIEW_CLIP_FILE_H

#include "encoders/animation.h"
#include "engine/platform/disk.h"
#include "engine/platform/display.h"

// It must not move while it is open, because the encoder points to `bytes`.
typedef struct ClipFile {
    char *path; // owned; null unless the file is open
    AnimationPlan plan;
    double fps;
    uint32_t frames; // added so far
    DraftFile *file;
    AnimationEncoder *encoder;
    Writer bytes; // those that are not on disk yet
} ClipFile;

// Each of these logs its failure. The clip is then closed, and its path is as it was before.

bool clip_file_open(ClipFile *clip, const char *path, const AnimationPlan *plan, double fps,
                    Log *log);
// Adds the frame that was last drawn, scaled to the plan's size.
bool clip_file_add(ClipFile *clip, const Display *display, Log *log);
// Puts the file in place, and says so at that level.
bool clip_file_close(ClipFile *clip, Log *log, LogLevel level);

#endif
