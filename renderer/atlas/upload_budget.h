// Work on the atlas comes in small steps, so that it can be spread over frames.
#ifndef RENDERER_ATLAS_UPLOAD_BUDGET_H
#define RENDERER_ATLAS_UPLOAD_BUDGET_H

#include <stdint.h>

// The bytes of texels that may still be handled. A step is taken while it is above 0.
typedef int64_t UploadBudget;

#define UNLIMITED_UPLOAD INT64_MAX

// After a pause, the same call carries on.
typedef enum UploadStatus { UPLOAD_DONE, UPLOAD_PAUSED, UPLOAD_FAILED } UploadStatus;

// How many of `rows` rows the next step takes, which is at least one, and pays for them.
static inline int32_t spend_on_rows(UploadBudget *upload_budget, int32_t rows, int64_t row_bytes) {
    const int64_t affordable = *upload_budget / row_bytes;
    const int32_t taken = affordable >= rows ? rows : affordable > 1 ? (int32_t)affordable : 1;
    *upload_budget -= taken * row_bytes;
    return taken;
}

// The former names, for tests/bench/decoding.c.
#define Allowance UploadBudget
#define UNLIMITED UNLIMITED_UPLOAD
#define PROGRESS_DONE UPLOAD_DONE

#endif
