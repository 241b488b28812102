// What the renderer's benchmarks share: a context with no window, a renderer over the shelf's
// library, and clocks.
#ifndef TESTS_BENCH_SUPPORT_RIG_H
#define TESTS_BENCH_SUPPORT_RIG_H

#include "tests/support/fixture.h"

#include <glad/gl.h>
#include <stdio.h>
#include <wisp/wisp.h>

enum { WIDTH = 1280, HEIGHT = 720 };

// Prints the title with the driver's name. It ends the program if there is no OpenGL.
wisp_renderer *rig_open(const char *title);
int rig_close(wisp_renderer *renderer);

// 74 degrees high, over the whole picture.
wisp_view rig_view(const float eye[3], const float target[3], double time);
// A grey square at z = 0, this far each way.
wisp_world *rig_floor(wisp_renderer *renderer, float reach);
// Puts a file from the disk on the shelf under its own path. False, with a note, if it is not
// there.
bool rig_put_file(const char *path);

double now_ms(void);
// Once the driver has done all that it was asked to.
double finished_ms(void);
// Sorts them.
double median_of(double *values, size_t count);

#endif
