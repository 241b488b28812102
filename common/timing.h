#ifndef COMMON_TIMING_H
#define COMMON_TIMING_H

// Keeps a time that falls on a frame's edge from landing a rounding error before it.
static const double EDGE_SECONDS = 2e-8;

#endif
