// What the benchmarks share: an OpenGL context with no window, a renderer on the test fixture's
// library, and clocks.
#ifndef TESTS_BENCH_SUPPORT_BENCH_H
#define TESTS_BENCH_SUPPORT_BENCH_H

#include "tests/support/fixture.h"

#include <glad/gl.h>
#include <stdio.h>
#include <wisp/wisp.h>

enum { WIDTH = 1280, HEIGHT = 720 };

// Prints the title with the driver's name. It ends the program if there is no OpenGL.
wisp_renderer *bench_open(const char *title);
// The same with these optional callbacks, as for fixture_restart. Workers get a shared context,
// unless $NO_SHARED_CONTEXT is set.
wisp_renderer *bench_open_with(const char *title, wisp_host host);
int bench_close(wisp_renderer *renderer);

// Returns a view of the whole picture with a vertical field of view of 74 degrees.
wisp_view bench_view(const float eye[3], const float target[3], double time);
// Creates a grey square at z = 0 that extends `reach` units each way from the origin.
wisp_world *bench_floor(wisp_renderer *renderer, float reach);
// Adds a file from the disk to the fixture under its own path. If it is missing, prints a note and
// returns false.
bool bench_put_file(const char *path);

double now_ms(void);
// Returns the processor time of all the process's threads, which other programs disturb less.
double processor_ms(void);
// Waits until the driver has finished all of its work, and then returns now_ms().
double finished_ms(void);
// Sorts the values, and returns the middle one.
double median_of(double *values, size_t count);

#endif
