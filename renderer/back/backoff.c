#include "renderer/back/backoff.h"

#include "common/array.h"

enum { MAX_WAIT = 511 };

bool backoff_allows(Backoff *backoff, uint64_t size) {
    if (size < backoff->refused_size || backoff->wait == 0)
        return true;
    backoff->wait--;
    return false;
}

void backoff_record_success(Backoff *backoff, uint64_t size) {
    if (size >= backoff->refused_size)
        *backoff = (Backoff){0};
}

bool backoff_record_refusal(Backoff *backoff, uint64_t size) {
    const bool is_first = backoff->refused_size == 0;
    *backoff = (Backoff){.refused_size = size,
                         .next_wait = MIN(8 * backoff->next_wait + 7, MAX_WAIT),
                         .wait = backoff->next_wait};
    return is_first;
}
