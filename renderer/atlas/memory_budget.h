// Chooses each sprite's quality, so that the sprites fit in memory.
//
// A sprite goes down in numbered steps, and skips any that would save nothing. Steps 2n - 1 and 2n
// are the two ways to take the memory of n halvings: those halvings, or one fewer and compression.
// The one that measures better comes first. Over the total, the largest sprite takes the next step,
// again and again. Two heaps keep that order, so a change costs only the steps that it causes.
#ifndef RENDERER_ATLAS_MEMORY_BUDGET_H
#define RENDERER_ATLAS_MEMORY_BUDGET_H

#include "renderer/atlas/heap.h"
#include "renderer/atlas/layout.h"

#include <wisp/renderer.h>

typedef struct MemoryBudget {
    uint64_t each, total; // the limits in bytes for one sprite and for all of them
    wisp_compression compression;
} MemoryBudget;

// One sprite's share of the budget.
typedef struct BudgetEntry {
    Sprite *sprite; // borrowed; null for an unused entry
    Hash texel_key; // sprite_texel_key of it
    bool is_exempt;
    bool is_listed; // in BudgetPlan.changed

    uint32_t step;
    Quality quality; // at that step
    uint64_t bytes;

    uint32_t min_step;  // raised when the driver runs out of memory
    uint32_t base_step; // the first step that fits MemoryBudget.each
    bool is_measured;
    uint32_t halving_wins;               // once it is measured, the result of compare_result
    uint64_t sizes[2][MAX_HALVINGS + 1]; // by compression and halvings; 0 until it is needed
} BudgetEntry;

// To begin, set `page_side` and zero the rest.
typedef struct BudgetPlan {
    int32_t page_side;
    MemoryBudget budget;
    ARRAY(BudgetEntry) entries; // indexed by the library's slot numbers
    ARRAY(uint32_t) changed;    // the slots whose sprite or quality may have changed, each once
    MaxHeap to_reduce;          // the largest sprite is on top
    MaxHeap to_restore;         // the sprite that was smallest before its last step is on top
    uint64_t budgeted_bytes, exempt_bytes;
    uint64_t compressed_bytes; // a part of budgeted_bytes
    size_t oversized_count;    // the sprites that fit MemoryBudget.each at no step
} BudgetPlan;

// Adds unused entries up to that count. Returns false if memory runs out.
bool budget_reserve(BudgetPlan *plan, size_t count);
void budget_free(BudgetPlan *plan);

// Call budget_fit after any of these four.

void budget_set_limits(BudgetPlan *plan, MemoryBudget budget);
// The sprite may be null.
void budget_set_sprite(BudgetPlan *plan, uint32_t slot, Sprite *sprite, bool is_exempt);
void budget_set_measurement(BudgetPlan *plan, uint32_t slot, uint32_t halving_wins);
// Forbids the sprite's present quality and all better ones. Returns false if it has no lower one.
bool budget_force_lower(BudgetPlan *plan, uint32_t slot);

// Reduces and restores sprites until they take as much of `total` as they can. A sprite that fits
// at no quality gets its lowest one, and is never dropped.
void budget_fit(BudgetPlan *plan, uint64_t total);

// Empties `changed`.
void budget_forget_changes(BudgetPlan *plan);

// Whether the sprite's quality is only a guess, until budget_set_measurement.
bool budget_needs_measurement(const BudgetPlan *plan, uint32_t slot);
// Returns the size that the sprite would have in the atlas.
uint64_t budget_bytes_at(const BudgetPlan *plan, uint32_t slot, Quality quality);

static inline bool budget_is_exceeded(const BudgetPlan *plan) {
    return plan->oversized_count > 0 || plan->budgeted_bytes > plan->budget.total;
}

#endif
