#include "renderer/atlas/memory_budget.h"

#include "common/allocator.h"
#include "sprites/library/handles.h"

enum { LAST_STEP = 2 * MAX_HALVINGS };

bool budget_reserve(BudgetPlan *plan, size_t count) {
    if (!ARRAY_RESERVE(plan->entries, count) || !ARRAY_RESERVE(plan->changed, count) ||
        !heap_reserve(&plan->to_reduce, count) || !heap_reserve(&plan->to_restore, count))
        return false;
    while (plan->entries.count < count)
        plan->entries.items[plan->entries.count++] = (BudgetEntry){0};
    return true;
}

void budget_free(BudgetPlan *plan) {
    memory_free(plan->entries.items);
    memory_free(plan->changed.items);
    heap_free(&plan->to_reduce);
    heap_free(&plan->to_restore);
}

static wisp_compression compression_of(const BudgetPlan *plan, const BudgetEntry *entry) {
    return entry->is_exempt || !entry->sprite->info.compress ? WISP_COMPRESS_NEVER
                                                             : plan->budget.compression;
}

static Quality quality_at(const BudgetPlan *plan, uint32_t slot, uint32_t step) {
    const BudgetEntry *entry = &plan->entries.items[slot];
    const wisp_compression compression = compression_of(plan, entry);
    const uint32_t halvings = (step + 1) / 2;
    if (compression != WISP_COMPRESS_TO_FIT || step == 0)
        return (Quality){halvings, compression == WISP_COMPRESS_ALWAYS};
    const bool is_halved = (entry->halving_wins >> halvings & 1) == step % 2;
    return is_halved ? (Quality){halvings, false} : (Quality){halvings - 1, true};
}

uint64_t budget_bytes_at(const BudgetPlan *plan, uint32_t slot, Quality quality) {
    BudgetEntry *entry = &plan->entries.items[slot];
    uint64_t *size = &entry->sizes[quality.is_compressed][quality.halvings];
    if (*size == 0)
        *size = sprite_bytes(entry->sprite, (LayoutRules){quality, plan->page_side});
    return *size;
}

static uint64_t bytes_at_step(const BudgetPlan *plan, uint32_t slot, uint32_t step) {
    return budget_bytes_at(plan, slot, quality_at(plan, slot, step));
}

// Returns the first later step that saves memory, or `step` itself if none does.
static uint32_t next_step(const BudgetPlan *plan, uint32_t slot, uint32_t step) {
    for (uint32_t later = step + 1; later <= LAST_STEP; later++)
        if (bytes_at_step(plan, slot, later) < bytes_at_step(plan, slot, step))
            return later;
    return step;
}

// The entry must be past its base step.
static uint32_t previous_step(const BudgetPlan *plan, uint32_t slot) {
    const BudgetEntry *entry = &plan->entries.items[slot];
    uint32_t step = entry->base_step;
    for (uint32_t next; (next = next_step(plan, slot, step)) < entry->step;)
        step = next;
    return step;
}

// Of sprites that tie for largest, the one in the latest slot is reduced first.
static uint64_t size_key(uint64_t bytes, uint32_t slot) {
    return bytes << HANDLE_INDEX_BITS | slot;
}

// Adds the entry to the plan's totals, or takes it out of them if `sign` is -1.
static void count_entry(BudgetPlan *plan, const BudgetEntry *entry, int sign) {
    const uint64_t bytes = entry->bytes * (uint64_t)sign;
    *(entry->is_exempt ? &plan->exempt_bytes : &plan->budgeted_bytes) += bytes;
    plan->compressed_bytes += entry->quality.is_compressed ? bytes : 0;
    plan->oversized_count += !entry->is_exempt && entry->bytes > plan->budget.each ? sign : 0;
}

static void withdraw(BudgetPlan *plan, uint32_t slot) {
    BudgetEntry *entry = &plan->entries.items[slot];
    count_entry(plan, entry, -1);
    entry->bytes = 0;
    heap_remove(&plan->to_reduce, slot);
    heap_remove(&plan->to_restore, slot);
    if (!entry->is_listed)
        plan->changed.items[plan->changed.count++] = slot;
    entry->is_listed = true;
}

