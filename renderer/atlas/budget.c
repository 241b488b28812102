#include "renderer/atlas/budget.h"

uint64_t claim_bytes(Claim *claim, uint32_t halvings) {
    if (!(claim->measured >> halvings & 1))
        claim->bytes[halvings] = sprite_bytes(claim->sprite, halvings, claim->tile_side);
    claim->measured |= 1U << halvings;
    return claim->bytes[halvings];
}

// Returns the bytes that it then counts toward the total.
static uint64_t fit_one(Claim *claim, uint64_t cap) {
    claim->halvings = claim->least_halvings;
    if (!claim->sprite || claim->is_exempt)
        return 0;
    uint64_t bytes = claim_bytes(claim, claim->halvings);
    for (uint32_t halvings = claim->halvings + 1; bytes > cap && halvings <= MAX_HALVINGS;
         halvings++) {
        if (claim_bytes(claim, halvings) < bytes) {
            claim->halvings = halvings;
            bytes = claim->bytes[halvings];
        }
    }
    return bytes;
}

static uint64_t fit_all(Claim *claims, size_t count, uint64_t cap) {
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += fit_one(&claims[i], cap);
    return total;
}

// Halving the largest again and again comes to the same as lowering one cap over them all.
void budget_fit(Budget budget, Claim *claims, size_t count) {
    if (fit_all(claims, count, budget.each) <= budget.total)
        return;
    uint64_t fitting = 0, too_high = budget.each;
    while (fitting + 1 < too_high) {
        const uint64_t middle = fitting + (too_high - fitting) / 2;
        if (fit_all(claims, count, middle) <= budget.total)
            fitting = middle;
        else
            too_high = middle;
    }
    // Of the sprites that tie for largest, halve only as many as it takes.
    uint64_t total = fit_all(claims, count, too_high);
    for (size_t i = count; i-- > 0 && total > budget.total;) {
        total -= fit_one(&claims[i], too_high);
        total += fit_one(&claims[i], fitting);
    }
}
