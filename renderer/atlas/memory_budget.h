// Chooses how many times to halve each sprite's resolution, so that the sprites fit in memory.
#ifndef RENDERER_ATLAS_MEMORY_BUDGET_H
#define RENDERER_ATLAS_MEMORY_BUDGET_H

#include "renderer/atlas/layout.h"

typedef struct MemoryBudget {
    uint64_t each, total; // the limits in bytes for one sprite and for all of them
} MemoryBudget;

// One sprite's share of the budget. To begin, set the first three fields and zero the rest.
typedef struct BudgetEntry {
    const Sprite *sprite; // borrowed; null for an unused entry
    int32_t tile_side;
    bool is_exempt;
    uint32_t min_halvings; // raised when the driver runs out of memory
    uint32_t halvings;     // the result of budget_fit
    uint32_t measured;     // bit h is set once bytes[h] is known
    uint64_t bytes[MAX_HALVINGS + 1];
} BudgetEntry;

// Returns the sprite's size in the atlas after that many halvings, and caches it in the entry.
uint64_t budget_entry_bytes(BudgetEntry *entry, uint32_t halvings);

// Sets each entry's `halvings`, reducing the largest sprites first. A sprite that fits at no
// resolution gets its smallest one and is never dropped, and then the result is false.
bool budget_fit(MemoryBudget budget, BudgetEntry *entries, size_t count);

#endif
