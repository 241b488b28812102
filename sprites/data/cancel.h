// Lets one thread stop the decoding that another is doing.
#ifndef SPRITES_DATA_CANCEL_H
#define SPRITES_DATA_CANCEL_H

#include <stdatomic.h>
#include <stdbool.h>

typedef atomic_bool CancelFlag;

// A null flag is never set.
static inline bool is_cancelled(const CancelFlag *flag) {
    return flag && atomic_load_explicit(flag, memory_order_relaxed);
}

#endif
