// Lets one thread stop the decoding that another is doing.
#ifndef SPRITES_DATA_CANCEL_H
#define SPRITES_DATA_CANCEL_H

#include "sprites/data/report.h"

#include <stdatomic.h>

typedef atomic_bool CancelFlag;

// A null flag is never set.
static inline bool is_cancelled(const CancelFlag *flag) {
    return flag && atomic_load_explicit(flag, memory_order_relaxed);
}

// Returns true, unless the flag is set: then it fails as report_fail does.
static inline bool check_not_cancelled(const CancelFlag *flag, Report *report) {
    return !is_cancelled(flag) || report_fail(report, WISP_ERROR_NOT_LOADED, "it was cancelled");
}

#endif