static void set_step(BudgetPlan *plan, uint32_t slot, uint32_t step) {
    BudgetEntry *entry = &plan->entries.items[slot];
    withdraw(plan, slot);
    entry->step = step;
    entry->quality = quality_at(plan, slot, step);
    entry->bytes = budget_bytes_at(plan, slot, entry->quality);
    count_entry(plan, entry, 1);
    if (!entry->is_exempt)
        heap_set(&plan->to_reduce, slot, size_key(entry->bytes, slot));
    if (step > entry->base_step)
        heap_set(&plan->to_restore, slot,
                 ~size_key(bytes_at_step(plan, slot, previous_step(plan, slot)), slot));
}

// Gives the sprite the best quality that the limit for one sprite allows.
static void start_over(BudgetPlan *plan, uint32_t slot) {
    BudgetEntry *entry = &plan->entries.items[slot];
    if (!entry->sprite)
        return;
    uint32_t step = entry->min_step;
    while (!entry->is_exempt && bytes_at_step(plan, slot, step) > plan->budget.each &&
           next_step(plan, slot, step) != step)
        step = next_step(plan, slot, step);
    entry->base_step = step;
    set_step(plan, slot, step);
}

void budget_set_limits(BudgetPlan *plan, MemoryBudget budget) {
    const bool affects_each =
        budget.each != plan->budget.each || budget.compression != plan->budget.compression;
    for (uint32_t slot = 0; affects_each && slot < plan->entries.count; slot++)
        withdraw(plan, slot);
    plan->budget = budget;
    for (uint32_t slot = 0; affects_each && slot < plan->entries.count; slot++)
        start_over(plan, slot);
}

void budget_set_sprite(BudgetPlan *plan, uint32_t slot, Sprite *sprite, bool is_exempt) {
    BudgetEntry *entry = &plan->entries.items[slot];
    const Hash key = sprite ? sprite_texel_key(sprite) : (Hash){0};
    withdraw(plan, slot);
    if (!hash_equal(key, entry->texel_key))
        *entry = (BudgetEntry){.texel_key = key, .is_listed = true};
    entry->sprite = sprite;
    entry->is_exempt = is_exempt;
    entry->min_step = 0;
    start_over(plan, slot);
}

void budget_set_measurement(BudgetPlan *plan, uint32_t slot, uint32_t halving_wins) {
    plan->entries.items[slot].is_measured = true;
    plan->entries.items[slot].halving_wins = halving_wins;
    start_over(plan, slot);
}

bool budget_force_lower(BudgetPlan *plan, uint32_t slot) {
    BudgetEntry *entry = &plan->entries.items[slot];
    const uint32_t step = next_step(plan, slot, entry->step);
    if (step == entry->step)
        return false;
    entry->min_step = step;
    start_over(plan, slot);
    return true;
}

// Returns false once there is nothing to change. A sprite that is new to the plan may be larger
// than one that has been reduced. It is then reduced too, which may make room to restore the other.
static bool take_one_step(BudgetPlan *plan, uint64_t total) {
    const HeapItem *largest = heap_top(&plan->to_reduce), *reduced = heap_top(&plan->to_restore);
    if (largest && (plan->budgeted_bytes > total || (reduced && largest->key > ~reduced->key))) {
        const uint32_t slot = largest->member, step = plan->entries.items[slot].step;
        if (next_step(plan, slot, step) == step)
            heap_remove(&plan->to_reduce, slot);
        else
            set_step(plan, slot, next_step(plan, slot, step));
        return true;
    }
    if (!reduced)
        return false;
    const uint32_t slot = reduced->member, step = previous_step(plan, slot);
    const uint64_t others = plan->budgeted_bytes - plan->entries.items[slot].bytes;
    if (others + bytes_at_step(plan, slot, step) > total)
        return false;
    set_step(plan, slot, step);
    return true;
}

void budget_fit(BudgetPlan *plan, uint64_t total) {
    while (take_one_step(plan, total))
        continue;
}

void budget_forget_changes(BudgetPlan *plan) {
    while (plan->changed.count > 0)
        plan->entries.items[plan->changed.items[--plan->changed.count]].is_listed = false;
}

bool budget_needs_measurement(const BudgetPlan *plan, uint32_t slot) {
    const BudgetEntry *entry = &plan->entries.items[slot];
    return entry->sprite && entry->step > 0 && !entry->is_measured &&
           compression_of(plan, entry) == WISP_COMPRESS_TO_FIT;
}
