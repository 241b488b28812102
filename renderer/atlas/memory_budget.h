// Choosing how often to halve each sprite, so that each one and all together fit their caps.
#ifndef RENDERER_ATLAS_MEMORY_BUDGET_H
#define RENDERER_ATLAS_MEMORY_BUDGET_H

#include "renderer/atlas/layout.h"

typedef struct MemoryBudget {
    uint64_t each, total; // bytes
} MemoryBudget;

// One sprite's claim on memory. Set the first three fields and zero the rest to begin.
typedef struct BudgetEntry {
    const Sprite *sprite; // null for no claim
    int32_t tile_side;
    bool is_exempt;
    uint32_t min_halvings; // raised when the driver has no room
    uint32_t halvings;     // the result
    uint32_t measured;     // bit h is set once bytes[h] is known
    uint64_t bytes[MAX_HALVINGS + 1];
} BudgetEntry;

uint64_t budget_entry_bytes(BudgetEntry *entry, uint32_t halvings);

// A sprite that cannot fit at any size is left at its smallest, never dropped.
void budget_fit(MemoryBudget budget, BudgetEntry *entries, size_t count);

#endif
