#include "renderer/atlas/memory_budget.h"

uint64_t budget_entry_bytes(BudgetEntry *entry, uint32_t halvings) {
    if (!(entry->measured >> halvings & 1))
        entry->bytes[halvings] = sprite_bytes(entry->sprite, halvings, entry->tile_side);
    entry->measured |= 1U << halvings;
    return entry->bytes[halvings];
}

// Halves the sprite until it fits `cap`. Returns the bytes that it then counts toward the total.
static uint64_t fit_one(BudgetEntry *entry, uint64_t cap) {
    entry->halvings = entry->min_halvings;
    if (!entry->sprite || entry->is_exempt)
        return 0;
    uint64_t bytes = budget_entry_bytes(entry, entry->halvings);
    for (uint32_t halvings = entry->halvings + 1; bytes > cap && halvings <= MAX_HALVINGS;
         halvings++) {
        if (budget_entry_bytes(entry, halvings) < bytes) {
            entry->halvings = halvings;
            bytes = entry->bytes[halvings];
        }
    }
    return bytes;
}

static uint64_t fit_all(BudgetEntry *entries, size_t count, uint64_t cap) {
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += fit_one(&entries[i], cap);
    return total;
}

// Repeatedly halving the largest sprite is the same as lowering one cap on all of them, so this
// finds the highest cap that fits by binary search.
static void choose_halvings(MemoryBudget budget, BudgetEntry *entries, size_t count) {
    if (fit_all(entries, count, budget.each) <= budget.total)
        return;
    uint64_t fitting = 0, too_high = budget.each;
    while (fitting + 1 < too_high) {
        const uint64_t middle = fitting + (too_high - fitting) / 2;
        if (fit_all(entries, count, middle) <= budget.total)
            fitting = middle;
        else
            too_high = middle;
    }
    // Of the sprites that tie for largest, halve only as many as it takes.
    uint64_t total = fit_all(entries, count, too_high);
    for (size_t i = count; i-- > 0 && total > budget.total;) {
        total -= fit_one(&entries[i], too_high);
        total += fit_one(&entries[i], fitting);
    }
}

bool budget_fit(MemoryBudget budget, BudgetEntry *entries, size_t count) {
    choose_halvings(budget, entries, count);
    uint64_t total = 0, largest = 0;
    for (size_t i = 0; i < count; i++) {
        BudgetEntry *entry = &entries[i];
        const uint64_t bytes =
            entry->sprite && !entry->is_exempt ? budget_entry_bytes(entry, entry->halvings) : 0;
        total += bytes;
        largest = MAX(largest, bytes);
    }
    return largest <= budget.each && total <= budget.total;
}
