#include "renderer/atlas/quality_log.h"

#include "sprites/library/slots.h"

#include <stdio.h>

typedef struct QualityText {
    char text[48];
} QualityText;

static QualityText describe(const Sprite *sprite, Quality quality) {
    wisp_rect largest = {0};
    for (size_t i = 0; i < sprite->images.count; i++) {
        largest.width = MAX(largest.width, sprite->images.items[i].info.width);
        largest.height = MAX(largest.height, sprite->images.items[i].info.height);
    }
    const wisp_rect size = reduce_rect(largest, quality.halvings);
    QualityText described;
    snprintf(described.text, sizeof described.text, "%dx%d%s", size.width, size.height,
             quality.is_compressed ? " compressed" : "");
    return described;
}

void log_quality(const wisp_library *library, const BudgetPlan *plan, uint32_t slot,
                 Quality before) {
    const double mebibyte = 1 << 20;
    const BudgetEntry *entry = &plan->entries.items[slot];
    // A host that has everything compressed needs no word of that for each sprite.
    if (plan->budget.compression == WISP_COMPRESS_ALWAYS && entry->quality.is_compressed)
        before.is_compressed = true;
    if (quality_equal(before, entry->quality))
        return;
    const uint64_t earlier_bytes = budget_bytes_at(plan, slot, before);
    const int change = ((int)entry->quality.halvings + entry->quality.is_compressed) -
                       ((int)before.halvings + before.is_compressed);
    host_log(library_host(library), WISP_LOG_INFO, "%s: %s from %s to %s (%.2f to %.2f MiB)",
             library_slot(library, slot).name,
             change > 0   ? "reduced to fit memory"
             : change < 0 ? "restored"
                          : "changed",
             describe(entry->sprite, before).text, describe(entry->sprite, entry->quality).text,
             (double)earlier_bytes / mebibyte, (double)entry->bytes / mebibyte);
}
