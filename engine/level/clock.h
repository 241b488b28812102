// The game clock, which drives animations and the demo game.
#ifndef ENGINE_LEVEL_CLOCK_H
#define ENGINE_LEVEL_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

enum { TICKS_PER_SECOND = 60 };

// A window adds real time to `seconds`. A headless run counts whole ticks instead, so that its
// time gathers no rounding error.
typedef struct GameClock {
    double seconds;
    uint64_t ticks;
    bool is_paused;
} GameClock;

static inline double clock_time(const GameClock *clock) {
    return clock->seconds + (double)clock->ticks / TICKS_PER_SECOND;
}

#endif
