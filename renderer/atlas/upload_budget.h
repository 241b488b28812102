// The limit on upload work. The atlas works in small steps and charges each one to an UploadBudget,
// so that a large upload can be spread over frames.
#ifndef RENDERER_ATLAS_UPLOAD_BUDGET_H
#define RENDERER_ATLAS_UPLOAD_BUDGET_H

#include "common/library_names.h"

#include <stdint.h>

// The number of bytes of texels that may still be processed. A step starts only while it is above
// 0, and the last step may take it below 0.
typedef int64_t UploadBudget;

#define UNLIMITED_UPLOAD INT64_MAX

// UPLOAD_PAUSED means that the budget ran out. Repeating the same call resumes the work.
typedef enum UploadStatus { UPLOAD_DONE, UPLOAD_PAUSED, UPLOAD_FAILED } UploadStatus;

enum { CALL_COST = 2048 }; // the fixed cost of a driver call, in bytes of the budget

// Returns how many of `rows` rows the budget pays for, which is at least one.
static inline int32_t affordable_rows(UploadBudget upload_budget, int32_t rows, int64_t row_bytes) {
    const int64_t affordable = upload_budget / row_bytes;
    return affordable >= rows ? rows : affordable > 1 ? (int32_t)affordable : 1;
}

#endif
