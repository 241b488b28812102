// Work on the atlas comes in small steps, so that it can be spread over frames.
#ifndef RENDERER_ATLAS_ALLOWANCE_H
#define RENDERER_ATLAS_ALLOWANCE_H

#include <stdint.h>

// The bytes of texels that may still be handled. A step is taken while it is above 0.
typedef int64_t Allowance;

#define UNLIMITED INT64_MAX

// After a pause, the same call carries on.
typedef enum Progress { PROGRESS_DONE, PROGRESS_PAUSED, PROGRESS_FAILED } Progress;

// How many of `rows` rows the next step takes, which is at least one, and pays for them.
static inline int32_t afford_rows(Allowance *allowance, int32_t rows, int64_t row_bytes) {
    const int64_t affordable = *allowance / row_bytes;
    const int32_t taken = affordable >= rows ? rows : affordable > 1 ? (int32_t)affordable : 1;
    *allowance -= taken * row_bytes;
    return taken;
}

#endif
