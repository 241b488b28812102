#ifndef COMMON_TIMING_H
#define COMMON_TIMING_H

// Added to a time before it is compared with the end of an image. Without it, a time that falls
// exactly on that end could be rounded to just before it.
static const double EDGE_SECONDS = 2e-8;

#endif
