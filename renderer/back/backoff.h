// Limits how often an allocation that the driver has refused is tried again. A failed attempt can
// take a driver a long time, but its memory may also become free later.
#ifndef RENDERER_BACK_BACKOFF_H
#define RENDERER_BACK_BACKOFF_H

#include "common/library_names.h"

#include <stdbool.h>
#include <stdint.h>

// A zeroed one has seen no refusal. Sizes are in any one unit.
typedef struct Backoff {
    uint64_t refused_size; // of the last refusal; 0 once that much has been allocated
    uint32_t next_wait;    // how many requests the next refusal will skip
    uint32_t wait;         // how many requests are still to be skipped
} Backoff;

// Returns true if a request of this size should go to the driver. One that is smaller than the
// refused size always does. Larger ones are skipped 0, 7, 63 and from then on 511 times between
// attempts.
bool backoff_allows(Backoff *backoff, uint64_t size);
void backoff_record_success(Backoff *backoff, uint64_t size);
// Returns true for the first refusal of a series, which is the one to log.
bool backoff_record_refusal(Backoff *backoff, uint64_t size);

#endif
