// A scene of 10,000 moving sprites over a floor, whose frames are timed while the atlas changes.
#ifndef TESTS_BENCH_SUPPORT_FRAMES_H
#define TESTS_BENCH_SUPPORT_FRAMES_H

#include "tests/bench/support/bench.h"
#include "tests/picture/particles.h"

typedef struct FrameScene {
    wisp_renderer *renderer;
    wisp_world *floor;
    ParticleScene particles;
    double usual_ms; // the median frame after the last frame_scene_sync
} FrameScene;

typedef struct FrameTimes {
    int count;
    double longest_ms;
    // The most processor time that the drawing thread took for one frame. It depends less on what
    // else the machine is doing, and leaves out the driver's other threads.
    double longest_thread_ms;
} FrameTimes;

// `host` has the optional callbacks, as for fixture_restart.
FrameScene frame_scene_open(const char *title, wisp_host host);
int frame_scene_close(FrameScene *scene);

// Sets the options, uploads everything at once, and then times the usual frame.
void frame_scene_sync(FrameScene *scene, const wisp_options *options);
// Draws at least so many frames, and goes on until no load, upload or repack is left.
FrameTimes frame_scene_settle(FrameScene *scene, int fewest_frames);

#endif
