// `wisp -selftest` draws a few scenes whose pixels follow from geometry, checks and times them, and
// prints that with the driver's name. It reads no file, so its report depends only on the driver.
// scenes.h has the scenes.
#ifndef ENGINE_SELFTEST_SELFTEST_H
#define ENGINE_SELFTEST_SELFTEST_H

#include "engine/platform/display.h"

// Opens a window, or a headless display if the flags say so or there is none. Returns the exit
// status.
int run_selftest(const Flags *flags);

// Logs a line for each scene, and returns how many failed.
uint32_t selftest_check_scenes(const Display *display, Log *log);

#endif
